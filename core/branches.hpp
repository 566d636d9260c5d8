// Which part of the search space is left, when listing many solutions.
//
// A clause for each solution would fill the memory. Instead the guesses that led to the last one
// are kept as a path, and the search is confined to each branch that leaves it, deepest first.
#pragma once

#include <vector>

#include "variables.hpp"

namespace nonokit {

class Branches {
 public:
  // The search must assume these literals, one to a level, before it guesses freely.
  int depth() const { return int(path_.size()); }
  Literal operator[](int level) const { return path_[level].literal; }

  void extend(Literal guess) { path_.push_back({guess, false}); }

  // Moves on, now that nothing is left under the first `done` literals. False if that was all.
  bool advance(int done) {
    path_.resize(done);
    while (!path_.empty() && path_.back().other_side_done) path_.pop_back();
    if (path_.empty()) return false;
    path_.back() = {negation(path_.back().literal), true};
    return true;
  }

 private:
  struct Fork {
    Literal literal;
    bool other_side_done;
  };
  std::vector<Fork> path_;
};

}  // namespace nonokit
