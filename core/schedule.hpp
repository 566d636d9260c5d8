// When to dive, restart and forget. All of it is counted in conflicts.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dive.hpp"

namespace nonokit {

class Schedule {
 public:
  explicit Schedule(int racer) : dives_(racer) {}

  void note_conflict(int glue, bool diving) {
    since_forgetting_++;
    if (diving) return;
    conflicts_++;
    recent_glue_ += (glue - recent_glue_) / 32;
    usual_glue_ += (glue - usual_glue_) / double(std::min<int64_t>(conflicts_, 4096));
  }

  // A second solution usually lies beside the first, where the saved colours already point.
  void note_solution() { dive_at_ = conflicts_ + 100; }

  bool dive_due() const { return conflicts_ >= dive_at_; }
  DiveStyle next_dive() {
    dive_at_ = conflicts_ + spell_;
    spell_ = std::min(1000, spell_ * 11 / 10 + 1);
    DiveStyle style{10, 2, .1, 40, dives_ ? .17 : 0, .5};
    dives_++;
    return style;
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
  int spell_ = 150, since_forgetting_ = 0, forget_after_ = 2000;
  double recent_glue_ = 0, usual_glue_ = 0;
};

}  // namespace nonokit
