// Complete line logic: everything on which all arrangements of one line agree.
//
// A line is a mask for each colour, with bit i set if cell i may take that colour. All the places
// where a block can start are one mask too, so each block costs a few word operations, however
// many arrangements there are. A pass from the left finds the starts that the blocks before allow.
// A pass from the right keeps those that the blocks after allow as well.
#pragma once

#include <vector>

#include "lines/pieces.hpp"
#include "lines/places.hpp"
#include "lines/puzzle.hpp"

namespace nonokit {

class LineLogic {
 public:
  // Given a mask for each of `colors`, finds the cells that take each colour in some arrangement.
  // Returns those masks, valid until the next call, or null if there is no arrangement.
  const Word* settle(const Line& line, const Word* masks, int colors) {
    if (!line.plain) [[unlikely]]
      return line.slack < 0 ? nullptr : pieces_.settle(line, masks, colors);
    return settle_plain(line, masks, colors, [](int, const auto&, const auto&) {});
  }

  // If the line has an arrangement, this also calls placed(block, starts, ends) for each block,
  // from the last to the first, with the places where it starts and ends in some arrangement.
  template <class Action>
  const Word* settle(const Line& line, const Word* masks, int colors, Action placed) {
    if (line.plain) return settle_plain(line, masks, colors, placed);
    const Word* kept = settle(line, masks, colors);
    with_bits(line.size + 1, [&]<class Bits>(Bits) {
      for (int j = int(line.blocks.size()) - 1; kept && j >= 0; j--)
        placed(j, pieces_.starts_of<Bits>(j), pieces_.ends_of<Bits>(j));
    });
    return kept;
  }

  static int cost(const Line& line, int colors) {
    return (30 + 2 * colors + 18 * int(line.blocks.size())) * mask_words(line.size);
  }

 private:
  template <class Bits> struct Places {
    Bits reached;  // up to which the blocks before, and blanks, can fill the line
    Bits fitting;  // those of them where this block fits
  };

  std::vector<Word> used_;
  Scratch<Places> scratch_;
  PieceLogic pieces_;

  template <class Action>
  NK_INNER_LOOP [[gnu::noinline]] const Word* settle_plain(const Line& line, const Word* masks,
                                                           int colors, Action placed) {
    if (line.slack < 0) return nullptr;
    bool fits = with_bits(line.size + 1, [&]<class Bits>(Bits) {
      return arrange<Bits>(line, masks, colors, placed);
    });
    return fits ? used_.data() : nullptr;
  }

  template <class Bits, class Action>
  bool arrange(const Line& line, const Word* masks, int colors, Action placed) {
    constexpr int words = (sizeof(Bits) + 7) / 8;
    const int count = int(line.blocks.size());
    const Bits blanks = load<Bits>(masks), end = bit<Bits>(line.size);
    Places<Bits>* places = scratch_.take<Places<Bits>>(count);

    Bits ahead = slide_right(Bits(1), blanks);
    for (int j = 0; j < count; j++) {
      auto [length, color, gap, glued, blotted] = line.blocks[j];
      places[j].reached = ahead;
      ahead &= starts(load<Bits>(masks + color * words), length);
      if (gap) ahead &= blanks >> length;
      places[j].fitting = ahead;
      ahead = slide_right(ahead << (length + gap), blanks);
    }
    if (!(ahead & end)) return false;

    if (used_.size() < size_t(colors * words)) used_.resize(colors * words);
    std::fill_n(used_.data(), colors * words, 0);
    const SlideLeft<Bits> slide_left(blanks);
    Bits behind = slide_left(end), gaps = ahead & behind >> 1;
    for (int j = count - 1; j >= 0; j--) {
      auto [length, color, gap, glued, blotted] = line.blocks[j];
      behind = places[j].fitting & behind >> (length + gap);
      placed(j, behind, behind << length);
      merge(used_.data() + color * words, cover(behind, length));
      if (gap) gaps |= behind << length;
      behind = slide_left(behind);
      gaps |= places[j].reached & behind >> 1;
    }
    merge(used_.data(), gaps & blanks);
    return true;
  }
};

}  // namespace nonokit
