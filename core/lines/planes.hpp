// A grid's options as they cross the C interface: for each colour, the cells that may take it.
#pragma once

#include <cstdint>
#include <vector>

#include "lines/bits.hpp"

namespace nonokit {

class Planes {
 public:
  // Copies `colors` planes, laid out as nonokit.h describes.
  Planes(const uint32_t* words, int cells, int colors)
      : cells_(cells), words_(words, words + colors * words_each(cells)) {}

  static size_t words_each(int cells) { return size_t(cells + 31) / 32; }

  bool allows(int cell, int color) const {
    return words_[color * words_each(cells_) + cell / 32] >> (cell % 32) & 1;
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
  int cells_;
  std::vector<uint32_t> words_;
};

}  // namespace nonokit
