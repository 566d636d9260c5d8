// Solutions that a question relies on. Each is checked first, as those that a caller sees are.
#pragma once

#include <optional>
#include <vector>

#include "checker.hpp"
#include "lines/board.hpp"

namespace nonokit {

class SolutionChecker {
 public:
  explicit SolutionChecker(const Puzzle& puzzle) : puzzle_(puzzle) {
    for (const Line& line : puzzle.lines) {
      for (const Block& block : line.blocks) add(block.length, letter(block.color));
      add(0, line.withheld ? '?' : '\n');
    }
  }

  // Whether the cells meet every clue and every given cell, and any planes that are passed too.
  bool accepts(const Cells& cells, const std::optional<Planes>& planes, Work& work) const {
    work.charge(uint64_t(4) * cells.size());
    std::vector<uint32_t> text(cells.size());
    for (int cell = 0; cell < puzzle_.cells(); cell++) {
      const int color = cells[cell];
      if (color == NK_UNDECIDED) return false;
      if (puzzle_.givens && !puzzle_.givens->allows(cell, color)) return false;
      if (planes && !planes->allows(cell, color)) return false;
      text[cell] = letter(color);
    }
    return Checker(lengths_, letters_.data()).accepts(text.data(), puzzle_.width, puzzle_.height);
  }

 private:
  const Puzzle& puzzle_;
  std::vector<uint32_t> lengths_, letters_;

  static uint32_t letter(int color) { return color == blank ? '.' : 'A' + color; }

  void add(int length, uint32_t sign) {
    lengths_.push_back(length);
    letters_.push_back(sign);
  }
};

}  // namespace nonokit
