// Sixteen numbers, worked on in vectors of whatever width the processor has.
//
// Narrow vectors take their parts side by side, so that each hides the others' delays. Every lane
// is rounded alike at any width.
#pragma once

#include <cstdint>

namespace nonokit {

constexpr int lanes = 16;
struct alignas(64) Lanes {
  float lane[lanes];

  [[gnu::always_inline]] static Lanes all(float number) {
    Lanes each;
    for (float& one : each.lane) one = number;
    return each;
  }
};

template <class Number, int Width> struct VectorOf {
  typedef Number Type __attribute__((vector_size(sizeof(Number) * Width), may_alias));
};

// The loop must unroll early, or the parts would live in memory and not in registers.
#define NK_EACH_PART(value)                                                       \
  Pack result;                                                                    \
  _Pragma("GCC unroll 4") for (int i = 0; i < parts; i++) result.part[i] = value; \
  return result

// Lanes, as seen by code that is compiled for vectors of `Width` numbers. A mask is lanes whose
// bits are all set or all clear.
template <int Width> struct [[gnu::may_alias]] Pack {
  using Floats = typename VectorOf<float, Width>::Type;
  using Ints = typename VectorOf<int32_t, Width>::Type;
  using Bits = typename VectorOf<uint32_t, Width>::Type;
  static constexpr int parts = lanes / Width;
  static constexpr int32_t doubling = 1 << 23, one = 127 * doubling;  // in a float's bits
  Floats part[parts];

  Pack() = default;
  [[gnu::always_inline]] Pack(float number) {
    const Lanes each = Lanes::all(number);
    *this = reinterpret_cast<const Pack&>(each);
  }
  [[gnu::always_inline]] Pack(const Pack& other) { *this = other; }

  [[gnu::always_inline]] Pack& operator=(const Pack& other) {
    _Pragma("GCC unroll 4") for (int i = 0; i < parts; i++) part[i] = other.part[i];
    return *this;
  }
  [[gnu::always_inline]] Pack& operator+=(const Pack& b) { return *this = *this + b; }

  [[gnu::always_inline]] Pack operator+(const Pack& b) const { NK_EACH_PART(part[i] + b.part[i]); }
  [[gnu::always_inline]] Pack operator*(const Pack& b) const { NK_EACH_PART(part[i] * b.part[i]); }
  [[gnu::always_inline]] Pack operator/(const Pack& b) const { NK_EACH_PART(part[i] / b.part[i]); }
  [[gnu::always_inline]] Pack at_least(const Pack& b) const {
    NK_EACH_PART(part[i] > b.part[i] ? part[i] : b.part[i]);
  }
  // The same, for numbers that are not negative. Their bits compare alike, and sooner.
  [[gnu::always_inline]] Pack heavier(const Pack& b) const {
    NK_EACH_PART(Floats(Ints(part[i]) > Ints(b.part[i]) ? Ints(part[i]) : Ints(b.part[i])));
  }
  [[gnu::always_inline]] Pack at_most(const Pack& b) const {
    NK_EACH_PART(part[i] < b.part[i] ? part[i] : b.part[i]);
  }
  [[gnu::always_inline]] Pack operator-() const { NK_EACH_PART(-part[i]); }
  [[gnu::always_inline]] Pack within(const Pack& most) const {
    return at_most(most).at_least(-most);
  }

  // These numbers, or 0 where the mask is clear, or where it is set.
  [[gnu::always_inline]] Pack only(const Pack& mask) const {
    NK_EACH_PART(Floats(Ints(part[i]) & Ints(mask.part[i])));
  }
  [[gnu::always_inline]] Pack unless(const Pack& mask) const {
    NK_EACH_PART(Floats(Ints(part[i]) & ~Ints(mask.part[i])));
  }
  [[gnu::always_inline]] Pack operator^(const Pack& b) const {
    NK_EACH_PART(Floats(Ints(part[i]) ^ Ints(b.part[i])));
  }
  // A mask of the numbers that are not 0. None may be negative. GCC would compare lane by lane.
  [[gnu::always_inline]] Pack positive() const { NK_EACH_PART(Floats(-Ints(part[i]) >> 31)); }

  // A float's bits are nearly its logarithm, and unlike `log` are the same on every machine. These
  // two undo each other, and count in units of 1 / doubling.
  [[gnu::always_inline]] Pack logarithm() const {
    NK_EACH_PART(__builtin_convertvector((Ints(part[i]) & INT32_MAX) - one, Floats));
  }
  [[gnu::always_inline]] Pack exponential() const {
    NK_EACH_PART(Floats(__builtin_convertvector(part[i], Ints) + one));
  }
  // The power of two that brings each number, of 1 or more, to between 2^exponent and twice that.
  [[gnu::always_inline]] Pack scale_to(int exponent) const {
    const uint32_t sum = uint32_t(254 + exponent) * doubling;
    NK_EACH_PART(Floats(sum - (Bits(part[i]) & 0x7f800000u)));
  }

  // Lanes as xorshift generators: their next states, and those states as signed 32-bit numbers.
  [[gnu::always_inline]] Pack next_random() const {
    const Pack first = *this ^ shifted(13, 0), second = first ^ first.shifted(0, 17);
    return second ^ second.shifted(5, 0);
  }
  [[gnu::always_inline]] Pack as_integers() const {
    NK_EACH_PART(__builtin_convertvector(Ints(part[i]), Floats));
  }
  [[gnu::always_inline]] Pack shifted(int left, int right) const {
    NK_EACH_PART(Floats(Bits(part[i]) << left >> right));
  }
};

#undef NK_EACH_PART

// GCC before 12 has the same operation under another name.
#if __has_builtin(__builtin_shufflevector)
#define NK_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define NK_PICK(a, b, ...) __builtin_shuffle(a, b, VectorOf<int32_t, 4>::Type{__VA_ARGS__})
#endif

// Sets to[i][j] to from[j][i], for i and j below 4.
[[gnu::always_inline]] inline void transpose_four(const float* const from[4], float* const to[4]) {
  using Four = VectorOf<float, 4>::Type;
  auto at = [&](int j) { return *reinterpret_cast<const Four*>(from[j]); };
  const Four a = at(0), b = at(1), c = at(2), d = at(3);
  const Four low_ab = NK_PICK(a, b, 0, 4, 1, 5), high_ab = NK_PICK(a, b, 2, 6, 3, 7);
  const Four low_cd = NK_PICK(c, d, 0, 4, 1, 5), high_cd = NK_PICK(c, d, 2, 6, 3, 7);
  *reinterpret_cast<Four*>(to[0]) = NK_PICK(low_ab, low_cd, 0, 1, 4, 5);
  *reinterpret_cast<Four*>(to[1]) = NK_PICK(low_ab, low_cd, 2, 3, 6, 7);
  *reinterpret_cast<Four*>(to[2]) = NK_PICK(high_ab, high_cd, 0, 1, 4, 5);
  *reinterpret_cast<Four*>(to[3]) = NK_PICK(high_ab, high_cd, 2, 3, 6, 7);
}

#undef NK_PICK

}  // namespace nonokit
