// The open cells as Boolean variables, for learning.
//
// Only cells that line logic left open get any. A cell with two options, as in black and white,
// is one variable. A cell with more has a variable for each option, exactly one of which is true.
#pragma once

#include <vector>

#include "lines/board.hpp"

namespace nonokit {

// Variable v is true in literal 2v, and false in literal 2v + 1.
using Literal = int32_t;
inline int variable(Literal literal) { return literal >> 1; }
inline Literal negation(Literal literal) { return literal ^ 1; }

class Variables {
 public:
  struct Cell {
    int16_t row, column;
    int first, count;  // its variables
    Word options;
  };
  std::vector<Cell> cells;

  Variables(const Puzzle& puzzle, const Board& board)
      : colors_(puzzle.colors), without_(size_t(puzzle.cells()) * colors_) {
    cells.reserve(board.open_cells());
    removes_.reserve(2 * cells.capacity());
    for (int row = 0; row < puzzle.height; row++)
      for (int column = 0; column < puzzle.width; column++)
        add_cell(puzzle.cell(row, column), row, column, board.options(row, column));
  }

  // How many variables a board would have, without making them.
  static size_t count_for(const Puzzle& puzzle, const Board& board) {
    size_t open = board.open_cells(), options = 0;
    if (puzzle.colors == 2) return open;
    for (int row = 0; row < puzzle.height; row++)
      for (int w = 0; w < puzzle.colors * board.words(row); w++)
        options += std::popcount(board.masks(row)[w]);
    return options - (puzzle.cells() - open);
  }

  int count() const { return int(removes_.size() / 2); }

  // The literal that says that an open cell does not take `color`.
  Literal without(int cell, int color) const { return without_[size_t(cell) * colors_ + color]; }

  // Adds variables that belong to no cell.
  void grow(int more) { removes_.resize(removes_.size() + 2 * more, {0, 0, no_cell}); }

  // The option that a literal rules out. Its colour may instead be one of these two. A literal
  // that picks one of three or more options rules out its siblings.
  static constexpr int picks = -1, no_cell = -2;
  Option removes(Literal literal) const { return removes_[literal]; }
  const Cell& cell_of(int v) const { return cells[cell_index_[v]]; }

 private:
  int colors_;
  std::vector<Literal> without_;
  std::vector<Option> removes_;
  std::vector<int> cell_index_;

  void add_cell(int cell, int row, int column, Word options) {
    int choices = std::popcount(options), first = count();
    if (choices < 2) return;
    for_each_bit(options, [&](int color) {
      if (choices > 2) removes_.push_back({int16_t(row), int16_t(column), picks});
      without_[size_t(cell) * colors_ + color] = Literal(removes_.size());
      removes_.push_back({int16_t(row), int16_t(column), int16_t(color)});
    });
    cell_index_.resize(count(), int(cells.size()));
    cells.push_back({int16_t(row), int16_t(column), first, count() - first, options});
  }
};

}  // namespace nonokit
