// A triddler's cells: triangles in a hexagon, each on a row and on two slanting lines.
//
// They are numbered as in the rectangle round them, and along a row they point up and down by
// turns. A slanting line is read downwards. In each row that it crosses it has two half rows: a
// cell that points down, and then one that points up.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "lines/bits.hpp"

namespace nonokit {

struct Place {
  int line, position;
};

class Hexagon {
 public:
  // How many lines run in each direction, and how many rows lie above the corner on the left.
  const int rows, rising, falling, bend;

  Hexagon(int row_count, int rising_count, int falling_count, int rows_above)
      : rows(row_count), rising(rising_count), falling(falling_count), bend(rows_above) {
    for (int drift = -bend; drift < rows - bend; drift++)
      add(std::max(-drift - 1, drift), std::min(2 * falling + drift, 2 * rising - drift - 1));
    for (int line = 0; line < rising; line++) add_slant(bend + line + 1 - falling, falling);
    for (int line = 0; line < falling; line++) add_slant(bend - line, rising);
  }

  // Whether no side has a negative length.
  bool is_convex() const {
    const int top = falling - bend, top_right = rising - top, bottom_right = rows - top_right;
    return std::min({bend, rows - bend, top, top_right, bottom_right, falling - bottom_right}) >= 0;
  }

  int width() const { return rising + falling - 1; }
  int cell_count() const { return cell_count_; }
  int direction(int line) const { return (line >= rows) + (line >= rows + rising); }

  // A row's first column, or a slanting line's first half row, and the line's number of cells.
  int first(int line) const { return spans_[line].first; }
  int size(int line) const { return spans_[line].size; }

  bool has(int row, int column) const {
    return first(row) <= column && column < first(row) + size(row);
  }

  // How many words a mask of each slanting line takes together, before this one and in all.
  int words_before(int slant) const { return spans_[slant].words_before; }
  int slant_words() const { return slant_words_; }

  // These three stay out of line, so that the loops that a rectangle shares with them stay short.
  [[gnu::noinline, gnu::pure]] int row_at(int slant, int position) const {
    return (first(slant) + position) / 2;
  }
  [[gnu::noinline, gnu::pure]] int column_at(int slant, int position) const {
    const int drift = (first(slant) + position + 1) / 2 - bend;
    return slant < rows + rising ? 2 * (slant - rows) - drift : 2 * (slant - rows - rising) + drift;
  }
  // Where a cell lies on its rising line, and on its falling one.
  [[gnu::noinline, gnu::pure]] std::array<Place, 2> slants(int row, int column) const {
    const int drift = row - bend, half_row = 2 * row + (row + column + bend) % 2;
    const int up = rows + (column + drift + 1) / 2, down = rows + rising + (column - drift) / 2;
    return {Place{up, half_row - first(up)}, Place{down, half_row - first(down)}};
  }

 private:
  struct Span {
    int first, size, words_before;
  };

  std::vector<Span> spans_;
  int cell_count_ = 0, slant_words_ = 0;

  void add(int first, int end) {
    spans_.push_back({first, std::max(0, end - first), slant_words_});
    if (int(spans_.size()) <= rows) cell_count_ += spans_.back().size;
    else slant_words_ += mask_words(spans_.back().size);
  }

  void add_slant(int first_row, int crossings) {
    const int first = 2 * first_row - 1;
    add(std::max(0, first), std::min(2 * rows, first + 2 * crossings));
  }
};

}  // namespace nonokit
