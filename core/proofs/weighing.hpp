// Counting arguments, such as "these columns need more cells than the rows can put there".
//
// Clauses are hopeless at those. But give each colour of each cell any weight at all: a solution
// weighs the same by rows as by columns. So if the rows at their heaviest weigh less than the
// columns at their lightest, there is none. Such weights are sought as a perceptron would: lighten
// what the rows chose, make heavier what the columns chose, and try again. All of it is in
// integers, so the proof is exact.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "lines/board.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Weighing {
 public:
  Weighing(const Puzzle& puzzle, const Board& start, Work& work)
      : puzzle_(puzzle), start_(start), work_(work) {}

  static size_t bytes(const Puzzle& puzzle) {
    size_t longest = std::max(puzzle.width, puzzle.height) + 2;
    return 2 * sizeof(Weight) * (size_t(puzzle.cells()) * puzzle.colors + longest * longest);
  }

  // Weighs one more line. True if that completes a proof that there is no solution.
  bool step() {
    if (weights_.empty()) next_weights_ = weights_ = std::vector<Weight>(options());
    const int sign = puzzle_.is_row(line_) ? 1 : -1;
    surplus_ += choose_heaviest(sign);
    for (int i = 0; i < puzzle_.lines[line_].size; i++)
      next_weights_[option(i, chosen_[i])] -= sign;
    if (++line_ < puzzle_.line_count()) return false;
    line_ = 0;
    weights_ = next_weights_;
    return std::exchange(surplus_, 0) < 0;
  }

 private:
  using Weight = int64_t;
  static constexpr Weight impossible = -(Weight(1) << 50);

  const Puzzle& puzzle_;
  const Board& start_;
  Work& work_;
  std::vector<Weight> weights_, next_weights_, best_;
  std::vector<int> chosen_;  // a colour for each cell of the line
  int line_ = 0;
  Weight surplus_ = 0;  // of the rows over the columns, so far in this round

  size_t options() const { return size_t(puzzle_.cells()) * puzzle_.colors; }
  size_t option(int position, int color) const {
    return size_t(puzzle_.cell(line_, position)) * puzzle_.colors + color;
  }
  Weight weight(int sign, int position, int color) const {
    const Word* mask = start_.masks(line_) + color * start_.words(line_);
    return has_bit(mask, position) ? sign * weights_[option(position, color)] : impossible;
  }

  // Finds the line's arrangement with the most of `sign` times its weight, and returns that.
  Weight choose_heaviest(int sign) {
    const Line& line = puzzle_.lines[line_];
    chosen_.assign(line.size, blank);
    work_.charge(50 + 10 * line.size * puzzle_.colors);
    return line.withheld ? choose_freely(sign) : choose_by_clue(line, sign);
  }

  Weight choose_freely(int sign) {
    Weight total = 0;
    for (int i = 0; i < int(chosen_.size()); i++) {
      for (int color = 1; color < puzzle_.colors; color++)
        if (weight(sign, i, color) > weight(sign, i, chosen_[i])) chosen_[i] = color;
      total += weight(sign, i, chosen_[i]);
    }
    return total;
  }

  // best(j, shift) is the most that the first j blocks and `shift` spare blanks can weigh.
  Weight choose_by_clue(const Line& line, int sign) {
    const int count = int(line.blocks.size()), shifts = line.slack + 1;
    best_.resize((count + 1) * shifts);
    auto best = [&](int j, int shift) -> Weight& { return best_[j * shifts + shift]; };
    int packed = 0;  // where block j starts with no spare blank before it
    for (int j = 0; j <= count; j++) {
      Block block = j ? line.blocks[j - 1] : Block{};
      Weight covered = 0;
      for (int i = 0; i < block.length; i++) covered += weight(sign, packed + i, block.color);
      for (int shift = 0; shift < shifts; shift++) {
        const int first = packed + shift, end = first + block.length;
        if (j && shift)
          covered += weight(sign, end - 1, block.color) - weight(sign, first - 1, block.color);
        Weight placed = j ? best(j - 1, shift) + covered : shift ? impossible : 0;
        if (block.gap) placed += weight(sign, end, blank);
        Weight waited = impossible;
        if (shift) waited = best(j, shift - 1) + weight(sign, end + block.gap - 1, blank);
        best(j, shift) = std::max(placed, waited);
      }
      packed += block.length + block.gap;
    }
    work_.charge(6 * best_.size());

    for (int j = count, shift = line.slack; j > 0; j--) {
      const Block& block = line.blocks[j - 1];
      while (shift &&
             best(j, shift) == best(j, shift - 1) + weight(sign, packed + shift - 1, blank))
        shift--;
      packed -= block.length + block.gap;
      std::fill_n(chosen_.begin() + packed + shift, block.length, block.color);
    }
    return best(count, line.slack);
  }
};

}  // namespace nonokit
