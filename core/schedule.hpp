// When to dive, restart and forget. All of it is counted in conflicts.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dive.hpp"

namespace nonokit {

class Schedule {
 public:
  Schedule(int racer, bool seeded) : dives_(racer), seeded_(seeded) {}

  void note_conflict(int glue, bool diving) {
    since_forgetting_++;
    if (diving) return;
    conflicts_++;
    recent_glue_ += (glue - recent_glue_) / 32;
    usual_glue_ += (glue - usual_glue_) / double(std::min<int64_t>(conflicts_, 4096));
  }

  // A second solution usually lies beside the first, where the saved colours already point.
  void note_solution() {
    dive_at_ = conflicts_ + 100;
    starts_at_ = conflicts_ + 1000;
    spell_ = 300;
    proving_ = true;
  }

  bool starts_due() const { return !has_starts_ && conflicts_ >= starts_at_; }
  void note_starts() { has_starts_ = true; }

  bool dive_due() const { return conflicts_ >= dive_at_; }
  DiveStyle next_dive() {
    dive_at_ = conflicts_ + spell_;
    spell_ = proving_ ? std::min(20000, spell_ * 3 / 2) : std::min(200, spell_ * 11 / 10 + 1);
    DiveStyle bold{27, 2, .09f, 11, .8f, .06f, false};
    DiveStyle calm{30, 2, .1f, 80, .1f, .5f, true};
    DiveStyle first{10, 2, .12f, 15, seeded_ ? .02f : 0.f, .25f, true};
    int n = dives_++;
    return n == 0 ? first : n % 4 == 2 % 4 ? calm : bold;
  }

  // Clauses of more glue than usual are a sign that the open guesses are poor ones.
  bool restart_due() const {
    return conflicts_ - restarted_ >= 50 && recent_glue_ > 1.1 * usual_glue_;
  }
  void note_restart() { restarted_ = conflicts_; }

  bool forgetting_due() const { return since_forgetting_ >= forget_after_; }
  void note_forgetting() {
    since_forgetting_ = 0;
    forget_after_ = std::min(forget_after_ + 100, 30'000);
  }

 private:
  int64_t conflicts_ = 0;  // outside dives
  int64_t dive_at_ = 0, restarted_ = 0, dives_;
  bool seeded_;
  int spell_ = 5, since_forgetting_ = 0, forget_after_ = 1200;
  int64_t starts_at_ = INT64_MAX;
  bool has_starts_ = false, proving_ = false;
  double recent_glue_ = 0, usual_glue_ = 0;
};

}  // namespace nonokit
