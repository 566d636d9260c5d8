// The clues, checked once as they come through the C interface.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "lines/clues.hpp"
#include "lines/geometry.hpp"
#include "lines/planes.hpp"
#include "nonokit.h"

namespace nonokit {

class Puzzle : public Geometry {
 public:
  int colors = 0;  // blank included
  std::vector<Line> lines;
  std::optional<Planes> givens;

  // Lines point into `blocks_` or `changed_`, which a move keeps in place and a copy would not.
  Puzzle(Puzzle&&) = default;
  Puzzle& operator=(Puzzle&&) = default;

  // Reads the numbers that nonokit.h describes.
  static std::optional<Puzzle> decode(std::span<const int32_t> numbers) {
    Puzzle puzzle;
    Reader reader{numbers};
    puzzle.read_geometry(reader);
    if (!reader.valid) return std::nullopt;
    puzzle.colors = reader.next(1, NK_MAX_COLORS) + 1;
    puzzle.blocks_.reserve((puzzle.may_have_caps() ? 3 : 1) * numbers.size());
    puzzle.lines.reserve(puzzle.line_count());
    for (int line = 0; line < puzzle.line_count(); line++)
      puzzle.lines.push_back(puzzle.read_line(reader, line, puzzle.blocks_));
    const size_t given_words =
        reader.next(0, 1) * puzzle.colors * Planes::words_each(puzzle.cells());
    if (!reader.valid || reader.rest.size() != given_words) return std::nullopt;
    if (given_words)
      puzzle.givens.emplace(reinterpret_cast<const uint32_t*>(reader.rest.data()), puzzle.cells(),
                            puzzle.colors);
    return puzzle;
  }

  // As nk_change_clues. False if the numbers do not describe clues.
  bool change_clues(std::span<const int32_t> numbers) {
    changed_.resize(line_count());
    Reader reader{numbers};
    while (reader.valid && !reader.rest.empty()) {
      const int line = reader.next(0, line_count() - 1);
      changed_[line].clear();
      lines[line] = read_line(reader, line, changed_[line]);
    }
    return reader.valid;
  }

  // The same clues with other given cells. This puzzle must outlive it, and keep its clues.
  Puzzle with_givens(Planes planes) const {
    Puzzle other;
    static_cast<Geometry&>(other) = *this;
    other.colors = colors;
    other.lines = lines;
    other.givens = std::move(planes);
    return other;
  }

  Word all_colors() const { return ~Word(0) >> (64 - colors); }

  bool is_ordinary() const { return !hexagon && std::ranges::all_of(lines, &Line::plain); }

  // Whether the lines of each direction can have the same number of cells of each colour.
  bool totals_agree() const {
    std::array<std::array<int64_t, 3>, NK_MAX_COLORS + 1> least;
    std::fill_n(least.begin(), colors, std::array<int64_t, 3>{});
    std::array<Word, 3> blots{};
    for (int line = 0; line < line_count(); line++) {
      if (lines[line].withheld) return true;
      const int own = direction(line);
      blots[own] |= lines[line].blots;
      for (const Block& block : lines[line].blocks) least[block.color][own] += block.length;
    }
    for (int color = 1; color < colors; color++)
      for (int own = 0; own < directions(); own++)
        if (!(blots[own] >> color & 1) && least[color][own] < std::ranges::max(least[color]))
          return false;
    return true;
  }

 private:
  std::vector<Block> blocks_;                // of the clues as they came, with room for them all
  std::vector<std::vector<Block>> changed_;  // for each line, once any clue has changed

  Puzzle() = default;

  // Answers `least` for a number that is missing or out of range, so reading can go on safely.
  struct Reader {
    std::span<const int32_t> rest;
    bool valid = true;

    int32_t next(int32_t least = INT32_MIN, int32_t most = INT32_MAX) {
      valid = valid && !rest.empty() && least <= rest[0] && rest[0] <= most;
      if (!valid) return least;
      int32_t number = rest[0];
      rest = rest.subspan(1);
      return number;
    }
  };

  bool may_have_caps() const { return colors == first_cap + caps && !hexagon; }

  void read_geometry(Reader& reader) {
    width = reader.next(NK_TRIDDLER, NK_MAX_SIDE);
    const bool is_triddler = reader.valid && width == NK_TRIDDLER;
    height = reader.next(1, is_triddler ? NK_MAX_SIDE / 2 : NK_MAX_SIDE);
    if (!is_triddler) return;
    const int rising = reader.next(1, NK_MAX_SIDE / 2), falling = reader.next(1, NK_MAX_SIDE / 2);
    hexagon = std::make_shared<Hexagon>(height, rising, falling, reader.next(0, height));
    width = hexagon->width();
    reader.valid = reader.valid && hexagon->is_convex();
  }

  // Appends the clue's blocks to `store`.
  NK_INNER_LOOP Line read_line(Reader& reader, int number, std::vector<Block>& store) const {
    const unsigned openers = !may_have_caps() ? ClueReader::no_caps
                             : is_row(number) ? ClueReader::row_openers
                                              : ClueReader::column_openers;
    ClueReader clue(line_size(number), colors, openers, store);
    bool withheld = false;
    for (int code; (code = reader.next(0, NK_WITHHELD)) != NK_END;) {
      withheld = code == NK_WITHHELD && clue.is_empty();
      if (withheld) break;
      reader.valid = clue.take(code);
    }
    Line line = clue.finish(hexagon ? hexagon->size(number) : line_size(number));
    line.withheld = withheld;
    return line;
  }
};

}  // namespace nonokit
