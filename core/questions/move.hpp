// The next move for a player: of the lines at the lowest level that marks a cell, the one that
// marks most.
//
// A player cannot write down that a cell is not red. So while no line marks a cell, the rows and
// the columns take turns to rule colours out.
#pragma once

#include <optional>
#include <vector>

#include "grades/levels.hpp"
#include "questions/obvious.hpp"
#include "questions/question.hpp"

namespace nonokit {

class NextMove : public Question {
 public:
  // `question` is one of the three kinds of move in nonokit.h.
  NextMove(const Puzzle& puzzle, const std::optional<Planes>& marks, int question)
      : puzzle_(puzzle),
        board_(puzzle, marks),
        painting_(question == NK_NEXT_PAINTING),
        changed_(puzzle.line_count(), true) {
    if (board_.has_impossible_cell()) status_ = NK_EXHAUSTED;
    if (question != NK_NEXT_UNOBVIOUS) return;
    stage_ = Stage::Crossing;
    painting_ = !has_own_cross();
  }

  Numbers answer(int list) const override {
    switch (list) {
      case NK_MOVE: return {best_line_, level_, painting_, board_.open_cells()};
      case NK_MOVE_CELLS: return best_cells_;
      case NK_OBVIOUS: return obvious_;
      case NK_TURNS: return turns_;
      default: return {};
    }
  }

 private:
  enum class Stage { Crossing, Looking, Narrowing };

  const Puzzle& puzzle_;
  Board board_;
  LevelLogic logic_;
  bool painting_;              // whether a cross is only a step on the way to a cell to paint
  std::vector<bool> changed_;  // for each line, whether it may have something new at this level
  Stage stage_ = Stage::Looking;
  int line_ = 0, turn_ = 0, level_ = NK_EASY;
  bool rows_next_ = true;
  int best_line_ = -1, most_marked_ = 0;
  Numbers best_cells_, obvious_, turns_;

  // Whether the player has drawn a cross, beyond any that the puzzle gives.
  bool has_own_cross() const {
    const Cells given = Board(puzzle_).cells(), marked = board_.cells();
    for (int cell = 0; cell < puzzle_.cells(); cell++)
      if (marked[cell] == blank && given[cell] != blank) return true;
    return false;
  }

  int step() override {
    if (line_ == puzzle_.line_count()) {
      line_ = 0;
      work_.charge(4 * puzzle_.line_count());
      return end_pass();
    }
    const int line = line_++;
    if (!changed_[line]) return NK_PAUSED;
    if (puzzle_.lines[line].withheld) changed_[line] = false;
    else if (stage_ == Stage::Crossing) cross_the_obvious(line);
    else if (stage_ == Stage::Looking) return look_at(line);
    else if (puzzle_.is_row(line) == rows_next_) return narrow(line);
    return NK_PAUSED;
  }

  int end_pass() {
    const bool any_changed = std::ranges::count(changed_, true) > 0;
    if (stage_ == Stage::Crossing) {
      if (!any_changed) begin_level(NK_EASY);
      return NK_PAUSED;
    }
    if (best_line_ >= 0) return NK_FOUND;
    if (stage_ == Stage::Looking && any_changed) {
      stage_ = Stage::Narrowing;
      turn_++;
      return NK_PAUSED;
    }
    rows_next_ = !rows_next_;
    if (stage_ == Stage::Narrowing) stage_ = Stage::Looking;
    else if (level_ == NK_EXPERT) return NK_FOUND;
    else begin_level(level_ + 1);
    return NK_PAUSED;
  }

  void begin_level(int level) {
    level_ = level;
    stage_ = Stage::Looking;
    changed_.assign(puzzle_.line_count(), true);
  }

  void cross_the_obvious(int line) {
    changed_[line] = false;
    if (!board_.open_cells(line)) return;
    const Line& clue = puzzle_.lines[line];
    work_.charge(uint64_t(clue.size) * (4 * puzzle_.colors + clue.blocks.size()));
    const ObviousCrosses crosses(puzzle_, board_, line);
    for (int position = 0; position < clue.size; position++) {
      if (!crosses.has(position)) continue;
      for (int color = 1; color < puzzle_.colors; color++)
        board_.remove(board_.option(line, position, color));
      obvious_.push_back(puzzle_.cell(line, position));
      changed_[line] = true;
      changed_[puzzle_.crossing(line, position)] = true;
    }
  }

  const Word* settle(int line) {
    work_.charge(LineLogic::cost(puzzle_.lines[line], puzzle_.colors));
    return logic_.settle(level_, puzzle_.lines[line], board_.masks(line), puzzle_.colors);
  }

  // Leaves the line as changed only if it has a move.
  int look_at(int line) {
    const Word* kept = settle(line);
    if (!kept) return fail();
    std::vector<int> losing;
    board_.for_each_lost(line, board_.masks(line), kept,
                         [&](int position, int) { losing.push_back(position); });
    changed_[line] = !losing.empty();
    work_.charge(10 * puzzle_.colors * losing.size());
    std::ranges::sort(losing);
    losing.erase(std::unique(losing.begin(), losing.end()), losing.end());

    Numbers cells;
    int marked = 0;
    for (int position : losing) {
      Word left = 0;
      for (int color = 0; color < puzzle_.colors; color++)
        left |= Word(has_bit(kept + color * board_.words(line), position)) << color;
      if (!std::has_single_bit(left)) continue;
      const int color = std::countr_zero(left);
      cells.insert(cells.end(), {puzzle_.cell(line, position), color});
      marked += color != blank || !painting_;
    }
    if (marked <= most_marked_) return NK_PAUSED;
    most_marked_ = marked;
    best_line_ = line;
    best_cells_ = std::move(cells);
    return NK_PAUSED;
  }

  int narrow(int line) {
    const Word* kept = settle(line);
    if (!kept) return fail();
    board_.narrow(line, kept, [&](int crossing) { changed_[crossing] = true; });
    turns_.insert(turns_.end(), {turn_, level_, line});
    return NK_PAUSED;
  }

  int fail() {
    best_line_ = -1;
    best_cells_.clear();
    return NK_EXHAUSTED;
  }
};

}  // namespace nonokit
