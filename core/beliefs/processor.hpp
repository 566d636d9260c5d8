// Running code on lanes with the widest vectors that this processor has.
#pragma once

#include <cstdint>

#include "beliefs/lanes.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace nonokit {

#ifdef __x86_64__

// How many floats a vector holds. This asks the processor itself, since under zig
// __builtin_cpu_supports always says no, or does not link.
inline int ask_vector_width() {
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 4;
  uint32_t saved, unused;  // the registers that the operating system saves between threads
  __asm__("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
  constexpr uint32_t avx_registers = 0x6, avx512_registers = 0xe6;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return 4;
  if ((b & bit_AVX512F) && (saved & avx512_registers) == avx512_registers) return 16;
  return (b & bit_AVX2) && (saved & avx_registers) == avx_registers ? 8 : 4;
}

inline int vector_width() {
  static const int width = ask_vector_width();  // asking takes microseconds in a virtual machine
  return width;
}

template <class Task> [[gnu::target("avx512f")]] void run_by_16(const Task& task) {
  task.template run<Pack<16>>();
}
template <class Task> [[gnu::target("avx2")]] void run_by_8(const Task& task) {
  task.template run<Pack<8>>();
}

// Calls task.run<Pack>(), which must always be inlined. `width` is at most vector_width().
template <class Task> void run_on_lanes(const Task& task, int width = vector_width()) {
  if (width == 16) run_by_16(task);
  else if (width == 8) run_by_8(task);
  else task.template run<Pack<4>>();
}

#else

inline int vector_width() { return 4; }

template <class Task> void run_on_lanes(const Task& task, int = vector_width()) {
  task.template run<Pack<4>>();
}

#endif

}  // namespace nonokit
