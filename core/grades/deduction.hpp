// Solving as a person would: one level at a time, from the cells that are given or assumed,
// and never a guess.
#pragma once

#include <optional>

#include "grades/easiest.hpp"
#include "grades/lookahead.hpp"

namespace nonokit {

class Deduction {
 public:
  Deduction(const Puzzle& puzzle, const std::optional<Planes>& assumed, bool together)
      : puzzle_(puzzle), board_(puzzle), rounds_(puzzle, together) {
    if (assumed) board_.keep_only(*assumed);
    failed_ = (assumed || puzzle.givens) && board_.has_impossible_cell();
  }

  const Board& board() const { return board_; }
  const Work& work() const { return work_; }
  int tightest() const { return rounds_.tightest; }
  std::span<const Lookahead::Refutation> refuted() const {
    if (!lookahead_) return {};
    return lookahead_->quickest;
  }
  Easiest::Tally tally(int level) const {
    return easiest_ ? easiest_->tallies[level] : Easiest::Tally{};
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

  // Answers as nk_offer does.
  int offer(int level, int line, uint8_t* decided) {
    const Word* kept = kept_by(level, line);
    if (!kept) return -1;
    std::fill_n(decided, puzzle_.lines[line].size, uint8_t(NK_UNDECIDED));
    int lost = 0;
    board_.for_each_lost(line, board_.masks(line), kept, [&](int position, int) {
      Word left = 0;
      for (int color = 0; color < puzzle_.colors; color++)
        left |= Word(has_bit(kept + color * board_.words(line), position)) << color;
      if (std::has_single_bit(left)) decided[position] = uint8_t(std::countr_zero(left));
      lost++;
    });
    return lost;
  }

  void take(int level, int line) {
    if (const Word* kept = kept_by(level, line)) board_.narrow(line, kept, [](int) {});
    level_ = -1;  // so that the next run looks at every line again
  }

 private:
  const Puzzle& puzzle_;
  Board board_;
  Work work_;
  Rounds rounds_;
  LevelLogic logic_;
  std::optional<Lookahead> lookahead_;
  std::optional<Easiest> easiest_;
  int level_ = -1;
  bool failed_ = false;

  const Word* kept_by(int level, int line) {
    if (puzzle_.lines[line].withheld) return board_.masks(line);
    return logic_.settle(level, puzzle_.lines[line], board_.masks(line), puzzle_.colors);
  }

  void begin(int level) {
    level_ = level;
    lookahead_.reset();
    easiest_.reset();
    if (level >= NK_EASIEST) easiest_.emplace(puzzle_, board_, level == NK_BY_ROUNDS);
    rounds_.level = std::min(level, int(NK_EXPERT));
    rounds_.wake_all();
  }

  Rounds::Outcome settle() {
    if (easiest_) return easiest_->run(board_, work_);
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
