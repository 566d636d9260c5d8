// A dive: guess the surest few cells, refresh the beliefs, and repeat, learning from any conflict.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "beliefs/beliefs.hpp"

namespace nonokit {

struct DiveStyle {
  int opening_rounds;  // of belief propagation, before the first guess
  int later_rounds;    // between batches of guesses
  float batch;         // the share of the open cells that a batch decides
  int conflicts;       // how many end the dive
  float noise, damping;
  bool afresh;  // whether to forget the beliefs that the last dive ended with
};

class Dive {
 public:
  Dive(const Puzzle& puzzle, const Board& start, const Variables& variables, Work& work)
      : beliefs_(puzzle, start, variables, work), work_(work) {}

  bool active() const { return stage_ != Stage::Over; }
  void stop() { stage_ = Stage::Over; }

  void begin(DiveStyle style) {
    style_ = style;
    stage_ = Stage::Preparing;
  }

  // Hears of a conflict, which spoils the rest of the batch.
  void setback() {
    if (stage_ != Stage::Guessing) return;
    guesses_.clear();
    beliefs_.reopen();
    if (--style_.conflicts == 0) stop();
  }

  // Does one short step, which may give a guess. The trail must be settled and not complete.
  std::optional<Literal> step(const Trail& trail, Random& random) {
    if (stage_ == Stage::Preparing) {
      if (!beliefs_.prepare()) return std::nullopt;
      beliefs_.reset(style_.afresh, style_.noise, random);
      think(trail, style_.opening_rounds);
    } else if (stage_ == Stage::Guessing) {
      while (!guesses_.empty() && trail.literals.size() < batch_ends_) {
        Literal literal = guesses_.back().literal;
        guesses_.pop_back();
        if (trail.is_open(literal)) return literal;
      }
      think(trail, style_.later_rounds);
    } else if (beliefs_.busy()) {
      beliefs_.step(style_.damping);
    } else {
      beliefs_.guess(trail, guesses_);
      if (guesses_.empty()) stop();
      else choose_batch(trail);
    }
    return std::nullopt;
  }

 private:
  enum class Stage { Over, Preparing, Thinking, Guessing };
  static constexpr size_t least_batch = 8;

  Beliefs beliefs_;
  Work& work_;
  DiveStyle style_{};
  Stage stage_ = Stage::Over;
  std::vector<Beliefs::Guess> guesses_;  // the surest last
  size_t batch_ends_ = 0;                // as a length of the trail

  void think(const Trail& trail, int rounds) {
    beliefs_.refresh(trail, rounds);
    stage_ = Stage::Thinking;
  }

  void choose_batch(const Trail& trail) {
    size_t count = size_t(float(guesses_.size()) * style_.batch) + least_batch;
    count = std::min(guesses_.size(), count);
    auto rank = [](Beliefs::Guess guess) {
      return uint64_t(std::bit_cast<uint32_t>(guess.doubt)) << 32 | uint32_t(guess.literal);
    };
    work_.charge(10 * guesses_.size());
    std::ranges::nth_element(guesses_, guesses_.begin() + (count - 1), {}, rank);
    guesses_.resize(count);
    std::ranges::sort(guesses_, std::greater(), rank);
    batch_ends_ = trail.literals.size() + count;
    stage_ = Stage::Guessing;
  }
};

}  // namespace nonokit
