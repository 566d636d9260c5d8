// Sixteen numbers, worked on in vectors of whatever width the processor has.
//
// Narrow vectors take their parts side by side, so that each hides the others' delays. Every lane
// is rounded alike at any width.
#pragma once

namespace nonokit {

constexpr int lanes = 16;
struct alignas(64) Lanes {
  float lane[lanes];
};

// The loop must unroll early, or the parts would live in memory and not in registers.
#define NK_EACH_PART _Pragma("GCC unroll 4") for (int i = 0; i < lanes / Width; i++)

// Lanes, as seen by code that is compiled for vectors of `Width` numbers.
template <int Width> struct [[gnu::may_alias]] Pack {
  typedef float Vector __attribute__((vector_size(4 * Width), may_alias));
  Vector part[lanes / Width];

  Pack() = default;
  [[gnu::always_inline]] Pack(float number) {
    Lanes each;
    for (float& lane : each.lane) lane = number;
    *this = reinterpret_cast<const Pack&>(each);
  }
  [[gnu::always_inline]] Pack(const Pack& other) { *this = other; }

  [[gnu::always_inline]] Pack& operator=(const Pack& other) {
    NK_EACH_PART part[i] = other.part[i];
    return *this;
  }
  [[gnu::always_inline]] Pack& operator+=(const Pack& other) { return *this = *this + other; }

  [[gnu::always_inline]] Pack operator+(const Pack& other) const {
    Pack sum;
    NK_EACH_PART sum.part[i] = part[i] + other.part[i];
    return sum;
  }
  [[gnu::always_inline]] Pack operator*(const Pack& other) const {
    Pack product;
    NK_EACH_PART product.part[i] = part[i] * other.part[i];
    return product;
  }
  [[gnu::always_inline]] Pack operator/(const Pack& other) const {
    Pack quotient;
    NK_EACH_PART quotient.part[i] = part[i] / other.part[i];
    return quotient;
  }
};

#undef NK_EACH_PART

}  // namespace nonokit
