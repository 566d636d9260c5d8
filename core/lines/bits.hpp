// Sets of positions as unsigned integers, from one machine word to many.
//
// Code is written once for a type `Bits`, and `with_bits` picks the narrowest that is wide enough.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

// The compiler rations its inlining over the whole core. This marks the functions that must not go
// short. In the tests' builds it would only slow the compiler.
#ifdef NDEBUG
#define NK_INNER_LOOP [[gnu::flatten]]
#else
#define NK_INNER_LOOP
#endif

namespace nonokit {

using Word = uint64_t;

// An unsigned integer of N words, with just the operations that lines need.
template <int N> struct Wide {
  std::array<Word, N> words{};

  Wide() = default;
  Wide(Word low) { words[0] = low; }

  explicit operator bool() const {
    Word any = 0;
    for (Word word : words) any |= word;
    return any != 0;
  }
  Wide& operator&=(const Wide& other) {
    for (int i = 0; i < N; i++) words[i] &= other.words[i];
    return *this;
  }
  Wide& operator|=(const Wide& other) {
    for (int i = 0; i < N; i++) words[i] |= other.words[i];
    return *this;
  }
  friend Wide operator&(Wide a, const Wide& b) { return a &= b; }
  friend Wide operator|(Wide a, const Wide& b) { return a |= b; }
  friend Wide operator^(Wide a, const Wide& b) {
    for (int i = 0; i < N; i++) a.words[i] ^= b.words[i];
    return a;
  }
  friend Wide operator~(Wide a) {
    for (Word& word : a.words) word = ~word;
    return a;
  }
  friend Wide operator+(Wide a, const Wide& b) {
    Word carry = 0;
    for (int i = 0; i < N; i++) {
      Word sum = a.words[i] + b.words[i];
      a.words[i] = sum + carry;
      carry = Word(sum < b.words[i]) | Word(a.words[i] < sum);
    }
    return a;
  }
  // Every index is a constant once the loops unroll, which keeps the words in registers. Bits
  // cross between words in two shifts, since one shift by 64 is undefined.
  [[gnu::always_inline]] friend Wide operator<<(Wide a, int shift) {
    for (; shift >= 64; shift -= 64)
      for (int i = N - 1; i >= 0; i--) a.words[i] = i ? a.words[i - 1] : 0;
    for (int i = N - 1; i >= 0; i--)
      a.words[i] = a.words[i] << shift | (i ? a.words[i - 1] >> 1 >> (63 - shift) : 0);
    return a;
  }
  [[gnu::always_inline]] friend Wide operator>>(Wide a, int shift) {
    for (; shift >= 64; shift -= 64)
      for (int i = 0; i < N; i++) a.words[i] = i + 1 < N ? a.words[i + 1] : 0;
    for (int i = 0; i < N; i++)
      a.words[i] = a.words[i] >> shift | (i + 1 < N ? a.words[i + 1] << 1 << (63 - shift) : 0);
    return a;
  }
};

#ifdef __SIZEOF_INT128__
__extension__ using Double = unsigned __int128;
#else
using Double = Wide<2>;
#endif

// Calls `action` with a zero of the narrowest type that has at least `count` bits, up to 2048.
template <class Action> auto with_bits(int count, Action action) {
  if (count <= 32) return action(uint32_t{});
  if (count <= 64) return action(Word{});
  if (count <= 128) return action(Double{});
  if (count <= 256) return action(Wide<4>{});
  if (count <= 512) return action(Wide<8>{});
  if (count <= 1024) return action(Wide<16>{});
  return action(Wide<32>{});
}

// How many words hold the type that `with_bits` picks.
inline int words_for(int count) { return int(std::bit_ceil(unsigned(count + 63) / 64)); }

// A line's mask has a bit for each cell, and one for the place just past the end.
inline int mask_words(int size) { return words_for(size + 1); }

template <class Bits> Bits bit(int position) { return Bits(1) << position; }

// `bits` or nothing, without a branch.
template <class Bits> Bits only_if(bool condition, const Bits& bits) {
  return bits & (~Bits(condition) + Bits(1));
}

template <class Bits> Bits load(const Word* words) {
  if constexpr (requires(Bits bits) { bits.words; }) {
    Bits bits;
    for (size_t i = 0; i < bits.words.size(); i++) bits.words[i] = words[i];
    return bits;
  } else if constexpr (sizeof(Bits) > sizeof(Word)) {
    return Bits(words[1]) << 64 | words[0];
  } else {
    return Bits(words[0]);
  }
}

// Adds `bits` to the set held in `words`.
template <class Bits> void merge(Word* words, const Bits& bits) {
  if constexpr (requires { bits.words; }) {
    for (size_t i = 0; i < bits.words.size(); i++) words[i] |= bits.words[i];
  } else {
    words[0] |= Word(bits);
    if constexpr (sizeof(Bits) > sizeof(Word)) words[1] |= Word(bits >> 64);
  }
}

// Without a flag for newer processors, std::popcount is a call into the compiler's library.
inline int count_bits(Word word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return int(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

inline bool has_bit(const Word* words, unsigned i) { return words[i / 64] >> (i % 64) & 1; }
inline void set_bit(Word* words, unsigned i) { words[i / 64] |= Word(1) << (i % 64); }
inline void clear_bit(Word* words, unsigned i) { words[i / 64] &= ~(Word(1) << (i % 64)); }

template <class Action> void for_each_bit(Word word, Action action) {
  for (; word; word &= word - 1) action(std::countr_zero(word));
}

// Mirrors a square of 64 by 64 bits in its diagonal, by swapping ever smaller corners.
inline void transpose(std::array<Word, 64>& square) {
  Word low = 0xffffffff;
  for (int side = 32; side > 0; side /= 2, low ^= low << side)
    for (int top = 0; top < 64; top += 2 * side)
      for (int i = top; i < top + side; i++) {
        Word differing = (square[i] >> side ^ square[i + side]) & low;
        square[i] ^= differing << side;
        square[i + side] ^= differing;
      }
}

// Reusable working space of any width. The widest would overflow a small thread's stack.
template <template <class> class Item> class Scratch {
 public:
  template <class Wanted> Wanted* take(size_t count) {
    auto& pool = std::get<std::vector<Wanted>>(pools_);
    if (pool.size() < count) pool.resize(count);
    return pool.data();
  }

 private:
  template <class... Bits> using Pools = std::tuple<std::vector<Item<Bits>>...>;
  Pools<uint32_t, Word, Double, Wide<4>, Wide<8>, Wide<16>, Wide<32>> pools_;
};

}  // namespace nonokit
