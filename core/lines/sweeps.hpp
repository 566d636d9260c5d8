// Line logic over the whole grid, before any guess. Most real puzzles end here.
//
// A sweep settles every row and then every other line. Lines that have not changed since they were
// last settled are skipped, so this costs no more than a queue, and the sweeps can be counted.
#pragma once

#include <vector>

#include "lines/board.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Sweeps {
 public:
  enum class Outcome { Paused, Settled, Failed, Limit };

  int limit = -1;       // how many sweeps may decide something; negative for any number
  int count = 0;        // sweeps that decided something
  int first_sweep = 0;  // cells known after the first
  int failed_line = -1;

  explicit Sweeps(const Puzzle& puzzle) : puzzle_(puzzle), changed_(puzzle.line_count(), true) {}

  NK_INNER_LOOP Outcome run(Board& board, Work& work) {
    for (;;) {
      for (; line_ < puzzle_.line_count(); line_++) {
        if (changed_[line_] && !puzzle_.lines[line_].withheld) {
          if (work.paused()) return Outcome::Paused;
          if (Outcome outcome = settle(board, work); outcome != Outcome::Settled) return outcome;
        }
        pass_on(board, work);
      }
      if (finished_++ == 0) first_sweep = puzzle_.playable_cells() - board.open_cells();
      if (count < finished_) return Outcome::Settled;
      line_ = 0;
    }
  }

 private:
  const Puzzle& puzzle_;
  LineLogic logic_;
  std::vector<char> changed_;
  int line_ = 0, finished_ = 0;
  int unmirrored_ = 0;        // the first line whose news has not reached the crossing lines
  Word narrowed_colors_ = 0;  // in the lines from there on

  Outcome settle(Board& board, Work& work) {
    const Line& line = puzzle_.lines[line_];
    changed_[line_] = false;
    work.charge(LineLogic::cost(line, puzzle_.colors));
    const Word *masks = board.masks(line_), *kept = logic_.settle(line, masks, puzzle_.colors);
    if (!kept) {
      failed_line = line_;
      return Outcome::Failed;
    }
    Word narrowed = 0;
    for (int color = 0, i = 0, words = board.words(line_); color < puzzle_.colors; color++)
      for (int w = 0; w < words; w++, i++) narrowed |= Word(masks[i] != kept[i]) << color;
    if (!narrowed) return Outcome::Settled;
    if (finished_ == limit) return Outcome::Limit;
    count = finished_ + 1;
    // After the first sweep news is sparse, and goes across a cell at a time.
    if (finished_ > 0 || puzzle_.hexagon) {
      board.for_each_lost(line_, masks, kept, [&](int position, int color) {
        board.remove(board.option(line_, position, color));
        board.for_each_crossing(line_, position, [&](int other) { changed_[other] = true; });
        work.charge(4);
      });
      return Outcome::Settled;
    }
    narrowed_colors_ |= narrowed;
    board.replace(line_, kept);
    return Outcome::Settled;
  }

  // In a rectangle, the first sweep's news goes across 64 lines at a time.
  void pass_on(Board& board, Work& work) {
    const int end = line_ + 1, size = puzzle_.lines[line_].size;
    if (end - unmirrored_ < 64 && end != puzzle_.column_line(0) && end != puzzle_.line_count())
      return;
    for_each_bit(std::exchange(narrowed_colors_, 0), [&](int color) {
      board.mirror(unmirrored_, end, size, color, [&](int line) { changed_[line] = true; });
      work.charge(200 + 5 * size);
    });
    unmirrored_ = end % puzzle_.line_count();
  }
};

}  // namespace nonokit
