// Line logic over the whole grid, before any guess. Most real puzzles end here.
//
// A sweep settles every row and then every column. Lines that have not changed since they were
// last settled are skipped, so this costs no more than a queue, and the sweeps can be counted.
#pragma once

#include <vector>

#include "board.hpp"
#include "work.hpp"

namespace nonokit {

class Sweeps {
 public:
  enum class Outcome { Paused, Settled, Failed, Limit };

  int limit = -1;       // how many sweeps may decide something; negative for any number
  int count = 0;        // sweeps that decided something
  int first_sweep = 0;  // cells known after the first
  int failed_line = -1;

  explicit Sweeps(const Puzzle& puzzle) : puzzle_(puzzle), changed_(puzzle.line_count(), true) {}

  Outcome run(Board& board, Work& work) {
    for (;;) {
      for (; line_ < puzzle_.line_count(); line_++) {
        const Line& line = puzzle_.lines[line_];
        if (!changed_[line_] || line.withheld) continue;
        if (work.paused()) return Outcome::Paused;
        changed_[line_] = false;
        work.charge(LineLogic::cost(line, puzzle_.colors));
        const Word* kept = logic_.settle(line, board.masks(line_), puzzle_.colors);
        if (!kept) {
          failed_line = line_;
          return Outcome::Failed;
        }
        if (!narrow(board, kept, work)) return Outcome::Limit;
      }
      if (finished_++ == 0) first_sweep = puzzle_.cells() - board.open_cells();
      if (count < finished_) return Outcome::Settled;
      line_ = 0;
    }
  }

 private:
  const Puzzle& puzzle_;
  LineLogic logic_;
  std::vector<char> changed_;
  int line_ = 0, finished_ = 0;

  // Applies what the current line decided; false if that would take a sweep beyond the limit.
  bool narrow(Board& board, const Word* kept, Work& work) {
    const Word* masks = board.masks(line_);
    if (std::equal(masks, masks + puzzle_.colors * board.words(line_), kept)) return true;
    if (finished_ == limit) return false;
    count = finished_ + 1;
    board.for_each_lost(line_, masks, kept, [&](int position, int color) {
      board.remove(board.option(line_, position, color));
      changed_[board.crossing(line_, position)] = true;
      work.charge(4);
    });
    return true;
  }
};

}  // namespace nonokit
