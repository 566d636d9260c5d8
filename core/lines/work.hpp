// Work is counted, not timed, so that a limited run can be repeated exactly.
#pragma once

#include <cstdint>

namespace nonokit {

// Each part of the core charges for what it does, in ticks of very roughly a nanosecond, and
// looks at `paused` between steps that are short even on the largest grid.
struct Work {
  static constexpr uint64_t ticks_per_unit = 1024;
  uint64_t ticks = 0, limit = 0;

  void charge(uint64_t cost) { ticks += cost; }
  bool paused() const { return ticks >= limit; }
  uint64_t units() const { return ticks / ticks_per_unit; }
  // Rounded up, so that work which is not paused always has some.
  uint64_t units_left() const { return paused() ? 0 : (limit - ticks - 1) / ticks_per_unit + 1; }
  void allow(uint64_t more_units) { limit = (units() + more_units) * ticks_per_unit; }
};

}  // namespace nonokit
