// Random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>

namespace nonokit {

// Knuth's 64-bit linear congruential generator. Only its high bits are used.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed * 0x9e3779b97f4a7c15) {}

  uint32_t bits() {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return uint32_t(state_ >> 32);
  }

 private:
  uint64_t state_;
};

}  // namespace nonokit
