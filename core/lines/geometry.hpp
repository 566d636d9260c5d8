// The cells of a grid, and the lines through them.
//
// Cells are numbered row by row. Lines are numbered rows first, and then columns.
#pragma once

namespace nonokit {

struct Geometry {
  int width = 0, height = 0;

  int cells() const { return width * height; }
  int line_count() const { return width + height; }

  bool is_row(int line) const { return line < height; }
  int row_line(int row) const { return row; }
  int column_line(int column) const { return height + column; }
  int line_size(int line) const { return is_row(line) ? width : height; }

  // The position, along each line that crosses this one, of the cell that they share.
  int place(int line) const { return is_row(line) ? line : line - height; }
  // The other line through the cell at `position` along `line`.
  int crossing(int line, int position) const {
    return is_row(line) ? column_line(position) : row_line(position);
  }

  int row_at(int line, int position) const { return is_row(line) ? place(line) : position; }
  int column_at(int line, int position) const { return is_row(line) ? position : place(line); }
  int cell(int line, int position) const {
    return row_at(line, position) * width + column_at(line, position);
  }
};

}  // namespace nonokit
