// How each line stands, judged by its own clue and marks alone. A game shows this at the clues, so
// it must give away nothing that the player could not see in that one line.
//
// A block is complete if every arrangement has it on the same cells, and those are painted. A run
// of the right length is not enough: with the clue "1 1", a cell in the middle may be either block.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "lines/board.hpp"
#include "questions/question.hpp"

namespace nonokit {

class LineCheck : public Question {
 public:
  LineCheck(const Puzzle& puzzle, const std::optional<Planes>& marks)
      : puzzle_(puzzle), board_(puzzle, marks) {}

  Numbers answer(int list) const override {
    switch (list) {
      case NK_LINE_STATES: return states_;
      case NK_COMPLETE_BLOCKS: return complete_;
      default: return {};
    }
  }

 private:
  const Puzzle& puzzle_;
  const Board board_;
  LineLogic logic_;
  std::vector<Word> open_;  // the undecided cells of the line at hand
  Numbers states_, complete_;

  int step() override {
    const int line = int(states_.size());
    states_.push_back(puzzle_.lines[line].withheld ? 0 : check(line));
    return line + 1 < puzzle_.line_count() ? NK_PAUSED : NK_FOUND;
  }

  // Notes the line's complete blocks, and returns its state.
  int check(int line) {
    const Line& clue = puzzle_.lines[line];
    const Word* masks = board_.masks(line);
    const int words = board_.words(line);
    work_.charge(2 * LineLogic::cost(clue, puzzle_.colors));
    open_.clear();
    for (int w = 0; w < words; w++) open_.push_back(board_.choice(line, w).open);

    // The pieces come from the last to the first, and a block is complete if all of its own are.
    int number = int(std::ranges::count(clue.blocks, false, &Block::glued));
    bool is_complete = true, is_finished = true;
    auto note_if_complete = [&]<class Bits>(int piece, const Bits& first, const Bits& end) {
      const Word* room = masks + clue.blocks[piece].color * words;
      const Bits painted = load<Bits>(room) & ~load<Bits>(open_.data());
      const Bits before_first = first + ~Bits(0), before_end = end + ~Bits(0);
      const bool has_one_place = !(first & before_first) && !(end & before_end);
      is_complete &= has_one_place && !(before_end & ~before_first & ~painted);
      if (piece > 0 && clue.blocks[piece - 1].glued) return;
      number--;
      if (is_complete) complete_.insert(complete_.end(), {line, number});
      is_finished &= std::exchange(is_complete, true);
    };
    const Word* kept = logic_.settle(clue, masks, puzzle_.colors, note_if_complete);
    if (!kept) return NK_BROKEN;
    return (is_finished ? NK_FINISHED : 0) | (marks_a_cell(kept) ? NK_HAS_MOVE : 0);
  }

  // A player cannot write down that a cell is not red, so ruling a colour out is no move.
  bool marks_a_cell(const Word* kept) const {
    const int words = int(open_.size());
    for (int w = 0; w < words; w++)
      if (open_[w] & ~Board::choice(kept + w, words, puzzle_.colors).open) return true;
    return false;
  }
};

}  // namespace nonokit
