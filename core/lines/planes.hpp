// A grid's options as they cross the C interface: for each colour, the cells that may take it.
#pragma once

#include <cstdint>
#include <vector>

#include "lines/bits.hpp"
#include "nonokit.h"

namespace nonokit {

// For each cell, its colour or NK_UNDECIDED.
using Cells = std::vector<uint8_t>;

class Planes {
 public:
  // Copies `colors` planes, laid out as nonokit.h describes.
  Planes(const uint32_t* words, int cells, int colors)
      : cells_(cells), colors_(colors), words_(words, words + colors * words_each(cells)) {}

  // Every cell may take every colour.
  Planes(int cells, int colors)
      : cells_(cells), colors_(colors), words_(colors * words_each(cells), ~uint32_t(0)) {}

  // Each cell may take only its colour in a complete grid.
  Planes(const Cells& grid, int colors)
      : cells_(int(grid.size())), colors_(colors), words_(colors * words_each(cells_)) {
    for (int cell = 0; cell < cells_; cell++) word(cell, grid[cell]) |= bit_of(cell);
  }

  static size_t words_each(int cells) { return size_t(cells + 31) / 32; }

  bool allows(int cell, int color) const {
    return words_[color * words_each(cells_) + cell / 32] >> (cell % 32) & 1;
  }

  // The colours that a cell may take, as a bit each.
  Word options(int cell) const {
    Word found = 0;
    for (int color = 0; color < colors_; color++) found |= Word(allows(cell, color)) << color;
    return found;
  }

  void set_options(int cell, Word options) {
    for (int color = 0; color < colors_; color++) {
      if (options >> color & 1) word(cell, color) |= bit_of(cell);
      else word(cell, color) &= ~bit_of(cell);
    }
  }

  Cells cells() const {
    Cells grid(cells_, NK_UNDECIDED);
    for (int cell = 0; cell < cells_; cell++)
      if (const Word colors = options(cell); std::has_single_bit(colors))
        grid[cell] = uint8_t(std::countr_zero(colors));
    return grid;
  }

  // Calls action(cell) for each cell that may not take `color`.
  template <class Action> void for_each_lacking(int color, Action action) const {
    const int count = int(words_each(cells_));
    for (int w = 0; w < count; w++)
      for_each_bit(~words_[color * count + w], [&](int i) {
        if (32 * w + i < cells_) action(32 * w + i);
      });
  }

 private:
  int cells_, colors_;
  std::vector<uint32_t> words_;

  uint32_t& word(int cell, int color) { return words_[color * words_each(cells_) + cell / 32]; }
  static uint32_t bit_of(int cell) { return uint32_t(1) << (cell % 32); }
};

}  // namespace nonokit
