// The grade, the effort and the minutes. One solve finds them all, because it turns to a level only
// when those below have nothing to add.
#pragma once

#include <array>
#include <optional>

#include "grades/easiest.hpp"
#include "grades/lookahead.hpp"
#include "questions/minutes.hpp"
#include "questions/question.hpp"

namespace nonokit {

class Grading : public Question {
 public:
  // With `traced`, it also notes when each cell is decided.
  Grading(const Puzzle& puzzle, const std::optional<Planes>& assumed, bool traced)
      : puzzle_(puzzle), board_(puzzle, assumed), easiest_(puzzle, board_) {
    if ((assumed || puzzle.givens) && board_.has_impossible_cell()) status_ = NK_EXHAUSTED;
    if (!traced) return;
    for (int color : board_.cells()) cell_levels_.push_back(color == NK_UNDECIDED ? -1 : NK_EASY);
    cell_rounds_.resize(puzzle.cells());
  }

  Numbers answer(int list) const override {
    switch (list) {
      case NK_GRADE: return grade();
      case NK_MEASURES: return measures();
      case NK_CELL_LEVELS: return cell_levels_;
      case NK_CELL_ROUNDS: return cell_rounds_;
      case NK_ROUNDS: return rounds_;
      default: return {};
    }
  }

 private:
  // The weights of the effort come from reasoning about the work, and are fitted to nobody's times.
  // Each level of line logic has one more thing to keep in mind, and doubles the cost. Beyond them,
  // a single step stands for all the trials and moves that a line still needs.
  static constexpr std::array<int64_t, NK_SEARCH + 1> level_weights{1, 2, 4, 8, 32, 128};
  // These are in tenths, so that the sum is exact. Cells are counted in fives, as grids are ruled.
  // A line with no move gets only a glance, because fresh marks lead the eye to the others.
  static constexpr int64_t per_step = 10, per_block = 10, per_cell = 2, per_glance = 5;

  const Puzzle& puzzle_;
  Board board_;
  Easiest easiest_;
  std::optional<Lookahead> lookahead_;
  int level_ = NK_EASY;  // the highest that was needed so far
  Numbers cell_levels_, cell_rounds_, rounds_;

  int step() override {
    const auto outcome = lookahead_ ? lookahead_->run(board_, work_) : follow_lines();
    if (outcome == Rounds::Outcome::Paused) return NK_PAUSED;
    if (outcome == Rounds::Outcome::Failed) return NK_EXHAUSTED;
    if (lookahead_) return end_lookahead();
    if (!board_.open_cells()) return NK_FOUND;
    lookahead_.emplace(puzzle_, board_, false);
    return NK_STALLED;
  }

  Rounds::Outcome follow_lines() {
    return easiest_.run(board_, work_, [&](int level, const std::vector<int>& lines) {
      level_ = std::max(level_, level);
      if (!cell_levels_.empty()) trace(level, lines);
    });
  }

  void trace(int level, const std::vector<int>& lines) {
    const int round = int(rounds_.size()) / 3 + 1;
    int decided = 0;
    for (int line : lines)
      board_.for_each_decided(line, [&](int position, int) {
        const int cell = puzzle_.cell(line, position);
        if (cell_levels_[cell] >= 0) return;
        cell_levels_[cell] = level_;
        cell_rounds_[cell] = round;
        decided++;
      });
    rounds_.insert(rounds_.end(), {level, int(lines.size()), decided});
  }

  int end_lookahead() {
    level_ = board_.open_cells() ? NK_SEARCH : NK_LOOKAHEAD;
    if (!cell_levels_.empty()) {
      const Cells colors = board_.cells();
      for (int cell = 0; cell < puzzle_.cells(); cell++)
        if (cell_levels_[cell] < 0 && colors[cell] != NK_UNDECIDED)
          cell_levels_[cell] = NK_LOOKAHEAD;
    }
    return NK_FOUND;
  }

  static int64_t cost(const Easiest::Tally& tally) {
    return per_step * tally.steps + per_block * tally.blocks + per_cell * tally.open +
           per_glance * tally.idle;
  }

  Numbers grade() const {
    if (status_ != NK_FOUND) return {};
    int64_t tenths =
        per_cell * puzzle_.playable_cells() + level_weights[level_] * cost(easiest_.left());
    for (int level = NK_EASY; level <= NK_EXPERT; level++)
      tenths += level_weights[level] * cost(easiest_.tallies[level]);
    return {level_, int32_t(tenths / 10 / 1'000'000), int32_t(tenths % 10'000'000), hundredths()};
  }

  // The minutes are fitted to players' times on ordinary puzzles alone.
  int32_t hundredths() const {
    if (!puzzle_.is_ordinary()) return -1;
    return int32_t(std::clamp(100 * Minutes(puzzle_, easiest_, level_).estimate() + 0.5, 1.0, 2e9));
  }

  Numbers measures() const {
    if (status_ != NK_FOUND || !puzzle_.is_ordinary()) return {};
    Numbers numbers;
    for (int64_t measure : Minutes(puzzle_, easiest_, level_).measures)
      numbers.push_back(int32_t(std::min<int64_t>(measure, INT32_MAX)));
    return numbers;
  }
};

}  // namespace nonokit
