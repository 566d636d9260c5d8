// Sets of places along a line, and how to move all of them at once.
#pragma once

#include <algorithm>

#include "lines/bits.hpp"

namespace nonokit {

// Calls `step` with shifts that add up to length - 1, each at most doubling the ground covered.
// On one word the first three are taken regardless: a shift by 0 is cheaper than a wrong guess.
template <class Bits, class Step>
[[gnu::always_inline]] inline void in_doubling_steps(int length, Step step) {
  int done = 1;
  auto next = [&] {
    int shift = std::min(done, length - done);
    // On two words no shift reaches 64, and the compiler makes much shorter work if it knows.
    step(sizeof(Bits) == 2 * sizeof(Word) ? shift & 63 : shift);
    done += shift;
  };
  if constexpr (sizeof(Bits) <= sizeof(Word)) next(), next(), next();
  while (done < length) next();
}

// The places where `length` cells in a row all lie in `room`.
template <class Bits> [[gnu::always_inline]] inline Bits starts(Bits room, int length) {
  in_doubling_steps<Bits>(length, [&](int shift) { room &= room >> shift; });
  return room;
}

// The cells that blocks of `length` cover, starting at each of `places`.
template <class Bits> [[gnu::always_inline]] inline Bits cover(Bits places, int length) {
  in_doubling_steps<Bits>(length, [&](int shift) { places |= places << shift; });
  return places;
}

// The places reached from `places` by stepping right over `blanks`. The carry of one addition
// walks them all at once.
template <class Bits> Bits slide_right(Bits places, Bits blanks) {
  return (((places & blanks) + blanks) ^ blanks) | places;
}

// The same to the left. No carry runs that way, so it jumps 1, 2, 4, ... blanks at a time.
template <class Bits> class SlideLeft {
 public:
  explicit SlideLeft(Bits blanks) {
    runs_[0] = blanks;
    for (int i = 1; i < jumps; i++) runs_[i] = runs_[i - 1] & runs_[i - 1] >> (1 << (i - 1));
  }
  Bits operator()(Bits places) const {
    for (int i = 0; i < jumps; i++) {
      Bits more = runs_[i] & places >> (1 << i);
      if (sizeof(Bits) > sizeof(Word) && !more) break;
      places |= more;
    }
    return places;
  }

 private:
  static constexpr int jumps = std::countr_zero(8 * sizeof(Bits));
  Bits runs_[jumps];
};

}  // namespace nonokit
