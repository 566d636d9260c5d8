// Solving as a person would: one level at a time, from the cells that are given or assumed,
// and never a guess.
#pragma once

#include <optional>

#include "grades/lookahead.hpp"

namespace nonokit {

class Deduction {
 public:
  Deduction(const Puzzle& puzzle, const std::optional<Planes>& assumed, bool together)
      : puzzle_(puzzle), board_(puzzle, assumed), rounds_(puzzle, together) {
    failed_ = (assumed || puzzle.givens) && board_.has_impossible_cell();
  }

  const Board& board() const { return board_; }
  const Work& work() const { return work_; }
  int tightest() const { return rounds_.tightest; }
  std::span<const Lookahead::Refutation> refuted() const {
    if (!lookahead_) return {};
    return lookahead_->quickest;
  }

  // Answers as nk_deduce does.
  int run(int level, int units) {
    if (failed_) return NK_EXHAUSTED;
    work_.allow(units);
    if (level != level_) begin(level);
    Rounds::Outcome outcome = settle();
    if (outcome == Rounds::Outcome::Paused) return NK_PAUSED;
    failed_ = outcome == Rounds::Outcome::Failed;
    return failed_ ? NK_EXHAUSTED : board_.open_cells() ? NK_STALLED : NK_FOUND;
  }

 private:
  const Puzzle& puzzle_;
  Board board_;
  Work work_;
  Rounds rounds_;
  std::optional<Lookahead> lookahead_;
  int level_ = -1;
  bool failed_ = false;

  void begin(int level) {
    level_ = level;
    lookahead_.reset();
    rounds_.level = std::min(level, int(NK_EXPERT));
    rounds_.wake_all();
  }

  Rounds::Outcome settle() {
    Rounds::Outcome outcome = rounds_.run(board_, work_);
    if (outcome != Rounds::Outcome::Settled) return outcome;
    if (rounds_.level < NK_EXPERT && !board_.open_cells()) {
      // The lower levels can fill a grid that breaks a clue, so expert logic checks it.
      rounds_.level = NK_EXPERT;
      rounds_.wake_all();
      return rounds_.run(board_, work_);
    }
    if (level_ < NK_LOOKAHEAD) return outcome;
    if (!lookahead_) lookahead_.emplace(puzzle_, board_, level_ == NK_SURVEY);
    return lookahead_->run(board_, work_);
  }
};

}  // namespace nonokit
