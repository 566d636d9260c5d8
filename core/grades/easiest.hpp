// Line logic that always takes the easiest moves there are, and counts what they ask of a person.
//
// A round finds the lowest level at which any line has a move, and makes all of that level's moves
// together. One at a time would need an order, which would differ in a mirror image.
#pragma once

#include <array>
#include <vector>

#include "grades/rounds.hpp"

namespace nonokit {

class Easiest {
 public:
  // Sums over one level's rounds. Lines with a withheld clue never count.
  struct Tally {
    int64_t steps = 0;   // the lines that moved
    int64_t blocks = 0;  // in their clues
    int64_t open = 0;    // their undecided cells, before they moved
    int64_t idle = 0;    // the unfinished lines that had no move
    int64_t rounds = 0;
    int64_t stretches = 0;  // the runs of undecided cells in the lines that moved
    int64_t strokes = 0;    // the runs of one colour that they painted
  };

  std::array<Tally, NK_EXPERT + 1> tallies;

  Easiest(const Puzzle& puzzle, const Board& board)
      : puzzle_(puzzle), untried_(puzzle.line_count(), NK_EASY), open_(puzzle.line_count(), 0) {
    for (int line = 0; line < puzzle.line_count(); line++) {
      if (!puzzle.lines[line].withheld) open_[line] = board.open_cells(line);
      if (open_[line]) unfinished_.push_back(line);
    }
  }

  // The lines that are left unfinished, as if each had moved once more.
  Tally left() const {
    Tally tally;
    count(unfinished_, tally);
    return tally;
  }

  // Calls after_round(level, lines) with the lines that moved in each round. A line that is
  // finished is not checked again, so this is for puzzles that have a solution.
  template <class Action>
  NK_INNER_LOOP Rounds::Outcome run(Board& board, Work& work, Action after_round) {
    using enum Rounds::Outcome;
    while (level_ <= NK_EXPERT) {
      for (; at_ < unfinished_.size(); at_++) {
        if (untried_[unfinished_[at_]] != level_) continue;
        if (work.paused()) return Paused;
        if (!look_at(unfinished_[at_], board, work)) return Failed;
      }
      for (; moved_ < moving_.size(); moved_++) {
        if (work.paused()) return Paused;
        move(moving_[moved_], board, work);
      }
      work.charge(2 * std::exchange(at_, 0));
      if (moving_.empty()) {
        level_++;
        continue;
      }
      after_round(level_, moving_);
      end_round(board);
    }
    return Settled;
  }

 private:
  const Puzzle& puzzle_;
  LevelLogic logic_;
  std::vector<int> untried_;  // for each line, the lowest level at which it may have a move
  std::vector<int> open_;     // and its undecided cells, when it was last counted
  std::vector<int> unfinished_, moving_;
  std::vector<Word> kept_;  // the masks that the moving lines keep, one line after another
  size_t at_ = 0, moved_ = 0, kept_at_ = 0;  // how far this round is in each of those three
  int level_ = NK_EASY;

  int mask_count(int line) const { return puzzle_.colors * mask_words(puzzle_.lines[line].size); }

  bool look_at(int line, const Board& board, Work& work) {
    work.charge(LineLogic::cost(puzzle_.lines[line], puzzle_.colors));
    const Word* masks = board.masks(line);
    const Word* kept = logic_.settle(level_, puzzle_.lines[line], masks, puzzle_.colors);
    if (!kept) return false;
    Word lost = 0;
    for (int i = 0; i < mask_count(line); i++) lost |= masks[i] & ~kept[i];
    if (!lost) {
      untried_[line]++;
    } else {
      moving_.push_back(line);
      kept_.insert(kept_.end(), kept, kept + mask_count(line));
      count_runs(board.words(line), masks, kept, tallies[level_]);
    }
    return true;
  }

  void count_runs(int words, const Word* masks, const Word* kept, Tally& tally) const {
    auto open = [&](const Word* of, int w) {
      return Board::choice(of + w, words, puzzle_.colors).open;
    };
    std::array<Word, NK_MAX_SIDE / 64 + 1> decided;
    tally.stretches += runs_of(words, [&](int w) {
      const Word before = open(masks, w);
      decided[w] = before & ~open(kept, w);
      return before;
    });
    for (int color = 1; color < puzzle_.colors; color++)
      tally.strokes += runs_of(words, [&](int w) { return decided[w] & kept[color * words + w]; });
  }

  // How many runs of set bits a mask has, given a function that yields each of its words.
  template <class Mask> static int runs_of(int words, Mask word_at) {
    int runs = 0;
    Word carried = 0;
    for (int w = 0; w < words; w++) {
      const Word word = word_at(w);
      runs += count_bits(word & ~(word << 1 | carried));
      carried = word >> 63;
    }
    return runs;
  }

  void count(const std::vector<int>& lines, Tally& tally) const {
    tally.steps += lines.size();
    tally.idle += unfinished_.size() - lines.size();
    for (int line : lines) {
      tally.blocks += puzzle_.lines[line].blocks.size();
      tally.open += open_[line];
    }
  }

  void move(int line, Board& board, Work& work) {
    work.charge(puzzle_.lines[line].size * puzzle_.colors);
    board.narrow(line, &kept_[kept_at_], [&](int crossing) { untried_[crossing] = NK_EASY; });
    kept_at_ += mask_count(line);
    untried_[line] = NK_EASY;
  }

  void end_round(const Board& board) {
    count(moving_, tallies[level_]);
    tallies[level_].rounds++;
    std::erase_if(unfinished_, [&](int line) {
      if (untried_[line] == NK_EASY) open_[line] = board.open_cells(line);
      return !open_[line];
    });
    moving_.clear();
    kept_.clear();
    moved_ = kept_at_ = 0;
    level_ = NK_EASY;
  }
};

}  // namespace nonokit
