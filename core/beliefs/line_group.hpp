// Sixteen parallel lines at once: how likely each cell is to take each colour.
//
// This is line logic with sums in place of ORs. Each arrangement weighs the product of what the
// crossing lines said about its cells, and a pass each way through the clue's automaton adds them
// all up. Lines of one direction do not depend on each other, so each takes a lane of a vector.
#pragma once

#include <algorithm>
#include <vector>

#include "beliefs/lanes.hpp"
#include "lines/automaton.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace nonokit {

// Numbers for a group's cells, at [position * colors + color].
struct Messages {
  const Lanes* heard;  // the weight of each colour, from the crossing line
  Lanes* said;         // the chance of each colour, by this line alone
  Lanes* odds;         // the same, against blank's
};

class LineGroup {
 public:
  LineGroup(const Puzzle& puzzle, std::span<const int> lines)
      : size_(puzzle.lines[lines[0]].size), colors_(puzzle.colors), windows_(size_) {
    for (size_t lane = 0; lane < lines.size(); lane++)
      if (!puzzle.lines[lines[lane]].withheld) add(int(lane), puzzle.lines[lines[lane]]);
    for (Window window : windows_) steps_ += std::max(0, window.end - window.first);
  }

  size_t scratch_size() const { return steps_ + states_ + 2 * margin + size_ * colors_; }
  uint64_t cost() const { return uint64_t(steps_ + 4 * size_) * colors_; }

  // Moves `said` towards what follows from `heard`, keeping the share `damping` of its old value.
  void update(Messages messages, Lanes* scratch, float damping) const {
    if (states_ == 0) return;
#ifdef __x86_64__
    // Numbers too small to matter would otherwise be worked out in microcode, very slowly.
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON);
    if (__builtin_cpu_supports("avx512f")) update_avx512(messages, scratch, damping);
    else if (__builtin_cpu_supports("avx2")) update_avx2(messages, scratch, damping);
    else update_by<4>(messages, scratch, damping);
    _mm_setcsr(mode);
#else
    update_by<4>(messages, scratch, damping);
#endif
  }

 private:
  static constexpr int margin = 2;  // zeros on either side of the states, for moves to read
  // Every state keeps a trace of weight, which bounds the sums from the other end.
  static constexpr float trace = 1e-30f;
  static constexpr float least_chance = 2e-5f;

  // The states in which a cell can be, in any lane.
  struct Window {
    int first = INT32_MAX, end = 0;
  };

  int size_, colors_, states_ = 0, steps_ = 0;
  std::vector<Window> windows_;
  // For each state, 1 or 0 in each lane: for each colour, then for `jumps_from`, and so on.
  std::vector<Lanes> kinds_;
  enum { jumps_from, jumps_to, is_last, flags };

  void add(int lane, const Line& line) {
    std::vector<State> states = states_of(line);
    const int count = int(states.size()), stride = colors_ + flags;
    states_ = std::max(states_, count);
    kinds_.resize(states_ * stride);
    auto mark = [&](int state, int kind) { kinds_[state * stride + kind].lane[lane] = 1; };
    mark(count - 1, colors_ + is_last);
    for (int state = 0; state < count; state++) {
      auto [color, earliest, jumps] = states[state];
      mark(state, color);
      if (jumps) mark(state, colors_ + jumps_from), mark(state + 2, colors_ + jumps_to);
      for (int i = std::max(0, earliest); i <= std::min(size_ - 1, earliest + line.slack); i++) {
        windows_[i].first = std::min(windows_[i].first, state);
        windows_[i].end = std::max(windows_[i].end, state + 1);
      }
    }
  }

#ifdef __x86_64__
  [[gnu::target("avx512f")]] void update_avx512(Messages m, Lanes* scratch, float damping) const {
    update_by<16>(m, scratch, damping);
  }
  [[gnu::target("avx2")]] void update_avx2(Messages m, Lanes* scratch, float damping) const {
    update_by<8>(m, scratch, damping);
  }
#endif

  // The result is the same for any width.
  template <int Width>
  [[gnu::always_inline]] void update_by(Messages m, Lanes* scratch, float damping) const {
    if (colors_ == 2) add_up<Pack<Width>, true>(m, scratch, damping);
    else add_up<Pack<Width>, false>(m, scratch, damping);
  }

  // `Plain` is black and white, where the loops over colours unroll and no state jumps.
  template <class Vector, bool Plain>
  [[gnu::always_inline]] void add_up(Messages m, Lanes* scratch, float damping) const {
    constexpr int most_colors = Plain ? 2 : NK_MAX_COLORS + 1;
    const int colors = Plain ? 2 : colors_, stride = colors + flags, size = size_;
    const Vector zero = 0, one = 1, traces = trace;
    const Vector* kinds = reinterpret_cast<const Vector*>(kinds_.data());
    const Vector* heard = reinterpret_cast<const Vector*>(m.heard);
    Vector* said = reinterpret_cast<Vector*>(m.said);
    Vector* odds = reinterpret_cast<Vector*>(m.odds);
    Vector* weights = reinterpret_cast<Vector*>(scratch);
    Vector* mass = weights + size * colors + margin;  // for each state, at the current cell
    Vector* arriving = mass + states_ + margin;       // for each cell and each state of its window
    Vector weight[most_colors];

    // From the left. Each cell's weights are scaled by the mass before it, or it would underflow.
    for (int state = -margin; state < states_ + margin; state++) mass[state] = zero;
    Vector total = mass[0] = one;
    for (int i = 0; i < size; i++) {
      const auto [first, end] = windows_[i];
      const Vector scale = one / (total + traces);
      for (int c = 0; c < colors; c++)
        weights[i * colors + c] = weight[c] = heard[i * colors + c] * scale;
      total = zero;
      Vector before = mass[first - 1], two_before = mass[first - 2];
      for (int state = first; state < end; state++) {
        const Vector *kind = kinds + state * stride, stays = kind[blank];
        Vector sum = before + stays * mass[state] + traces, factor = stays * weight[blank];
        if (!Plain) sum += kind[colors + jumps_to] * two_before;
        for (int c = 1; c < colors; c++) factor += kind[c] * weight[c];
        two_before = before;
        before = mass[state];
        *arriving++ = sum;
        total += mass[state] = sum * factor;
      }
      mass[first - 1] = zero;
      if (!Plain) mass[first - 2] = zero;
    }

    // From the right. A cell's own weight is left out of what is said about it.
    for (int state = 0; state < states_; state++)
      mass[state] = kinds[state * stride + colors + is_last];
    for (int i = size - 1; i >= 0; i--) {
      const auto [first, end] = windows_[i];
      Vector chance[most_colors];
      for (int c = 0; c < colors; c++) chance[c] = zero, weight[c] = weights[i * colors + c];
      arriving -= end - first;
      for (int state = first; state < end; state++) {
        const Vector *kind = kinds + state * stride, stays = kind[blank];
        Vector leaving = mass[state + 1] + stays * mass[state], factor = stays * weight[blank];
        if (!Plain) leaving += kind[colors + jumps_from] * mass[state + 2];
        const Vector through = arriving[state - first] * leaving;
        chance[blank] += stays * through;
        for (int c = 1; c < colors; c++) {
          chance[c] += kind[c] * through;
          factor += kind[c] * weight[c];
        }
        mass[state] = leaving * factor;
      }
      mass[end] = zero;
      if (!Plain) mass[end + 1] = zero;
      for (int c = 0; c < colors; c++) weights[i * colors + c] = chance[c];
    }

    // The chances have taken the weights' place. Dividing here keeps it out of the passes' way.
    const Vector tiny = 1e-37f, kept = damping, fresh = 1 - damping,
                 least = least_chance * (1 - damping);
    for (int i = 0; i < size; i++) {
      const Vector* chance = weights + i * colors;
      Vector all = tiny;
      for (int c = 0; c < colors; c++) all += chance[c];
      const Vector share = fresh / all;
      for (int c = 0; c < colors; c++) {
        Vector& old = said[i * colors + c];
        old = old * kept + chance[c] * share + least;
        if (c != blank) odds[i * colors + c] = old / said[i * colors];
      }
    }
  }
};

}  // namespace nonokit
