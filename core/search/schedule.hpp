// When to dive and how, and when to restart and forget. The numbers are in settings.hpp.
#pragma once

#include <algorithm>
#include <cstdint>

#include "search/settings.hpp"

namespace nonokit {

// What nk_set chooses.
struct Choices {
  uint32_t seed = 0;
  int racer = 0, max_sweeps = -1, megabytes = 1024;
  bool hasty = false;
};

class Schedule {
 public:
  Schedule(const Puzzle& puzzle, const Choices& choices, size_t open_cells)
      : has_dives_(!puzzle.hexagon),
        speckled_(is_speckled(puzzle)),
        open_cells_(open_cells),
        strategy_(speckled_ ? settings::speckled : settings::picture),
        bold_dive_(choices.hasty ? settings::hasty_dive : settings::bold_dive),
        second_(choices.racer % 2),
        dives_(choices.racer),
        dive_at_(second_ ? 0 : strategy_.first_dive_after),
        starts_at_(has_dives_ ? INT64_MAX : settings::starts_without_dives) {}

  void note_conflict(int glue, bool diving) {
    since_forgetting_++;
    if (diving) return;
    conflicts_++;
    usual_glue_ +=
        (glue - usual_glue_) / double(std::min<int64_t>(conflicts_, settings::glue_memory));
  }

  void note_solution() {
    proving_ = true;
    unwind_ = false;
    owed_ = 0;
    dive_at_ = conflicts_ + settings::dive_after_solution;
    starts_at_ = conflicts_ + settings::starts_after_solution;
  }

  // Work spent on a dive is owed, in some proportion, to guessing by activity.
  void note_work(uint64_t ticks, bool diving) {
    owed_ += (diving ? percent_owed() : -100) * int64_t(ticks);
  }

  bool dive_due() const { return has_dives_ && conflicts_ >= dive_at_ && owed_ <= 0; }

  DiveStyle next_dive() {
    owed_ = 0;
    const int64_t number = dives_++;
    unwind_ = speckled_;
    if (speckled_) return speckled_dive(number);
    if (learning_pays()) return settings::gentle_dive;
    if (number == 0) return settings::steady_dive;
    return number % 2 ? settings::calm_dive : settings::warm_dive;
  }

  // On a picture, a failed dive's guesses are mostly right, and the search goes on under them. On a
  // speckled grid they are not. Otherwise dives restart often enough, until a proof makes them
  // rare.
  bool restart_due() const {
    return unwind_ ||
           (has_starts_ ? conflicts_ - restarted_ >= settings::restart_every : starts_due());
  }
  void note_restart() {
    unwind_ = false;
    restarted_ = conflicts_;
  }

  bool forgetting_due() const { return since_forgetting_ >= forget_after_; }
  int tight_glue() const {
    return has_starts_ ? settings::tight_glue_with_starts : settings::tight_glue;
  }
  void note_forgetting() {
    since_forgetting_ = 0;
    forget_after_ =
        std::min(forget_after_ + settings::forgetting_growth, settings::rarest_forgetting);
  }

  // While weighing looks like succeeding, it gets half of the work, or all of a second racer's.
  int promising_one_in() const { return second_ ? 1 : 2; }

  bool starts_due() const { return !has_starts_ && conflicts_ >= starts_at_; }
  void note_starts() { has_starts_ = true; }

 private:
  const bool has_dives_, speckled_;
  const size_t open_cells_;
  const settings::Strategy& strategy_;
  const DiveStyle& bold_dive_;
  const bool second_;  // of each two racers
  bool proving_ = false, has_starts_ = false, unwind_ = false;
  int64_t dives_, conflicts_ = 0;  // conflicts outside dives, by which the next three are timed
  int64_t dive_at_, restarted_ = 0, starts_at_;
  int since_forgetting_ = 0, forget_after_ = settings::first_forgetting;
  double usual_glue_ = 0;
  int64_t owed_ = 0;  // in whole numbers, so that no rounding depends on how work is sliced

  bool early() const { return dives_ < strategy_.early_dives; }

  DiveStyle speckled_dive(int64_t number) const {
    using settings::bold_cells;
    if (open_cells_ >= settings::large_cells && number % settings::wary_every == 0)
      return settings::wary_dive;
    const size_t cells =
        std::clamp(open_cells_, bold_cells, settings::slowest_freezing * bold_cells);
    DiveStyle style = bold_dive_;
    style.rounds = int(style.rounds * cells / bold_cells);
    style.tries = int(style.tries * bold_cells / cells);
    return style;
  }

  int percent_owed() const {
    if (proving_)
      return has_starts_ ? settings::proving_share_with_starts : settings::proving_share;
    return learning_pays() ? strategy_.share_in_turn
           : early()       ? strategy_.early_share
                           : strategy_.share;
  }

  // Dives keep failing, and the clauses are good ones: let them build up undisturbed. That may be
  // the wrong bet, so it is made only in turns.
  bool learning_pays() const {
    return dives_ % strategy_.cycle >= strategy_.turn_from &&
           usual_glue_ < (early() ? strategy_.early_glue_limit : strategy_.glue_limit);
  }

  static bool is_speckled(const Puzzle& puzzle) {
    double blocks = 0, filled = 0;
    for (const Line& line : puzzle.lines)
      for (const Block& block : line.blocks) blocks++, filled += block.length;
    return filled < settings::speckled_block_length * blocks &&
           puzzle.cells() < settings::speckled_cells_for_a_block * blocks;
  }
};

}  // namespace nonokit
