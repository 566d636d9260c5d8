// The clues, checked once as they come through the C interface.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lines/bits.hpp"
#include "nonokit.h"

namespace nonokit {

constexpr int blank = 0;

struct Block {
  int length, color;
  int gap;  // 1 if a blank must follow, because the next block has the same colour
};

// A row or a column, with its clue.
struct Line {
  int size = 0;
  bool withheld = false;
  std::span<const Block> blocks;
  int slack = 0;    // how far the packed blocks can slide; negative if they do not fit
  Word colors = 1;  // the colours in the clue, and blank
};

struct Given {
  int row, column;
  Word options;
};

// Lines are numbered rows first, then columns.
class Puzzle {
 public:
  int width = 0, height = 0;
  int colors = 0;  // blank included
  std::vector<Line> lines;
  std::vector<Given> givens;

  // Lines point into `blocks_`, which a move keeps in place and a copy would not.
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
    puzzle.lines.reserve(puzzle.height + puzzle.width);
    for (int row = 0; row < puzzle.height; row++) puzzle.read_line(reader, puzzle.width);
    for (int column = 0; column < puzzle.width; column++) puzzle.read_line(reader, puzzle.height);
    for (int count = reader.next(0, puzzle.cells()); count > 0 && reader.valid; count--)
      puzzle.read_given(reader);
    if (!reader.valid || !reader.rest.empty()) return std::nullopt;
    return puzzle;
  }

  int cells() const { return width * height; }
  int line_count() const { return width + height; }
  bool is_row(int line) const { return line < height; }
  Word all_colors() const { return ~Word(0) >> (64 - colors); }

  // The index, row by row, of the cell at `position` along `line`.
  int cell(int line, int position) const {
    return is_row(line) ? line * width + position : position * width + line - height;
  }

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
  std::vector<Block> blocks_;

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

  void read_line(Reader& reader, int size) {
    Line line;
    line.size = line.slack = size;
    int count = reader.next(-1);
    line.withheld = count < 0;
    size_t first = blocks_.size();
    for (int j = 0; j < count; j++) {
      int number = reader.next(1, ((colors - 1) << NK_COLOR_SHIFT) - 1);
      Block block{number & ((1 << NK_COLOR_SHIFT) - 1), (number >> NK_COLOR_SHIFT) + 1, 0};
      if (block.length == 0) reader.valid = false;
      if (!reader.valid) break;
      int gap = j > 0 && blocks_.back().color == block.color;
      if (gap) blocks_.back().gap = 1;
      if (line.slack >= 0) line.slack -= gap + block.length;
      line.colors |= Word(1) << block.color;
      blocks_.push_back(block);
    }
    line.blocks = std::span(blocks_).subspan(first);
    lines.push_back(line);
  }

  void read_given(Reader& reader) {
    Given given{reader.next(0, height - 1), reader.next(0, width - 1), 0};
    given.options = uint32_t(reader.next());
    given.options |= Word(uint32_t(reader.next())) << 32;
    if (!(given.options & all_colors())) reader.valid = false;
    givens.push_back(given);
  }
};

}  // namespace nonokit
