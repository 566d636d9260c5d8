// Something that a caller asks about a puzzle, which is then worked out a slice at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "lines/work.hpp"
#include "nonokit.h"

namespace nonokit {

using Numbers = std::vector<int32_t>;

class Question {
 public:
  virtual ~Question() = default;

  const Work& work() const { return work_; }

  // Answers as nk_work_on does.
  int run(int units) {
    work_.allow(units);
    // Work goes on after a stall. Any other news is final, and is given again on every later run.
    if (status_ == NK_STALLED) status_ = NK_PAUSED;
    while (status_ == NK_PAUSED && !work_.paused()) status_ = step();
    return status_;
  }

  // One of the lists that nonokit.h names for this question, as far as it is known.
  virtual Numbers answer(int list) const = 0;

 protected:
  Work work_;
  int status_ = NK_PAUSED;  // A constructor sets it if the question ends before it begins.

  // Does a short piece of the work, or as much of a long one as the slice allows.
  virtual int step() = 0;

  // Calls run(units) for a solver or a deduction, which counts its work by itself. It gets what
  // is left of the slice, but no more than `most`.
  template <class Run> int delegate(const Work& theirs, Run run, uint64_t most = UINT64_MAX) {
    const uint64_t before = theirs.ticks;
    const int status = run(int(std::min(work_.units_left(), most)));
    work_.charge(theirs.ticks - before);
    return status;
  }
};

}  // namespace nonokit
