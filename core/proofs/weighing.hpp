// Counting arguments, such as "these columns need more cells than the rows can put there".
//
// Clauses are hopeless at those. But give each colour of each cell any weight at all: a solution
// weighs the same by rows as by columns. So if the rows at their heaviest weigh less than the
// columns at their lightest, there is none. To show that a known solution is the only one, each
// line also gets a bonus for every cell in which it differs from that. Any other solution would
// give the rows a surplus of at least two bonuses.
//
// Such weights are sought by lightening what the rows chose and making heavier what the columns
// chose, with a momentum that grows. All of it is in integers, so the proof is exact.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "lines/board.hpp"
#include "lines/work.hpp"
#include "proofs/heaviest.hpp"

namespace nonokit {

class Weighing {
 public:
  // With a `solution`, it is the others that are to be ruled out.
  Weighing(const Puzzle& puzzle, const Board& start, std::optional<Board> solution, Work& work)
      : puzzle_(puzzle), start_(start), solution_(std::move(solution)), work_(work) {}

  static size_t bytes(const Puzzle& puzzle) {
    size_t longest = std::max(puzzle.width, puzzle.height) + 2;
    return Board::bytes(puzzle) + sizeof(Scale) * size_t(puzzle.cells()) * puzzle.colors +
           2 * sizeof(Weight) * longest * (longest + puzzle.colors);
  }

  // Weighs one more line. True if that completes the proof.
  bool step() {
    if (scales_.empty()) scales_.resize(size_t(puzzle_.cells()) * puzzle_.colors);
    if (line_ < puzzle_.line_count()) {
      weigh(line_++);
      return false;
    }
    const Weight surplus = std::exchange(surplus_, 0);
    line_ = 0;
    if (surplus < (solution_ ? 2 * bonus : 0)) return true;
    adjust(solution_ ? surplus : surplus + bonus);
    note_progress(surplus);
    return false;
  }

  // Whether the surplus is low or falling, as it must be to prove that a solution is the only one.
  bool promising() const { return promising_; }

 private:
  using Weight = Heaviest::Weight;
  static constexpr Weight bonus = 1 << 16;

  // For one colour of one cell.
  struct Scale {
    Weight weight, momentum;
    int excess;  // 1 if only its row chose it in this round, and -1 if only its column did
  };

  const Puzzle& puzzle_;
  const Board& start_;
  const std::optional<Board> solution_;
  Work& work_;
  Heaviest heaviest_;
  std::vector<Scale> scales_;
  std::vector<Weight> weights_;  // one line's
  int line_ = 0;
  int64_t rounds_ = 0;
  Weight surplus_ = 0;  // of the rows over the columns, so far in this round
  Weight least_ = INT64_MAX, least_before_ = 0;
  bool promising_ = solution_.has_value();

  void weigh(int number) {
    const Line& line = puzzle_.lines[number];
    const int colors = puzzle_.colors, size = line.size, sign = puzzle_.is_row(number) ? 1 : -1;
    const size_t stride = size_t(sign > 0 ? 1 : puzzle_.width) * colors;
    Scale* scales = &scales_[size_t(puzzle_.cell(number, 0)) * colors];
    weights_.resize(colors * size);
    for_each_bit(line.withheld ? puzzle_.all_colors() : line.colors, [&](int color) {
      const int offset = color * start_.words(number);
      const Word* allowed = start_.masks(number) + offset;
      const Word* usual = solution_ ? solution_->masks(number) + offset : allowed;
      for (int i = 0; i < size; i++) {
        const Weight weight = sign * scales[i * stride + color].weight + bonus * !has_bit(usual, i);
        weights_[color * size + i] = has_bit(allowed, i) ? weight : Heaviest::impossible;
      }
      work_.charge(2 * size);
    });
    surplus_ += heaviest_.choose(line, colors, weights_.data());
    for (int i = 0; i < size; i++) scales[i * stride + heaviest_.chosen[i]].excess += sign;
    work_.charge(50 + size + Heaviest::cost(line));
  }

  // The step is half of what would just remove `surplus` if the lines chose as before.
  void adjust(Weight surplus) {
    Weight disputed = 1;
    for (const Scale& scale : scales_) disputed += scale.excess != 0;
    const Weight step = std::min(surplus / (2 * disputed) + 1, Heaviest::largest);
    const Weight drag = (3 << 16) / (++rounds_ + 3);  // in 65,536ths
    for (Scale& scale : scales_) {
      const Weight push = step * std::exchange(scale.excess, 0), old = scale.weight;
      scale.momentum -= push;
      scale.momentum -= scale.momentum * drag / (1 << 16);
      scale.weight = std::clamp(old - push + scale.momentum, -Heaviest::largest, Heaviest::largest);
      scale.momentum = std::clamp(scale.momentum, -Heaviest::largest, Heaviest::largest);
    }
    work_.charge(3 * scales_.size());
  }

  // The surplus rises at first, but not far if a proof is to come. It is judged each time that the
  // number of rounds doubles.
  void note_progress(Weight surplus) {
    least_ = std::min(least_, surplus);
    if (rounds_ < 16 || !std::has_single_bit(uint64_t(rounds_))) return;
    promising_ = solution_ && least_ < std::max(least_before_, 2 * bonus * start_.open_cells());
    least_before_ = std::exchange(least_, INT64_MAX);
  }
};

}  // namespace nonokit
