// The rules of the four levels, applied once to one line. docs/techniques.md defines them.
//
// Below expert, each level pushes the blocks to both ends of the line and compares the two
// placings. The levels differ only in what stops a block on its way. A blot is pushed as one
// cell, and the pieces of a block with caps move together.
#pragma once

#include <type_traits>
#include <vector>

#include "lines/line.hpp"

namespace nonokit {

class LevelLogic {
 public:
  // As LineLogic::settle, with the rules up to `level` only. These can overlook a contradiction.
  const Word* settle(int level, const Line& line, const Word* masks, int colors) {
    if (level >= NK_EXPERT) return expert_.settle(line, masks, colors);
    if (line.slack < 0) return nullptr;
    if (is_decided(masks, mask_words(line.size), colors)) return masks;
    kept_.resize(colors * mask_words(line.size));
    if (places_.size() < line.blocks.size()) places_.resize(line.blocks.size());
    bool fits = with_bits(
        line.size + 1, [&]<class Bits>(Bits) { return apply<Bits>(level, line, masks, colors); });
    return fits ? kept_.data() : nullptr;
  }

 private:
  struct Places {
    int left, right;  // a block's first cell, when pushed to either end
  };
  template <class Bits> struct Fitting {
    Bits clear;    // the starts at which a block lies on no cross
    Bits reached;  // those that the blocks before it allow
  };
  // What the rules find out about one colour.
  template <class Bits> struct Findings {
    Bits room;     // the cells that may take it, as the line stands
    Bits allowed;  // those that still may
    Bits certain;  // those that must
    int total;     // how many cells the clue gives it
  };

  LineLogic expert_;
  PieceLogic pieces_;
  std::vector<Word> kept_;
  std::vector<Places> places_;
  Scratch<Fitting> fitting_;
  Scratch<Findings> findings_;

  static bool is_decided(const Word* masks, int words, int colors) {
    for (int w = 0; w < words; w++) {
      Word taken = 0;
      for (int color = 0; color < colors; color++) {
        if (taken & masks[color * words + w]) return false;
        taken |= masks[color * words + w];
      }
    }
    return true;
  }

  template <class Bits> static std::array<Word, (sizeof(Bits) + 7) / 8> words_of(const Bits& bits) {
    std::array<Word, (sizeof(Bits) + 7) / 8> words{};
    merge(words.data(), bits);
    return words;
  }
  template <class Bits> static int count(const Bits& bits) {
    int found = 0;
    for (Word word : words_of(bits)) found += count_bits(word);
    return found;
  }
  // These two answer -1 for an empty set.
  template <class Bits> static int lowest(const Bits& bits) {
    const auto words = words_of(bits);
    for (int i = 0; i < int(words.size()); i++)
      if (words[i]) return 64 * i + std::countr_zero(words[i]);
    return -1;
  }
  template <class Bits> static int highest(const Bits& bits) {
    const auto words = words_of(bits);
    for (int i = int(words.size()) - 1; i >= 0; i--)
      if (words[i]) return 64 * i + 63 - std::countl_zero(words[i]);
    return -1;
  }
  // The positions from `first` on. For the built-in integers a table is quicker than a shift.
  template <class Bits> static Bits from(int first) {
    if constexpr (std::is_class_v<Bits>) {
      return ~Bits(0) << first;
    } else {
      static constexpr auto table = [] {
        std::array<Bits, 8 * sizeof(Bits)> masks{};
        for (size_t i = 0; i < masks.size(); i++) masks[i] = ~Bits(0) << i;
        return masks;
      }();
      return table[first];
    }
  }
  // The positions from `first` up to, but not including, `end`.
  template <class Bits> static Bits between(int first, int end) {
    return from<Bits>(first) & ~from<Bits>(end);
  }

  template <class Bits>
  NK_INNER_LOOP [[gnu::noinline]] bool apply(int level, const Line& line, const Word* masks,
                                             int colors) {
    constexpr int words = (sizeof(Bits) + 7) / 8;
    Findings<Bits>* found = findings_.take<Findings<Bits>>(colors);
    for (int color = 0; color < colors; color++) {
      const Bits room = load<Bits>(masks + color * words);
      found[color] = {room, Bits(0), Bits(0), 0};
    }
    if (!(level == NK_EASY     ? push_inside_ends(line, found)
          : level == NK_MEDIUM ? push_past_crosses(line, found)
          : line.plain         ? push_as_arrangements(line, found)
                               : push_pieces(line, masks, colors, found)))
      return false;

    const Fitting<Bits>* fitting = fitting_.take<Fitting<Bits>>(line.blocks.size());
    for (size_t j = 0; j < line.blocks.size(); j++) {
      const auto [length, color, gap, glued, blotted] = line.blocks[j];
      const auto [left, right] = places_[j];
      Findings<Bits>& own = found[color];
      own.total += length;
      const Bits covered = between<Bits>(right, left + length);
      own.certain |= covered;
      if (level == NK_EASY) continue;
      // Most blocks soon have one place, where they are known to fit.
      if (left == right) own.allowed |= covered;
      else own.allowed |= cover(fitting[j].clear & between<Bits>(left, right + 1), length);
    }
    for (int color = 0; color < colors; color++)
      if (color == blank || level == NK_EASY) found[color].allowed = found[color].room;
    finish(line, found, colors);

    Bits certain(0);
    for (int color = 0; color < colors; color++) certain |= found[color].certain;
    for (int color = 0; color < colors; color++)
      std::ranges::copy(words_of(found[color].allowed & (found[color].certain | ~certain)),
                        &kept_[color * words]);
    return true;
  }

  // Finished line, for each colour and then for all of them together. A blot may always grow.
  template <class Bits> static void finish(const Line& line, Findings<Bits>* found, int colors) {
    Bits once = found[blank].room, twice(0), uncrossed(0);
    for (int color = 1; color < colors; color++) {
      twice |= once & found[color].room;
      once |= found[color].room;
      uncrossed |= found[color].room;
    }
    int total = 0;
    for (int color = 1; color < colors; color++) {
      Findings<Bits>& own = found[color];
      total += own.total;
      if (!(own.room & twice)) continue;
      if (count(own.room & ~twice) == own.total && !(line.blots >> color & 1))
        own.allowed &= ~twice;
      if (count(own.room) == own.total) own.certain |= own.room;
    }
    if (line.size - count(found[blank].room) == total && !line.blots)
      found[blank].certain = found[blank].room;
    if (count(uncrossed) == total) found[blank].allowed &= ~uncrossed;
  }

  // Easy: only the crosses at the two ends count.
  template <class Bits> bool push_inside_ends(const Line& line, const Findings<Bits>* found) {
    if (line.blocks.empty()) return true;
    int start = lowest(found[line.blocks.front().color].room);
    const int end = highest(found[line.blocks.back().color].room) + 1;
    const int slack = end - start - (line.size - line.slack);
    if (start < 0 || slack < 0) return false;
    for (size_t j = 0; j < line.blocks.size(); j++) {
      places_[j] = {start, start + slack};
      start += line.blocks[j].length + line.blocks[j].gap;
    }
    return true;
  }

  // Medium: no block lies on a cross.
  template <class Bits> bool push_past_crosses(const Line& line, const Findings<Bits>* found) {
    const int blocks = int(line.blocks.size());
    Fitting<Bits>* fitting = fitting_.take<Fitting<Bits>>(blocks);
    for (int j = 0; j < blocks; j++)
      fitting[j].clear = starts(found[line.blocks[j].color].room, line.blocks[j].length);
    if (!line.plain) hold_pieces_together(line, fitting);
    for (int j = 0, start = 0; j < blocks; j++) {
      const auto [length, color, gap, glued, blotted] = line.blocks[j];
      if (start >= line.size) return false;
      if ((places_[j].left = lowest(fitting[j].clear & from<Bits>(start))) < 0) return false;
      start = places_[j].left + length + gap;
    }
    for (int j = blocks - 1, end = line.size; j >= 0; j--) {
      const int last = end - line.blocks[j].length - line.blocks[j].gap;
      end = places_[j].right = highest(fitting[j].clear & ~from<Bits>(last + 1));
    }
    return true;
  }

  // A piece is only clear of the crosses where the rest of its block is too.
  template <class Bits> static void hold_pieces_together(const Line& line, Fitting<Bits>* fitting) {
    const int last = int(line.blocks.size()) - 1;
    for (int j = 0; j < last; j++)
      if (line.blocks[j].glued) fitting[j + 1].clear &= fitting[j].clear << line.blocks[j].length;
    for (int j = last - 1; j >= 0; j--)
      if (line.blocks[j].glued) fitting[j].clear &= fitting[j + 1].clear >> line.blocks[j].length;
  }

  // Hard, for a clue with blots or caps. A blot reaches as far as the arrangements stretch it.
  template <class Bits>
  [[gnu::noinline]] bool push_pieces(const Line& line, const Word* masks, int colors,
                                     Findings<Bits>* found) {
    if (!push_past_crosses(line, found) || !pieces_.settle(line, masks, colors)) return false;
    for (size_t j = 0; j < line.blocks.size(); j++) {
      const Bits first_cells = pieces_.starts_of<Bits>(int(j)),
                 ends = pieces_.ends_of<Bits>(int(j));
      const auto [left, right] = places_[j] = {lowest(first_cells), highest(first_cells)};
      if (!line.blocks[j].blotted) continue;
      Findings<Bits>& own = found[line.blocks[j].color];
      own.certain |= between<Bits>(right, lowest(ends));
      own.allowed |= own.room & between<Bits>(left, highest(ends));
    }
    return true;
  }

  // Hard: every filled cell is covered too. The passes are those of LineLogic.
  template <class Bits> bool push_as_arrangements(const Line& line, const Findings<Bits>* found) {
    const int blocks = int(line.blocks.size());
    const Bits blanks = found[blank].room, end = bit<Bits>(line.size);
    Fitting<Bits>* fitting = fitting_.take<Fitting<Bits>>(blocks);
    Bits places = slide_right(Bits(1), blanks);
    for (int j = 0; j < blocks; j++) {
      const auto [length, color, gap, glued, blotted] = line.blocks[j];
      places &= fitting[j].clear = starts(found[color].room, length);
      fitting[j].reached = gap ? places & blanks >> length : places;
      places = slide_right(fitting[j].reached << (length + gap), blanks);
    }
    if (!(places & end)) return false;
    const SlideLeft<Bits> slide_left(blanks);
    places = end;
    for (int j = blocks - 1; j >= 0; j--) {
      places =
          fitting[j].reached & slide_left(places) >> (line.blocks[j].length + line.blocks[j].gap);
      places_[j] = {lowest(places), highest(places)};
    }
    return true;
  }
};

}  // namespace nonokit
