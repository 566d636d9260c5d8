// The open variable of highest rank, where ranks change far more often than the best is wanted.
//
// A heap would move a variable at each change. Here each sixteen ranks share an upper bound, as do
// each sixteen of those bounds, and so on. A change only raises bounds. They are lowered again when
// the search for the best finds them too high.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "learning/trail.hpp"

namespace nonokit {

class Ranking {
 public:
  // Starts afresh, with no variable ranked.
  void reset(int variables) {
    tiers_.clear();
    for (int count = std::max(variables, 2); count > 1;) {
      count = (count + fan - 1) / fan;
      tiers_.emplace_back(count * fan, absent);
    }
  }

  // A variable must be ranked each time it becomes open. No rank is negative.
  void set(int v, int64_t rank) {
    tiers_[0][v] = rank;
    for (size_t tier = 1; tier < tiers_.size(); tier++) {
      int64_t& bound = tiers_[tier][v /= fan];
      bound = std::max(bound, rank);
    }
  }

  // There must be an open variable.
  int best(const Trail& trail) {
    for (;;) {
      int group = 0;
      for (size_t tier = tiers_.size() - 1; tier > 0; tier--) group = highest(tier, group);
      for (int v = group * fan; v < std::min((group + 1) * fan, trail.variables()); v++)
        tiers_[0][v] = trail.is_open(2 * v) ? tiers_[0][v] : absent;
      const int v = highest(0, group);
      if (tiers_.size() == 1 || tiers_[0][v] == tiers_[1][group]) return v;
      lower_bounds(v);
    }
  }

 private:
  static constexpr int fan = 16;
  static constexpr int64_t absent = -1;
  std::vector<std::vector<int64_t>> tiers_;  // the ranks, then their bounds, and so on

  // The place of the highest in one group of a tier.
  int highest(size_t tier, int group) const {
    const int64_t* first = &tiers_[tier][group * fan];
    int place = 0;
    int64_t most = first[0];
    for (int i = 1; i < fan; i++) {
      place = first[i] > most ? i : place;
      most = std::max(most, first[i]);
    }
    return group * fan + place;
  }

  // Makes the bounds above `place`, the highest of its group, exact.
  void lower_bounds(int place) {
    for (size_t tier = 1; tier < tiers_.size(); tier++) {
      const int64_t rank = tiers_[tier - 1][place];
      if (std::exchange(tiers_[tier][place / fan], rank) == rank) return;
      place = highest(tier, place / fan / fan);
    }
  }
};

}  // namespace nonokit
