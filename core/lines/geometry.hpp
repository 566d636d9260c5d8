// The cells of a grid, and the lines through them.
//
// Cells are numbered row by row. Lines are numbered rows first, and then columns, or a triddler's
// rising and falling lines. Its rows run the whole width, and are blank outside its hexagon.
#pragma once

#include <memory>

#include "lines/hexagon.hpp"

namespace nonokit {

struct Geometry {
  int width = 0, height = 0;
  std::shared_ptr<const Hexagon> hexagon{};  // only for a triddler

  int cells() const { return width * height; }
  // The same, less any that lie outside a hexagon.
  int playable_cells() const { return hexagon ? hexagon->cell_count() : cells(); }
  int line_count() const { return height + (hexagon ? width + 1 : width); }
  int longest_line() const { return std::max(width, hexagon ? 2 * height : height); }

  // Parallel lines have one direction. They are numbered from 0, which is that of the rows.
  int directions() const { return hexagon ? 3 : 2; }
  int direction(int line) const { return hexagon ? hexagon->direction(line) : !is_row(line); }

  bool is_row(int line) const { return line < height; }
  bool is_slant(int line) const { return hexagon && !is_row(line); }
  int row_line(int row) const { return row; }
  int line_size(int line) const {
    return is_row(line) ? width : hexagon ? hexagon->size(line) : height;
  }

  int row_at(int line, int position) const {
    if (is_slant(line)) [[unlikely]]
      return hexagon->row_at(line, position);
    return is_row(line) ? place(line) : position;
  }
  int column_at(int line, int position) const {
    if (is_slant(line)) [[unlikely]]
      return hexagon->column_at(line, position);
    return is_row(line) ? position : place(line);
  }
  int cell(int line, int position) const {
    return row_at(line, position) * width + column_at(line, position);
  }

  // A line's cells, for a loop that cannot afford to ask for each.
  struct Walk {
    int origin, one_step, two_steps;

    int cell(int position) const {
      return origin + (position >> 1) * two_steps + (position & 1) * one_step;
    }
  };
  Walk walk(int line) const {
    const int origin = cell(line, 0);
    return {origin, cell(line, 1) - origin, cell(line, 2) - origin};
  }

  // The position of one of a line's cells along it.
  int position_of(int line, int row, int column) const {
    if (is_slant(line)) [[unlikely]]
      return hexagon->slants(row, column)[direction(line) - 1].position;
    return is_row(line) ? column : row;
  }

  template <class Action> void for_each_line_through(int row, int column, Action action) const {
    action(row_line(row));
    if (!hexagon) [[likely]]
      return action(column_line(column));
    for (const Place& slant : hexagon->slants(row, column)) action(slant.line);
  }

  // The other lines through the cell at `position` along `line`.
  template <class Action> void for_each_crossing(int line, int position, Action action) const {
    if (!hexagon) [[likely]]
      return action(crossing(line, position));
    for_each_line_through(row_at(line, position), column_at(line, position), [&](int other) {
      if (other != line) action(other);
    });
  }

  // The last three are only for a rectangle.
  int column_line(int column) const { return height + column; }
  // The position, along each line that crosses this one, of the cell that they share.
  int place(int line) const { return is_row(line) ? line : line - height; }
  // The other line through the cell at `position` along `line`.
  int crossing(int line, int position) const {
    return is_row(line) ? column_line(position) : row_line(position);
  }
};

}  // namespace nonokit
