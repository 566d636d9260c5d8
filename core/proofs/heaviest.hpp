// The arrangement of one line that weighs most, when each colour of each cell has a weight.
#pragma once

#include <algorithm>
#include <vector>

#include "lines/puzzle.hpp"

namespace nonokit {

class Heaviest {
 public:
  using Weight = int64_t;
  // A thousand of these fit in a Weight, and one outweighs a thousand of the largest.
  static constexpr Weight impossible = -(Weight(1) << 52), largest = Weight(1) << 38;

  std::vector<int> chosen;  // a colour for each cell

  // `weights` are at [color * line.size + position]. Returns what the chosen arrangement weighs.
  Weight choose(const Line& line, int colors, const Weight* weights) {
    chosen.assign(line.size, blank);
    return line.withheld ? choose_freely(line.size, colors, weights) : by_clue(line, weights);
  }

  static uint64_t cost(const Line& line) { return 2 * (line.blocks.size() + 1) * (line.slack + 1); }

 private:
  // At [j * shifts + shift]: the most that the first j blocks and `shift` spare cells can weigh.
  std::vector<Weight> best_;

  Weight choose_freely(int size, int colors, const Weight* weights) {
    Weight total = 0;
    for (int i = 0; i < size; i++) {
      for (int color = 1; color < colors; color++)
        if (weights[color * size + i] > weights[chosen[i] * size + i]) chosen[i] = color;
      total += weights[chosen[i] * size + i];
    }
    return total;
  }

  Weight by_clue(const Line& line, const Weight* weights) {
    const int shifts = line.slack + 1;
    const Weight* blanks = weights;
    best_.resize((line.blocks.size() + 1) * shifts);
    Weight* best = best_.data();
    best[0] = 0;
    for (int shift = 1; shift < shifts; shift++) best[shift] = best[shift - 1] + blanks[shift - 1];
    int packed = 0;  // where the next block starts with no spare blank before it
    for (const auto [length, color, gap, glued, blotted] : line.blocks) {
      const Weight *under = weights + color * line.size + packed, *before = best;
      best += shifts;
      packed += length + gap;
      Weight covered = 0, ending = 0, most = 0;
      for (int i = 0; i < length; i++) covered += under[i];
      for (int shift = 0; shift < shifts; shift++) {
        if (shift) covered += under[shift + length - 1] - under[shift - 1];
        // A blot takes a spare cell by growing one longer.
        ending = covered + (blotted && shift ? std::max(before[shift], ending) : before[shift]);
        const Weight last_blank = gap || shift ? blanks[packed + shift - 1] : 0;
        const Weight placed = ending + (gap ? last_blank : 0);
        best[shift] = most = shift && !glued ? std::max(placed, most + last_blank) : placed;
      }
    }

    const Weight total = best[line.slack];
    for (int j = int(line.blocks.size()) - 1, shift = line.slack; j >= 0; j--, best -= shifts) {
      const auto [length, color, gap, glued, blotted] = line.blocks[j];
      while (shift && !glued && best[shift] == best[shift - 1] + blanks[packed + shift - 1])
        shift--;
      Weight rest = best[shift] - (gap ? blanks[packed + shift - 1] : 0);
      packed -= length + gap;
      std::fill_n(chosen.begin() + packed + shift, length, color);
      // A blot reaches back until the blocks before it make up the rest.
      const Weight *under = weights + color * line.size + packed, *before = best - shifts;
      while (blotted && (rest -= under[shift]) != before[shift]) chosen[packed + --shift] = color;
    }
    return total;
  }
};

}  // namespace nonokit
