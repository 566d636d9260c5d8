// Sixteen parallel lines at once: how likely each cell is to take each colour.
//
// This is line logic with sums in place of ORs. Each arrangement weighs the product of what the
// crossing lines said about its cells, and a pass each way through the clue's automaton adds them
// all up. Lines of one direction do not depend on each other, so each takes a lane of a vector.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "beliefs/lanes.hpp"
#include "lines/automaton.hpp"

namespace nonokit {

class LineGroup {
 public:
  LineGroup(const Puzzle& puzzle, std::span<const int> lines)
      : size_(puzzle.lines[lines[0]].size),
        colors_(puzzle.colors),
        blots_(std::ranges::any_of(lines, [&](int line) { return puzzle.lines[line].blots; })),
        windows_(size_) {
    for (size_t lane = 0; lane < lines.size(); lane++)
      if (!puzzle.lines[lines[lane]].withheld) add(int(lane), puzzle.lines[lines[lane]]);
    for (Window window : windows_) steps_ += std::max(0, window.end - window.first);
  }

  // Black and white with no blot, where the loops over colours unroll and only blanks stay.
  bool is_plain() const { return colors_ == 2 && !blots_; }
  size_t scratch_size() const { return steps_ + states_ + margin * (size_ + 2); }
  uint64_t cost() const { return uint64_t(steps_ + 4 * size_) * (colors_ + 1); }

  // `numbers` has the weight of each colour of each cell, at [position * colors + color]. Each is
  // replaced by a number in proportion to that colour's chance, with the cell's own weight left
  // out. The result is the same for any `Vector`.
  // `Plain` must be as `is_plain` says.
  template <class Vector, bool Plain>
  [[gnu::always_inline]] void update(Vector* numbers, Lanes* scratch) const {
    if (states_ == 0) std::fill_n(numbers, size_ * colors_, Vector(1));
    else add_up<Vector, Plain>(numbers, reinterpret_cast<Vector*>(scratch));
  }

 private:
  static constexpr int margin = 2;  // the furthest that one cell moves the automaton
  // From the left, the heaviest state is kept near 2^heaviest. From the right, the whole line is
  // made to weigh `total`. Every state keeps a trace of weight in each pass, which bounds the sums
  // from the other end. It also keeps their products out of the denormal range, where many
  // processors are several times slower, and which WebAssembly cannot switch off.
  static constexpr int heaviest = 80;
  static constexpr float total = 0x1p64f, trace = 0x1p-58f, trace_back = 0x1p-68f;

  // The states in which a cell can be, in any lane.
  struct Window {
    int first = INT32_MAX, end = 0;
  };

  int size_, colors_;
  bool blots_;
  int states_ = 0, steps_ = 0;
  std::vector<Window> windows_;
  std::vector<Lanes> kinds_;  // masks: for each state, each colour's, `jumps_to` and `stays`
  std::vector<Lanes> lasts_;  // for each state, a mask of the lanes that end there

  // A plain group needs only the mask for blank, and without blots that also serves for `stays`.
  int mask_count() const { return is_plain() ? 1 : colors_ + 1 + blots_; }
  int staying_mask() const { return blots_ ? colors_ + 1 : blank; }

  void add(int lane, const Line& line) {
    const std::vector<State> states = states_of(line);
    const int count = int(states.size()), stride = mask_count();
    const float set = std::bit_cast<float>(~uint32_t(0));
    states_ = std::max(states_, count);
    kinds_.resize((states_ + margin) * stride);
    lasts_.resize(states_ + margin);
    lasts_[count - 1].lane[lane] = set;
    for (int state = 0; state < count; state++) {
      auto [color, earliest, jumps, stays] = states[state];
      if (color < stride) kinds_[state * stride + color].lane[lane] = set;
      if (stays) kinds_[state * stride + staying_mask()].lane[lane] = set;
      if (jumps) kinds_[(state + 2) * stride + colors_].lane[lane] = set;
      for (int i = std::max(0, earliest); i <= std::min(size_ - 1, earliest + line.slack); i++) {
        windows_[i].first = std::min(windows_[i].first, state);
        windows_[i].end = std::max(windows_[i].end, state + 1);
      }
    }
  }

  template <class Vector, bool Plain>
  [[gnu::always_inline]] void add_up(Vector* numbers, Vector* scratch) const {
    constexpr int most_colors = Plain ? 2 : NK_MAX_COLORS + 1;
    const int colors = Plain ? 2 : colors_, stride = Plain ? 1 : mask_count(), size = size_;
    const int jumps_to = colors, stays = Plain ? blank : staying_mask();
    const Vector zero = 0, one = 1, traces = trace, traces_back = trace_back;
    const Vector* kinds = reinterpret_cast<const Vector*>(kinds_.data());
    const Vector* lasts = reinterpret_cast<const Vector*>(lasts_.data());
    const Window* windows = windows_.data();
    Vector weight[most_colors];
    auto weight_of = [&](const Vector* kind) __attribute__((always_inline)) {
      if (Plain) return weight[1] ^ (weight[1] ^ weight[blank]).only(kind[blank]);
      Vector found = weight[blank].only(kind[blank]);
      for (int c = 1; c < colors; c++) found = found ^ weight[c].only(kind[c]);
      return found;
    };

    // From the left. Each cell has a row of sums, one for each state: all that arrives there.
    Vector* mass = scratch;
    Vector* row = mass + states_ + margin;  // indexed by state, so rows overlap their own margins
    Vector* free = row + margin;
    Vector peak = row[0] = row[1] = one;
    for (int i = 0; i < size; i++) {
      const auto [first, end] = windows[i];
      const Vector scale = peak.scale_to(heaviest);
      for (int c = 0; c < colors; c++)
        numbers[i * colors + c] = weight[c] = numbers[i * colors + c] * scale;
      Vector* next = free - first;
      Vector before = zero, two_before = zero;
      peak = one;
      for (int state = first; state < end; state++) {
        const Vector *kind = kinds + state * stride, here = row[state] * weight_of(kind);
        Vector sum = before + traces + here.only(kind[stays]);
        if (!Plain) sum += two_before.only(kind[jumps_to]);
        next[state] = sum;
        peak = here.heavier(peak);
        two_before = before;
        before = here;
      }
      next[end] = before + traces;
      if (!Plain) {
        next[end] += two_before.only(kinds[end * stride + jumps_to]);
        next[end + 1] = traces + before.only(kinds[(end + 1) * stride + jumps_to]);
      }
      row = next;
      free = next + end + (Plain ? 1 : 2);
    }

    // From the right.
    const Window last = windows[size - 1];
    Vector whole = traces;
    for (int state = last.first; state <= last.end; state++) whole += row[state].only(lasts[state]);
    whole = Vector(total) / whole;
    for (int state = 0; state < states_ + margin; state++) mass[state] = whole.only(lasts[state]);
    for (int i = size - 1; i >= 0; i--) {
      const auto [first, end] = windows[i];
      row -= (i ? windows[i - 1].end + (Plain ? 1 : 2) : margin) - first;
      Vector chance[most_colors];
      for (int c = 0; c < colors; c++) chance[c] = zero, weight[c] = numbers[i * colors + c];
      Vector own = mass[first];
      for (int state = first; state < end; state++) {
        const Vector *kind = kinds + state * stride, after = mass[state + 1];
        Vector leaving = after + own.only(kind[stays]);
        if (!Plain) leaving += mass[state + 2].only(kind[2 * stride + jumps_to]);
        const Vector through = row[state] * leaving;
        chance[blank] += through.only(kind[blank]);
        if (Plain) chance[1] += through.unless(kind[blank]);
        else
          for (int c = 1; c < colors; c++) chance[c] += through.only(kind[c]);
        mass[state] = leaving * weight_of(kind) + traces_back;
        own = after;
      }
      mass[end] = zero;
      if (!Plain) mass[end + 1] = zero;
      for (int c = 0; c < colors; c++) numbers[i * colors + c] = chance[c];
    }
  }
};

}  // namespace nonokit
