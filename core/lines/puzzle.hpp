// The clues, checked once as they come through the C interface.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lines/geometry.hpp"
#include "lines/planes.hpp"
#include "nonokit.h"

namespace nonokit {

constexpr int blank = 0;

struct Block {
  int length, color;
  int gap;  // 1 if a blank must follow, because the next block has the same colour

  bool operator==(const Block&) const = default;
};

// A row or a column, with its clue.
struct Line {
  int size = 0;
  bool withheld = false;
  std::span<const Block> blocks;
  int slack = 0;    // how far the packed blocks can slide; negative if they do not fit
  Word colors = 1;  // the colours in the clue, and blank
};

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
    puzzle.width = reader.next(1, NK_MAX_SIDE);
    puzzle.height = reader.next(1, NK_MAX_SIDE);
    puzzle.colors = reader.next(1, NK_MAX_COLORS) + 1;
    puzzle.blocks_.reserve(numbers.size());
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

  // Whether the rows and the columns ask for the same number of cells of each colour.
  bool totals_agree() const {
    std::array<int64_t, NK_MAX_COLORS + 1> surplus{};
    for (int line = 0; line < line_count(); line++) {
      if (lines[line].withheld) return true;
      for (const Block& block : lines[line].blocks)
        surplus[block.color] += is_row(line) ? block.length : -block.length;
    }
    return surplus == decltype(surplus){};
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

  // Appends the clue's blocks to `store`.
  Line read_line(Reader& reader, int number, std::vector<Block>& store) const {
    Line line;
    line.size = line.slack = line_size(number);
    const size_t first = store.size();
    for (int code; (code = reader.next(0, NK_WITHHELD)) != NK_END;) {
      line.withheld = code == NK_WITHHELD && store.size() == first;
      if (line.withheld) break;
      const Block block{code & ((1 << NK_COLOR_SHIFT) - 1), (code >> NK_COLOR_SHIFT) + 1, 0};
      if (block.length == 0 || block.color >= colors) reader.valid = false;
      if (!reader.valid) break;
      const int gap = store.size() > first && store.back().color == block.color;
      if (gap) store.back().gap = 1;
      if (line.slack >= 0) line.slack -= gap + block.length;
      line.colors |= Word(1) << block.color;
      store.push_back(block);
    }
    line.blocks = std::span(store).subspan(first);
    return line;
  }
};

}  // namespace nonokit
