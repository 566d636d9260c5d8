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
      if (line.plain || line.blots) add_blocks(line);
      else add_capped_blocks(line);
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
    Checker checker(lengths_, letters_.data());
    const Hexagon* hexagon = puzzle_.hexagon.get();
    if (!hexagon) return checker.accepts(text.data(), puzzle_.width, puzzle_.height);
    return checker.accepts(text.data(), puzzle_.width, puzzle_.height, hexagon->rising,
                           hexagon->bend);
  }

 private:
  const Puzzle& puzzle_;
  std::vector<uint32_t> lengths_, letters_;

  // Where the colours are not caps, any different letters would do.
  static uint32_t letter(int color) {
    return color == blank ? '.' : color == black ? '#' : Checker::first_cap + color - first_cap;
  }

  void add_blocks(const Line& line) {
    for (const Block& block : line.blocks)
      add(block.blotted ? int(NK_BLOT) : block.length, letter(block.color));
  }

  void add_capped_blocks(const Line& line) {
    int code = 0;
    for (const Block& piece : line.blocks) {
      code += piece.length;
      if (piece.color != black) code += 1 << (NK_CAP_SHIFT + piece.color - first_cap);
      if (!piece.glued) add(std::exchange(code, 0), '#');
    }
  }

  void add(int length, uint32_t sign) {
    lengths_.push_back(length);
    letters_.push_back(sign);
  }
};

}  // namespace nonokit
