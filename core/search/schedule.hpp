// When to dive and how, and when to restart and forget. The numbers are in settings.hpp.
#pragma once

#include <algorithm>
#include <cstdint>

#include "search/settings.hpp"

namespace nonokit {

class Schedule {
 public:
  Schedule(const Puzzle& puzzle, int racer, bool seeded)
      : speckled_(is_speckled(puzzle)),
        seeded_(seeded),
        temper_(speckled_ ? settings::speckled : settings::picture),
        dives_(racer),
        dive_at_(racer % 2 ? 0 : temper_.first_dive_after) {}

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

  bool dive_due() const { return conflicts_ >= dive_at_ && owed_ <= 0; }

  DiveStyle next_dive() {
    owed_ = 0;
    const bool first = dives_++ == 0;
    unwind_ = speckled_;
    if (!speckled_ && learning_pays()) return settings::gentle_dive;
    if (!first) return dives_ % temper_.calm_every == 0 ? settings::calm_dive : settings::bold_dive;
    DiveStyle style = temper_.first_dive;
    if (seeded_) style.noise = settings::seeded_noise;
    return style;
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

  bool starts_due() const { return !has_starts_ && conflicts_ >= starts_at_; }
  void note_starts() { has_starts_ = true; }

 private:
  const bool speckled_, seeded_;
  const settings::Temper& temper_;
  bool proving_ = false, has_starts_ = false, unwind_ = false;
  int64_t dives_, conflicts_ = 0;  // conflicts outside dives, by which the next three are timed
  int64_t dive_at_, restarted_ = 0, starts_at_ = INT64_MAX;
  int since_forgetting_ = 0, forget_after_ = settings::first_forgetting;
  double usual_glue_ = 0;
  int64_t owed_ = 0;  // in whole numbers, so that no rounding depends on how work is sliced

  bool early() const { return dives_ < settings::early_dives; }

  int percent_owed() const {
    if (proving_)
      return has_starts_ ? settings::proving_share_with_starts : settings::proving_share;
    return learning_pays() ? temper_.share_in_turn : early() ? temper_.early_share : temper_.share;
  }

  // Dives keep failing, and the clauses are good ones: let them build up undisturbed. That may be
  // the wrong bet, so it is made only in turns.
  bool learning_pays() const {
    return dives_ % temper_.cycle >= temper_.turn_from &&
           usual_glue_ < (early() ? temper_.early_glue_limit : temper_.glue_limit);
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
