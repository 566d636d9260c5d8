// Whether a grid meets its clues. It shares no code with the solver, and no encoding either: it
// reads the letters and lengths as the caller holds them.
#pragma once

#include <cstdint>
#include <span>

namespace nonokit {

class Checker {
 public:
  // As nk_meets_clues takes them.
  Checker(std::span<const uint32_t> lengths, const uint32_t* letters)
      : lengths_(lengths), letters_(letters) {}

  bool accepts(const uint32_t* cells, int width, int height) {
    for (int row = 0; row < height; row++)
      if (!next_clue_describes(cells + row * width, width, 1)) return false;
    for (int column = 0; column < width; column++)
      if (!next_clue_describes(cells + column, height, width)) return false;
    return next_ == lengths_.size();
  }

 private:
  std::span<const uint32_t> lengths_;
  const uint32_t* letters_;
  size_t next_ = 0;

  bool next_clue_describes(const uint32_t* cells, int size, int step) {
    if (next_ < lengths_.size() && letters_[next_] == '?') return lengths_[next_++] == 0;
    for (int start = 0, end = 0; start < size; start = end) {
      const uint32_t letter = cells[start * step];
      while (end < size && cells[end * step] == letter) end++;
      if (letter != '.' && !take(uint32_t(end - start), letter)) return false;
    }
    return take(0, '\n');
  }

  bool take(uint32_t length, uint32_t letter) {
    if (next_ == lengths_.size() || lengths_[next_] != length) return false;
    return letters_[next_++] == letter;
  }
};

}  // namespace nonokit
