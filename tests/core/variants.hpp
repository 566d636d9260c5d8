// Random puzzles with blots, caps or a hexagon, for the tests. None of this uses the core's code.
#pragma once

#include <array>
#include <cmath>

#include "puzzles.hpp"

enum class Kind { Blots, Triangles, Triddler };
constexpr std::array kinds{Kind::Blots, Kind::Triangles, Kind::Triddler};

// The clue of a line whose colours 2 to 5 are caps.
inline Clue capped_clue_of(const Cells& line, bool is_row) {
  auto opens = [&](int color) { return color == 2 || color == (is_row ? 5 : 3); };
  Clue clue;
  bool in_block = false;
  for (int color : line) {
    if (color && (!in_block || opens(color))) clue.push_back(0);
    if (color) clue.back() += 1 + (color > 1 ? 1 << (NK_CAP_SHIFT + color - 2) : 0);
    in_block = color == 1 || opens(color);
  }
  return clue;
}

struct Variant {
  Kind kind;
  int width, height, colors;
  std::vector<int32_t> head;
  std::vector<std::vector<int>> lines;  // the cells of each
  std::vector<std::optional<Clue>> clues;
  Cells goal;

  Variant(Kind of, Random& random, int columns, int rows, int percent_filled)
      : kind(of),
        width(columns),
        height(rows),
        colors(of == Kind::Triangles ? 5 : random.between(1, 2)) {
    if (kind == Kind::Triddler) cut_hexagon(random);
    else cut_rectangle();
    goal.resize(width * height);
    for (int row = 0; row < height; row++)
      for (int cell : lines[row])
        if (random.percent(percent_filled))
          goal[cell] = uint8_t(colors == 5 && random.percent(70) ? 1 : random.between(1, colors));
    for (size_t line = 0; line < lines.size(); line++) {
      Clue clue = drawn(line, cut(goal, line));
      for (int32_t& block : clue)
        if (kind == Kind::Blots && random.percent(25)) block |= NK_BLOT;
      clues.push_back(clue);
    }
  }

  Cells cut(const Cells& grid, size_t line) const {
    Cells cells;
    for (int cell : lines[line]) cells.push_back(grid[cell]);
    return cells;
  }

  bool meets(size_t line, const Cells& cells) const {
    auto fits = [](int32_t block, int32_t seen) {
      return block == seen || block == (seen | NK_BLOT);
    };
    return !clues[line] || std::ranges::equal(*clues[line], drawn(line, cells), fits);
  }

  bool accepts(const Cells& grid) const {
    for (size_t line = 0; line < lines.size(); line++)
      if (!meets(line, cut(grid, line))) return false;
    return true;
  }

  std::vector<int32_t> numbers() const {
    std::vector<int32_t> out = head;
    for (const auto& clue : clues) std::ranges::copy(numbers_of(clue), std::back_inserter(out));
    out.push_back(0);
    return out;
  }

 private:
  Clue drawn(size_t line, const Cells& cells) const {
    return kind == Kind::Triangles ? capped_clue_of(cells, int(line) < height) : clue_of(cells);
  }

  void cut_rectangle() {
    head = {width, height, colors};
    lines.resize(height + width);
    for (int cell = 0; cell < width * height; cell++)
      for (int line : {cell / width, height + cell % width}) lines[line].push_back(cell);
  }

  // Each triangle belongs to the lines in which its centre lies.
  void cut_hexagon(Random& random) {
    const int bend = random.between(0, height), top_right = random.between(0, height);
    const int top = std::max(height - top_right - bend, 0) + width / 2;
    const int rising = top + top_right, falling = top + bend;
    width = rising + falling - 1;
    head = {NK_TRIDDLER, height, rising, falling, bend, colors};
    lines.resize(height + rising + falling);
    for (int row = 0; row < height; row++)
      for (int up = 0; up < 2; up++)
        for (int column = (row + bend + up) % 2; column < width; column += 2) {
          const double x = column + 1, y = row + (1 + up) / 3.0;
          const int one = int(std::floor((x + y - bend) / 2));
          const int other = int(std::floor((x - y + bend) / 2));
          if (one < 0 || one >= rising || other < 0 || other >= falling) continue;
          for (int line : {row, height + one, height + rising + other})
            lines[line].push_back(row * width + column);
        }
    for (int row = 0; row < height; row++) std::ranges::sort(lines[row]);
  }
};
