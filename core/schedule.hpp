// When to dive and how, and when to restart and forget.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dive.hpp"

namespace nonokit {

class Schedule {
 public:
  Schedule(const Puzzle& puzzle, int racer, bool seeded)
      : speckled_(is_speckled(puzzle)), seeded_(seeded), dives_(racer) {
    // A picture's gaps often close after a few conflicts, before beliefs would even be set up.
    if (!speckled_ && racer % 2 == 0) dive_at_ = 40;
  }

  void note_conflict(int glue, bool diving) {
    since_forgetting_++;
    if (diving) return;
    conflicts_++;
    usual_glue_ += (glue - usual_glue_) / double(std::min<int64_t>(conflicts_, 4096));
  }

  // A second solution usually lies beside the first, where the saved colours already point.
  void note_solution() {
    proving_ = true;
    unwind_ = false;
    owed_ = 0;
    dive_at_ = conflicts_ + 200;
    starts_at_ = conflicts_ + 300;
  }

  // Work spent on a dive is owed, in some proportion, to guessing by activity.
  void note_work(uint64_t ticks, bool diving) {
    owed_ += (diving ? percent_owed() : -100) * int64_t(ticks);
  }

  bool dive_due() const { return conflicts_ >= dive_at_ && owed_ <= 0; }

  // No one style wins. Bold dives shake the last beliefs hard and give up soon, which suits
  // speckled grids. Calm ones let the beliefs settle, which suits pictures.
  DiveStyle next_dive() {
    owed_ = 0;
    const int64_t number = dives_++;
    unwind_ = speckled_;
    if (!speckled_ && learning_pays()) return gentle;
    if (number > 0) return (number + 1) % (speckled_ ? 40 : 2) == 0 ? calm : bold;
    DiveStyle first = speckled_ ? hasty : steady;
    if (seeded_) first.noise = .02f;
    return first;
  }

  // On a picture, a failed dive's guesses are mostly right, and the search goes on under them. On a
  // speckled grid they are not. Otherwise dives restart often enough, until a proof makes them
  // rare.
  bool restart_due() const {
    return unwind_ || (has_starts_ ? conflicts_ - restarted_ >= 100 : starts_due());
  }
  void note_restart() {
    unwind_ = false;
    restarted_ = conflicts_;
  }

  bool forgetting_due() const { return since_forgetting_ >= forget_after_; }
  int tight_glue() const { return has_starts_ ? 6 : 3; }
  void note_forgetting() {
    since_forgetting_ = 0;
    forget_after_ = std::min(forget_after_ + 100, 30'000);
  }

  bool starts_due() const { return !has_starts_ && conflicts_ >= starts_at_; }
  void note_starts() { has_starts_ = true; }

 private:
  // Opening rounds, later rounds, batch, conflicts, noise, damping, afresh. Most puzzles yield to
  // the first dive, so its two styles are cheap.
  static constexpr DiveStyle hasty{8, 2, .2f, 8, 0, .1f, true};
  static constexpr DiveStyle steady{16, 2, .17f, 16, 0, .1f, true};
  static constexpr DiveStyle bold{27, 2, .09f, 11, .8f, .06f, false};
  static constexpr DiveStyle gentle{10, 2, .1f, 40, .17f, .5f, true};
  static constexpr DiveStyle calm{25, 2, .07f, 4, .07f, .12f, true};

  bool speckled_, seeded_, proving_ = false, has_starts_ = false, unwind_ = false;
  int64_t dives_, conflicts_ = 0;  // conflicts outside dives, by which the next three are timed
  int64_t dive_at_ = 0, restarted_ = 0, starts_at_ = INT64_MAX;
  int since_forgetting_ = 0, forget_after_ = 2000;
  double usual_glue_ = 0;
  int64_t owed_ = 0;  // in whole numbers, so that no rounding depends on how work is sliced

  int percent_owed() const {
    if (proving_) return has_starts_ ? 4000 : 500;
    if (speckled_) return learning_pays() ? 3000 : dives_ < 40 ? 5 : 40;
    return learning_pays() ? 1200 : 230;
  }

  // Dives keep failing, and the clauses are good ones: let them build up undisturbed. That may be
  // the wrong bet, so it is made only in turns.
  bool learning_pays() const {
    if (speckled_) return dives_ % 12 == 11 && usual_glue_ < (dives_ < 40 ? 20 : 45);
    return dives_ % 80 >= 40 && usual_glue_ < 30;
  }

  // Random grids have many short blocks, and little structure for clauses to capture. A line
  // drawing has short blocks too, but fewer.
  static bool is_speckled(const Puzzle& puzzle) {
    int64_t blocks = 0, cells = 0;
    for (const Line& line : puzzle.lines)
      for (const Block& block : line.blocks) blocks++, cells += block.length;
    return 4 * cells < 9 * blocks && 3 * blocks > puzzle.cells();
  }
};

}  // namespace nonokit
