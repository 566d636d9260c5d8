// The next move for a player: of the lines at the lowest level that marks a cell, the one whose
// move is easiest to follow.
//
// A player cannot write down that a cell is not red. So while no line marks a cell, the rows and
// the other lines take turns to rule colours out, by the lowest level's rules that still do. Each
// turn adds to the reasons that a hint must give. So every level starts again from the player's own
// marks, and looks for a move after each turn.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "grades/levels.hpp"
#include "questions/difficulty.hpp"
#include "questions/obvious.hpp"
#include "questions/question.hpp"

namespace nonokit {

class NextMove : public Question {
 public:
  // `question` is one of the three kinds of move in nonokit.h.
  NextMove(const Puzzle& puzzle, const std::optional<Planes>& marks, int question)
      : puzzle_(puzzle),
        marks_(puzzle, marks),
        board_(marks_),
        painting_(question == NK_NEXT_PAINTING),
        painted_(is_painted()),
        unseen_(puzzle.line_count(), true),
        losing_(puzzle.line_count(), false),
        changed_(puzzle.line_count(), true) {
    if (board_.has_impossible_cell()) status_ = NK_EXHAUSTED;
    else if (painted_) status_ = NK_FOUND;
    if (question != NK_NEXT_UNOBVIOUS) return;
    stage_ = Stage::Crossing;
    painting_ = !has_own_cross();
  }

  Numbers answer(int list) const override {
    switch (list) {
      case NK_MOVE: return {best_line_, level_, painting_, painted_ ? 0 : board_.open_cells()};
      case NK_MOVE_CELLS: return best_cells_;
      case NK_OBVIOUS: return obvious_;
      case NK_TURNS: return turns_;
      default: return {};
    }
  }

 private:
  enum class Stage { Crossing, Looking, Narrowing };

  const Puzzle& puzzle_;
  Board marks_;  // the player's marks, with the obvious crosses
  Board board_;  // the same, less the options that the turns have ruled out
  LevelLogic logic_;
  bool painting_;  // whether a cross is only a step on the way to a cell to paint
  bool painted_;
  std::vector<bool> unseen_;   // for each line, whether it has changed since it was looked at
  std::vector<bool> losing_;   // whether this level's rules then took an option from it
  std::vector<bool> changed_;  // and whether a turn, or the obvious crosses, may take one now
  Stage stage_ = Stage::Looking;
  int line_ = 0, turn_ = 0, level_ = NK_EASY, turn_level_ = NK_EASY;
  int next_direction_ = 0;
  int best_line_ = -1;
  std::optional<Difficulty> least_difficulty_;
  Numbers best_cells_, obvious_, turns_;

  // Whether every clue has all its cells, so that the player has finished, with or without crosses.
  bool is_painted() const {
    for (int line = 0; line < puzzle_.line_count(); line++) {
      if (!puzzle_.lines[line].withheld && !has_all_its_cells(line)) return false;
      for (int w = 0; w < board_.words(line); w++)
        if (board_.choice(line, w).open & ~board_.masks(line)[w]) return false;
    }
    return true;
  }

  bool has_all_its_cells(int line) const {
    const Line& clue = puzzle_.lines[line];
    if (clue.blots) return fits_with_the_rest_blank(line);
    std::vector<int64_t> missing(puzzle_.colors);
    for (const Block& block : clue.blocks) missing[block.color] += block.length;
    board_.for_each_decided(line, [&](int, int color) { missing[color] -= color != blank; });
    return std::ranges::none_of(missing, std::identity());
  }

  bool fits_with_the_rest_blank(int line) const {
    const int words = board_.words(line);
    std::vector<Word> masks(board_.masks(line), board_.masks(line) + puzzle_.colors * words);
    for (size_t i = words; i < masks.size(); i++) masks[i] &= ~masks[i % words];
    return LineLogic().settle(puzzle_.lines[line], masks.data(), puzzle_.colors);
  }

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
    if (puzzle_.lines[line].withheld) changed_[line] = false;
    else if (stage_ == Stage::Looking) return unseen_[line] ? look_at(line) : NK_PAUSED;
    else if (!changed_[line]) return NK_PAUSED;
    else if (stage_ == Stage::Crossing) cross_the_obvious(line);
    else if (puzzle_.direction(line) == next_direction_) return narrow(line);
    return NK_PAUSED;
  }

  int end_pass() {
    const bool any_changed = std::ranges::count(changed_, true) > 0;
    if (stage_ == Stage::Crossing) {
      if (any_changed) return NK_PAUSED;
      marks_ = board_;
      begin_level(NK_EASY);
    } else if (stage_ == Stage::Narrowing) {
      next_direction_ = (next_direction_ + 1) % puzzle_.directions();
      stage_ = Stage::Looking;
    } else if (best_line_ >= 0) {
      return NK_FOUND;
    } else if (any_changed) {
      stage_ = Stage::Narrowing;
      turn_++;
    } else if (turn_level_ < level_) {
      turn_level_++;
      changed_ = losing_;
    } else if (level_ < NK_EXPERT) {
      begin_level(level_ + 1);
    } else {
      return NK_FOUND;
    }
    return NK_PAUSED;
  }

  void begin_level(int level) {
    level_ = level;
    turn_level_ = NK_EASY;
    stage_ = Stage::Looking;
    board_ = marks_;
    work_.charge(Board::bytes(puzzle_) / sizeof(Word));
    turns_.clear();
    next_direction_ = 0;
    unseen_.assign(puzzle_.line_count(), true);
  }

  void charge_view(int line) {
    const Line& clue = puzzle_.lines[line];
    work_.charge(uint64_t(clue.size) * (4 * puzzle_.colors + clue.blocks.size()));
  }

  void cross_the_obvious(int line) {
    changed_[line] = false;
    if (!board_.open_cells(line)) return;
    charge_view(line);
    const ObviousCrosses crosses(puzzle_, board_, line);
    for (int position = 0; position < puzzle_.lines[line].size; position++) {
      if (!crosses.has(position)) continue;
      for (int color = 1; color < puzzle_.colors; color++)
        board_.remove(board_.option(line, position, color));
      obvious_.push_back(puzzle_.cell(line, position));
      changed_[line] = true;
      puzzle_.for_each_crossing(line, position, [&](int crossing) { changed_[crossing] = true; });
    }
  }

  const Word* settle(int line, int level) {
    work_.charge(LineLogic::cost(puzzle_.lines[line], puzzle_.colors));
    return logic_.settle(level, puzzle_.lines[line], board_.masks(line), puzzle_.colors);
  }

  // The cells of a line that lose an option, in order.
  std::vector<int> losing_cells(int line, const Word* kept) {
    std::vector<int> positions;
    board_.for_each_lost(line, board_.masks(line), kept,
                         [&](int position, int) { positions.push_back(position); });
    work_.charge(10 * puzzle_.colors * positions.size());
    std::ranges::sort(positions);
    positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
    return positions;
  }

  int look_at(int line) {
    unseen_[line] = false;
    const Word* kept = settle(line, level_);
    if (!kept) return fail();
    const std::vector<int> positions = losing_cells(line, kept);
    changed_[line] = losing_[line] = !positions.empty();
    Numbers cells;
    std::vector<Difficulty::Mark> wanted;
    for (int position : positions) {
      Word left = 0;
      for (int color = 0; color < puzzle_.colors; color++)
        left |= Word(has_bit(kept + color * board_.words(line), position)) << color;
      if (!std::has_single_bit(left)) continue;
      const int color = std::countr_zero(left);
      cells.insert(cells.end(), {puzzle_.cell(line, position), color});
      if (color != blank || !painting_) wanted.push_back({position, color});
    }
    if (wanted.empty()) return NK_PAUSED;
    charge_view(line);
    const Difficulty difficulty(LineView(puzzle_, board_, line), level_, wanted);
    if (least_difficulty_ && *least_difficulty_ <= difficulty) return NK_PAUSED;
    least_difficulty_ = difficulty;
    best_line_ = line;
    best_cells_ = std::move(cells);
    return NK_PAUSED;
  }

  int narrow(int line) {
    const Word* kept = settle(line, turn_level_);
    if (!kept) return fail();
    changed_[line] = false;
    board_.narrow(line, kept, [&](int crossing) { unseen_[line] = unseen_[crossing] = true; });
    if (unseen_[line]) turns_.insert(turns_.end(), {turn_, turn_level_, line});
    return NK_PAUSED;
  }

  int fail() {
    best_line_ = -1;
    best_cells_.clear();
    return NK_EXHAUSTED;
  }
};

}  // namespace nonokit
