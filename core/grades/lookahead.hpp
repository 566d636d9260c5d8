// Lookahead: assume one cell, follow line logic to a contradiction, and take the opposite.
//
// Passes over the grid go on until one finds nothing. An assumption that leads to no contradiction
// clears everything that follows from it, which spares most of the trials in a pass.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "grades/rounds.hpp"

namespace nonokit {

class Lookahead {
 public:
  struct Refutation {
    int rounds, moves;  // that line logic took to reach the contradiction
    Option option;
  };

  std::vector<Refutation> quickest;  // what a survey found, quickest first

  // A survey takes no opposites: it makes one pass, and notes which assumptions fail soonest.
  Lookahead(const Puzzle& puzzle, const Board& board, bool survey)
      : puzzle_(puzzle),
        survey_(survey),
        rounds_(puzzle, false),
        trial_(board),
        cleared_(size_t(puzzle.height) * puzzle.colors * mask_words(puzzle.width)) {}

  // Line logic must have nothing to add to the board.
  Rounds::Outcome run(Board& board, Work& work) {
    using enum Rounds::Outcome;
    while (!work.paused()) {
      if (stage_ == Stage::Choosing) {
        if (!choose(board, work)) return Settled;
        continue;
      }
      const bool trying = stage_ == Stage::Trying;
      const Rounds::Outcome outcome = rounds_.run(trying ? trial_ : board, work);
      if (outcome == Paused || (outcome == Failed && !trying)) return outcome;
      stage_ = Stage::Choosing;
      if (outcome == Failed) refute(board);
      else if (trying) clear_consequences();
    }
    return Paused;
  }

 private:
  enum class Stage { Choosing, Trying, Following };

  const Puzzle& puzzle_;
  const bool survey_;
  Rounds rounds_;
  Board trial_;
  std::vector<Word> cleared_;  // laid out as the rows' masks are
  Stage stage_ = Stage::Choosing;
  int cell_ = 0;
  Word tried_ = 0;  // the colours of that cell
  Option assumed_{};
  bool progress_ = false;

  Word* cleared(int row, int color) {
    return &cleared_[(row * puzzle_.colors + color) * mask_words(puzzle_.width)];
  }

  // Moves on by one colour or one cell, and starts a trial if one is due. False when all is done.
  bool choose(const Board& board, Work& work) {
    if (cell_ == puzzle_.cells()) {
      if (!std::exchange(progress_, false)) return false;
      std::fill(cleared_.begin(), cleared_.end(), 0);
      cell_ = 0;
    }
    const int row = cell_ / puzzle_.width, column = cell_ % puzzle_.width;
    const Word options = board.options(row, column);
    work.charge(5 * puzzle_.colors);
    if (std::has_single_bit(options) || !(options & ~tried_)) {
      cell_++;
      tried_ = 0;
      return true;
    }
    const int color = std::countr_zero(options & ~tried_);
    tried_ |= Word(1) << color;
    if (has_bit(cleared(row, color), column)) return true;

    assumed_ = board.option(row, column, color);
    trial_ = board;
    for_each_bit(options ^ Word(1) << color,
                 [&](int other) { trial_.remove(board.option(row, column, other)); });
    work.charge(Board::bytes(puzzle_) / 4);
    follow(Stage::Trying);
    return true;
  }

  void follow(Stage stage) {
    rounds_.clear();
    rounds_.wake(assumed_);
    stage_ = stage;
  }

  void refute(Board& board) {
    if (!survey_) {
      board.remove(assumed_);
      progress_ = true;
      return follow(Stage::Following);
    }
    const Refutation found{rounds_.count, rounds_.moves, assumed_};
    auto sooner = [](const Refutation& a, const Refutation& b) {
      return std::tie(a.rounds, a.moves) < std::tie(b.rounds, b.moves);
    };
    quickest.insert(std::upper_bound(quickest.begin(), quickest.end(), found, sooner), found);
    if (quickest.size() > NK_MAX_REFUTED) quickest.pop_back();
  }

  void clear_consequences() {
    const int words = mask_words(puzzle_.width);
    for (int row = 0; row < puzzle_.height; row++)
      for (int w = 0; w < words; w++) {
        const Word* masks = trial_.masks(row) + w;
        const Word open = trial_.choice(row, w).open;
        for (int color = 0; color < puzzle_.colors; color++)
          cleared(row, color)[w] |= masks[color * words] & ~open;
      }
  }
};

}  // namespace nonokit
