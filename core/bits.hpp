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
      carry = (sum < b.words[i]) | (a.words[i] < sum);
    }
    return a;
  }
  // Bits cross between words in two shifts, since one shift by 64 is undefined.
  friend Wide operator<<(const Wide& a, int shift) {
    Wide out;
    int whole = shift / 64, part = shift % 64;
    Word below = 0;
    for (int i = whole; i < N; below = a.words[i++ - whole])
      out.words[i] = a.words[i - whole] << part | below >> 1 >> (63 - part);
    return out;
  }
  friend Wide operator>>(const Wide& a, int shift) {
    Wide out;
    int whole = shift / 64, part = shift % 64;
    Word above = 0;
    for (int i = N - 1; i >= whole; above = a.words[i--])
      out.words[i - whole] = a.words[i] >> part | above << 1 << (63 - part);
    return out;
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

template <class Bits> Bits bit(int position) { return Bits(1) << position; }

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

inline bool has_bit(const Word* words, unsigned i) { return words[i / 64] >> (i % 64) & 1; }
inline void set_bit(Word* words, unsigned i) { words[i / 64] |= Word(1) << (i % 64); }
inline void clear_bit(Word* words, unsigned i) { words[i / 64] &= ~(Word(1) << (i % 64)); }

template <class Action> void for_each_bit(Word word, Action action) {
  for (; word; word &= word - 1) action(std::countr_zero(word));
}

// Reusable working space of any width. The widest would overflow a small thread's stack.
class Scratch {
 public:
  template <class Bits> Bits* take(size_t count) {
    auto& pool = std::get<std::vector<Bits>>(pools_);
    if (pool.size() < count) pool.resize(count);
    return pool.data();
  }

 private:
  template <class... Bits> using Pools = std::tuple<std::vector<Bits>...>;
  Pools<uint32_t, Word, Double, Wide<4>, Wide<8>, Wide<16>, Wide<32>> pools_;
};

}  // namespace nonokit
