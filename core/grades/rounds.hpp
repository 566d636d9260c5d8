// One level's rules, applied to the whole grid until they have nothing to add.
//
// A round looks at the lines that changed in the round before.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "grades/levels.hpp"
#include "lines/board.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Rounds {
 public:
  enum class Outcome { Paused, Settled, Failed };

  int level = NK_EXPERT;
  int count = 0, moves = 0;  // since `clear`: rounds begun, and lines that decided something
  // With `together`: the fewest lines that offered a move in a round, or -1 before the first.
  int tightest = -1;

  // With `together`, all the lines of a round see the grid as it was when the round began.
  Rounds(const Puzzle& puzzle, bool together)
      : puzzle_(puzzle), together_(together), waiting_(puzzle.line_count()) {}

  void clear() {
    for (; at_ < round_.size(); at_++) waiting_[round_[at_]] = false;
    for (int line : next_) waiting_[line] = false;
    next_.clear();
    count = moves = 0;
  }
  void wake(int line) {
    if (!puzzle_.lines[line].withheld && !std::exchange(waiting_[line], true))
      next_.push_back(line);
  }
  void wake(Option option) {
    puzzle_.for_each_line_through(option.row, option.column, [&](int line) { wake(line); });
  }
  void wake_all() {
    for (int line = 0; line < puzzle_.line_count(); line++) wake(line);
  }

  NK_INNER_LOOP Outcome run(Board& board, Work& work) {
    for (;;) {
      while (at_ < round_.size()) {
        if (work.paused()) return Outcome::Paused;
        if (!settle(round_[at_++], board, work)) return Outcome::Failed;
      }
      if (int offered = moves - moves_before_; std::exchange(measuring_, false) && offered)
        tightest = tightest < 0 ? offered : std::min(tightest, offered);
      if (next_.empty()) return Outcome::Settled;
      begin_round(board, work);
    }
  }

 private:
  const Puzzle& puzzle_;
  const bool together_;
  LevelLogic logic_;
  std::vector<char> waiting_;
  std::vector<int> round_, next_;
  size_t at_ = 0;
  std::optional<Board> before_;
  int moves_before_ = 0;
  bool measuring_ = false;

  void begin_round(const Board& board, Work& work) {
    round_.swap(next_);
    next_.clear();
    at_ = 0;
    count++;
    if (!together_) return;
    for (int line : round_) waiting_[line] = false;
    before_ = board;
    moves_before_ = moves;
    // Every puzzle ends with few lines left, so the last tenth of the cells says nothing.
    measuring_ = tightest < 0 || 10 * board.open_cells() >= puzzle_.playable_cells();
    work.charge(Board::bytes(puzzle_) / 4);
  }

  bool settle(int line, Board& board, Work& work) {
    if (!together_) waiting_[line] = false;
    work.charge(LineLogic::cost(puzzle_.lines[line], puzzle_.colors));
    const Word* masks = (together_ ? *before_ : board).masks(line);
    const Word* kept = logic_.settle(level, puzzle_.lines[line], masks, puzzle_.colors);
    if (!kept) return false;
    int lost = 0;
    board.for_each_lost(line, masks, kept, [&](int position, int color) {
      board.remove(board.option(line, position, color));
      board.for_each_crossing(line, position, [&](int crossing) { wake(crossing); });
      lost++;
    });
    work.charge(8 * lost);
    moves += lost > 0;
    // Only expert logic gets everything from a line in one go.
    if (lost && level < NK_EXPERT) wake(line);
    return true;
  }
};

}  // namespace nonokit
