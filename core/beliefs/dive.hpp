// A dive: let the beliefs settle, guess the surest cells, refresh the beliefs, and repeat, learning
// from any conflict.
#pragma once

#include <algorithm>
#include <vector>

#include "beliefs/beliefs.hpp"

namespace nonokit {

struct DiveStyle {
  int rounds;  // of belief propagation before the first guess, as reinforcement and noise rise from
               // 0
  RoundSettings round_settings;  // of the last of them
  int tries;      // how often to go through those rounds again while they end in dispute
  float batch;    // the share of the open cells that a batch of guesses decides
  float sure;     // guesses with less doubt are made together, if no lines are in dispute
  int conflicts;  // how many end the dive
  bool afresh;    // whether to forget the beliefs that the last dive ended with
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

  // Does one short step, which may make guesses. The trail must be settled and not complete.
  template <class MakeGuess> void step(const Trail& trail, Random& random, MakeGuess guess) {
    if (stage_ == Stage::Preparing) {
      if (!beliefs_.prepare()) return;
      beliefs_.reset(style_.afresh, random);
      round_ = 0;
      think(trail, style_.rounds);
    } else if (stage_ == Stage::Guessing) {
      while (!guesses_.empty() && trail.literals.size() < batch_ends_) {
        Literal literal = guesses_.back().literal;
        guesses_.pop_back();
        if (trail.is_open(literal)) return guess(literal);
      }
      think(trail, later_rounds);
    } else if (round_ < last_round_) {
      round_ += beliefs_.step(round_settings());
    } else if (round_ == style_.rounds && beliefs_.dispute() > worst_dispute &&
               style_.tries-- > 0) {
      round_ = 0;
    } else {
      beliefs_.guess(guesses_);
      if (guesses_.empty()) stop();
      else begin_batch(trail, guess);
    }
  }

 private:
  enum class Stage { Over, Preparing, Thinking, Guessing };
  static constexpr size_t least_batch = 8;
  // Between batches: how many rounds, and their share of the reinforcement and the noise.
  static constexpr int later_rounds = 2;
  static constexpr float later_part = .35f;
  // In bits. Beyond this, guessing mostly ends in conflict, and costs more than a try.
  static constexpr float worst_dispute = 6;

  Beliefs beliefs_;
  Work& work_;
  DiveStyle style_{};
  Stage stage_ = Stage::Over;
  int round_ = 0, last_round_ = 0;
  std::vector<Beliefs::Guess> guesses_;  // the surest last
  size_t batch_ends_ = 0;                // as a length of the trail

  void think(const Trail& trail, int rounds) {
    beliefs_.refresh(trail);
    last_round_ = round_ + rounds;
    stage_ = Stage::Thinking;
  }

  RoundSettings round_settings() const {
    const float part =
        round_ < style_.rounds ? float(round_ + 1) / float(style_.rounds) : later_part;
    RoundSettings now = style_.round_settings;
    now.reinforcement *= part;
    now.noise *= part;
    return now;
  }

  template <class MakeGuess> void begin_batch(const Trail& trail, MakeGuess guess) {
    work_.charge(10 * guesses_.size());
    size_t count = size_t(float(guesses_.size()) * style_.batch) + least_batch;
    // Following each of these in turn would cost half as much as freezing did.
    const float sure = beliefs_.dispute() > worst_dispute ? 0 : style_.sure;
    std::erase_if(guesses_, [&](Beliefs::Guess one) {
      if (one.doubt < sure && trail.is_open(one.literal)) guess(one.literal);
      return one.doubt < sure;
    });
    count = std::min(guesses_.size(), count);
    auto rank = [](Beliefs::Guess one) {
      return uint64_t(std::bit_cast<uint32_t>(one.doubt)) << 32 | uint32_t(one.literal);
    };
    std::ranges::nth_element(guesses_, guesses_.begin() + count, {}, rank);
    guesses_.resize(count);
    std::ranges::sort(guesses_, std::greater(), rank);
    batch_ends_ = trail.literals.size() + count;
    stage_ = Stage::Guessing;
  }
};

}  // namespace nonokit
