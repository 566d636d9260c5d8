// Whether a grid meets its clues. It shares no code with the solver, and no encoding either: it
// reads the letters and lengths as the caller holds them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nonokit.h"

namespace nonokit {

class Checker {
 public:
  static constexpr uint32_t first_cap = U'\u25e2';  // The other three follow it.

  // As nk_meets_clues takes them.
  Checker(std::span<const uint32_t> lengths, const uint32_t* letters)
      : lengths_(lengths), letters_(letters) {}

  bool accepts(const uint32_t* cells, int width, int height) {
    if (!accepts_rows(cells, width, height)) return false;
    for (int column = 0; column < width; column++)
      if (!next_clue_describes({cells + column, height, width}, column_openers)) return false;
    return next_ == lengths_.size();
  }

  // As nk_meets_triddler_clues.
  bool accepts(const uint32_t* cells, int width, int height, int rising, int bend) {
    if (!accepts_rows(cells, width, height)) return false;
    std::vector<uint32_t> slant;
    for (int line = 0; line <= width; line++) {
      const int lean = line < rising ? -1 : 1, number = line < rising ? line : line - rising;
      slant.clear();
      for (int row = 0; row < height; row++)
        for (int up = 0; up < 2; up++)
          if (const int column = 2 * number + lean * (row + up - bend);
              0 <= column && column < width)
            slant.push_back(cells[row * width + column]);
      if (!next_clue_describes({slant.data(), int(slant.size()), 1}, 0)) return false;
    }
    return next_ == lengths_.size();
  }

 private:
  struct Text {
    const uint32_t* cells;
    int size, step;

    uint32_t operator[](int position) const { return cells[position * step]; }
  };
  // The caps that open a block, as a bit each. The others close one.
  static constexpr uint32_t row_openers = 0b1001, column_openers = 0b0011;

  std::span<const uint32_t> lengths_;
  const uint32_t* letters_;
  size_t next_ = 0;

  static bool is_blank(uint32_t letter) { return letter == '.' || letter == ' '; }
  static uint32_t cap_bit(uint32_t letter) {
    return letter - first_cap < 4 ? 1u << (letter - first_cap) : 0;
  }

  bool accepts_rows(const uint32_t* cells, int width, int height) {
    for (int row = 0; row < height; row++)
      if (!next_clue_describes({cells + row * width, width, 1}, row_openers)) return false;
    return true;
  }

  // Only a clue with caps can describe a line as capped blocks and not as runs of one colour.
  bool next_clue_describes(Text line, uint32_t openers) {
    if (next_ < lengths_.size() && letters_[next_] == '?') return lengths_[next_++] == 0;
    const size_t first = next_;
    if (take_runs(line)) return true;
    next_ = first;
    return take_capped_blocks(line, openers);
  }

  bool take_runs(Text line) {
    for (int start = 0, end = 0; start < line.size; start = end) {
      const uint32_t letter = line[start];
      while (end < line.size && line[end] == letter) end++;
      if (!is_blank(letter) && !take(uint32_t(end - start), letter) && !take(NK_BLOT, letter))
        return false;
    }
    return take(0, '\n');
  }

  bool take_capped_blocks(Text line, uint32_t openers) {
    for (int start = 0, end = 0; start < line.size; start = end) {
      uint32_t caps = cap_bit(line[end]) & openers;
      end += caps != 0;
      while (end < line.size && line[end] == '#') end++;
      if (end < line.size && cap_bit(line[end]) & ~openers) caps |= cap_bit(line[end++]);
      const bool fits = end > start ? take(uint32_t(end - start) | caps << NK_CAP_SHIFT, '#')
                                    : is_blank(line[end++]);
      if (!fits) return false;
    }
    return take(0, '\n');
  }

  bool take(uint32_t length, uint32_t letter) {
    if (next_ == lengths_.size() || lengths_[next_] != length || letters_[next_] != letter)
      return false;
    next_++;
    return true;
  }
};

}  // namespace nonokit
