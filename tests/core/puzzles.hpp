// Puzzles for the tests, and their solutions by brute force. None of this uses the core's code.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <set>
#include <vector>

#include "nonokit.h"

using Cells = std::vector<uint8_t>;  // the colours of a line, or of a grid row by row
using Clue = std::vector<int32_t>;   // blocks, as nk_new takes them

// The standard fixes this generator's output, but not that of its distributions.
struct Random {
  std::mt19937 bits;
  explicit Random(int seed) : bits(unsigned(seed)) {}
  int between(int least, int most) { return least + int(bits() % unsigned(most - least + 1)); }
  bool percent(int chance) { return between(0, 99) < chance; }
};

inline Clue clue_of(const Cells& line) {
  Clue clue;
  for (size_t i = 0; i < line.size(); i++) {
    if (!line[i]) continue;
    if (i == 0 || line[i - 1] != line[i]) clue.push_back((line[i] - 1) << NK_COLOR_SHIFT);
    clue.back()++;
  }
  return clue;
}

inline Clue numbers_of(std::optional<Clue> clue) {
  if (!clue) return {NK_WITHHELD};
  clue->push_back(NK_END);
  return *clue;
}

struct Puzzle {
  int width, height, colors;
  std::vector<std::optional<Clue>> clues;  // rows, then columns; nothing where withheld
  std::vector<uint64_t> options;           // for each cell
  Cells goal;

  Puzzle(int columns, int rows, int color_count, const Cells& picture)
      : width(columns),
        height(rows),
        colors(color_count),
        options(picture.size(), anything()),
        goal(picture) {
    for (int line = 0; line < height + width; line++) clues.push_back(clue_of(cut(goal, line)));
  }

  uint64_t anything() const { return ~uint64_t(0) >> (63 - colors); }

  // One line of a grid. Where only the top rows are given, columns are as short.
  Cells cut(const Cells& grid, int line) const {
    if (line < height) return Cells(grid.begin() + line * width, grid.begin() + (line + 1) * width);
    Cells column;
    for (size_t i = line - height; i < grid.size(); i += width) column.push_back(grid[i]);
    return column;
  }

  bool accepts(const Cells& grid) const {
    for (size_t i = 0; i < grid.size(); i++)
      if (grid[i] > colors || !(options[i] >> grid[i] & 1)) return false;
    for (int line = 0; line < height + width; line++)
      if (clues[line] && *clues[line] != clue_of(cut(grid, line))) return false;
    return true;
  }

  std::vector<int32_t> numbers() const {
    std::vector<int32_t> out{width, height, colors};
    for (const auto& clue : clues) std::ranges::copy(numbers_of(clue), std::back_inserter(out));
    const bool given = std::ranges::count(options, anything()) < width * height;
    out.push_back(given);
    if (given) std::ranges::copy(planes(), std::back_inserter(out));
    return out;
  }

  size_t plane_words() const { return (goal.size() + 31) / 32; }

  std::vector<uint32_t> planes() const {
    std::vector<uint32_t> words((colors + 1) * plane_words());
    for (int color = 0; color <= colors; color++)
      for (size_t i = 0; i < options.size(); i++)
        words[color * plane_words() + i / 32] |= uint32_t(options[i] >> color & 1) << (i % 32);
    return words;
  }
};

inline Puzzle random_puzzle(Random& random, int width, int height, int colors, int percent_filled) {
  Cells goal(width * height);
  for (uint8_t& cell : goal) cell = random.percent(percent_filled) ? random.between(1, colors) : 0;
  return Puzzle(width, height, colors, goal);
}

// Every way to finish `start` as a line of `size` cells that ends with these blocks.
inline std::vector<Cells> arrangements(const Clue& blocks, size_t size, Cells start = {}) {
  constexpr int length_bits = (1 << NK_COLOR_SHIFT) - 1;
  if (blocks.empty()) {
    start.resize(size);
    return {start};
  }
  const int color = (blocks[0] >> NK_COLOR_SHIFT) + 1;
  if (!start.empty() && start.back() == color) start.push_back(0);
  size_t needed = 0;
  for (size_t j = 0; j < blocks.size(); j++)
    needed += (blocks[j] & length_bits) + (j > 0 && (blocks[j] ^ blocks[j - 1]) <= length_bits);
  std::vector<Cells> all;
  for (; start.size() + needed <= size; start.push_back(0)) {
    Cells longer = start;
    longer.insert(longer.end(), blocks[0] & length_bits, uint8_t(color));
    for (Cells& line : arrangements(Clue(blocks.begin() + 1, blocks.end()), size, longer))
      all.push_back(std::move(line));
  }
  return all;
}

inline std::vector<Cells> every_line(int size, int colors) {
  if (size == 0) return {Cells()};
  std::vector<Cells> all;
  for (const Cells& start : every_line(size - 1, colors))
    for (int color = 0; color <= colors; color++) all.emplace_back(start).push_back(color);
  return all;
}

// Whether a line that begins with `start` could go on to meet `clue`, given room.
inline bool may_begin(const Cells& start, const Clue& clue) {
  Clue seen = clue_of(start);
  if (seen.size() > clue.size()) return false;
  if (start.back() && seen.back() < clue[seen.size() - 1]) seen.pop_back();
  return std::equal(seen.begin(), seen.end(), clue.begin());
}

inline std::set<Cells> brute_force(const Puzzle& puzzle) {
  std::vector<Cells> tops{Cells()};
  for (int row = 0; row < puzzle.height; row++) {
    const auto& clue = puzzle.clues[row];
    std::vector<Cells> taller;
    for (const Cells& line :
         clue ? arrangements(*clue, puzzle.width) : every_line(puzzle.width, puzzle.colors))
      for (Cells top : tops) {
        top.insert(top.end(), line.begin(), line.end());
        bool fits = true;
        for (size_t column = puzzle.height; fits && column < puzzle.clues.size(); column++)
          fits = !puzzle.clues[column] || may_begin(puzzle.cut(top, column), *puzzle.clues[column]);
        if (fits) taller.push_back(std::move(top));
      }
    tops = std::move(taller);
  }
  std::set<Cells> solutions;
  for (const Cells& grid : tops)
    if (puzzle.accepts(grid)) solutions.insert(grid);
  return solutions;
}
