// Which variable to guess next when proving: the one with the best rate of learning.
//
// A variable's rate is the share of the conflicts, while it was set, in which it took part. That
// favours the few that matter over those that are merely set often. While it is open, its rate
// fades with each conflict.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "learning/ranking.hpp"

namespace nonokit {

class Activity {
 public:
  void resize(int variables) {
    records_.resize(variables);
    ranking_.reset(variables);
    for (int v = 0; v < variables; v++) ranking_.set(v, records_[v].rank);
  }

  // The variable takes part in this conflict.
  void bump(int v) { records_[v].uses++; }

  // Early rates say little, so at first each new one counts for much.
  void note_conflict() { step_ = std::max(.03f, .2f / (1 + float(++now_) / 200)); }

  // The variable is open again, after being set for `held` conflicts.
  void release(int v, uint32_t held) {
    Record& record = records_[v];
    if (held > 0) {
      float rate = rate_of(record.rank - (now_ - held) * fade);
      rate += step_ * (float(record.uses) / float(held) - rate);
      record = {rank_of(rate) + now_ * fade, 0};
    }
    ranking_.set(v, record.rank);
  }

  // The best open variable, of which there must be one.
  int best(const Trail& trail) { return ranking_.best(trail); }

 private:
  // A rank is a rate's logarithm plus a share of the time, so old ranks fade without being touched.
  struct Record {
    int64_t rank = 0;
    uint32_t uses = 0;
  };
  static constexpr int64_t doubling = 1 << 23, fade = doubling / 3;

  std::vector<Record> records_;
  Ranking ranking_;
  int64_t now_ = 0;  // in conflicts
  float step_ = 0;

  // A float's bits are nearly its logarithm, and unlike `log` are the same on every machine.
  static int64_t rank_of(float rate) { return std::bit_cast<int32_t>(rate); }
  static float rate_of(int64_t rank) {
    return std::bit_cast<float>(int32_t(std::max(rank, 20 * doubling)));
  }
};

}  // namespace nonokit
