// Which part of the search space is left, when listing many solutions.
//
// A clause for each solution would fill the memory. Instead the guesses that led to the last one
// are kept as a path, and the search is confined to each branch that leaves it, deepest first.
#pragma once

#include <vector>

#include "search/state.hpp"

namespace nonokit {

class Enumeration {
 public:
  explicit Enumeration(SearchState& state) : state_(state) {}

  bool found_before() const { return found_before_; }

  // The search must take the path's literals, one to a level, before it guesses freely.
  bool on_path() const { return state_.trail.level() < depth(); }

  // Takes the next of them. False if that shows that no branch is left.
  bool follow_path() {
    const Literal literal = path_[state_.trail.level()].literal;
    if (state_.trail.is_false(literal)) return next_branch(state_.trail.level() + 1);
    state_.work.charge(10);
    if (state_.trail.is_open(literal)) state_.guess(literal);
    else state_.trail.open_level();
    return true;
  }

  // Rules out the solution just reported. False if that leaves nothing.
  bool leave_solution() {
    const Trail& trail = state_.trail;
    assert(trail.complete());
    if (trail.level() == 0) return false;
    if (std::exchange(found_before_, true)) {
      for (int level = depth(); level < trail.level(); level++)
        path_.push_back({trail.literals[trail.end_of(level)], false});
      return next_branch(depth());
    }
    // The first is ruled out by a clause, which leaves a proof of uniqueness free to go anywhere.
    std::vector<Literal> clause;
    for (int level = trail.level() - 1; level >= 0; level--)
      clause.push_back(negation(trail.literals[trail.end_of(level)]));
    state_.backtrack(trail.level() - 1);
    state_.enforce(clause, Clauses::permanent);
    state_.outbox.post(clause, 1);
    return true;
  }

  // From now on only solutions that meet `clause` count. It must imply any earlier demand and rule
  // out every solution so far. False if nothing can meet it.
  bool demand(std::span<const Literal> clause) {
    found_before_ = true;
    path_.clear();
    state_.backtrack(0);
    state_.clauses.withdraw_demand();
    return state_.adopt(clause, Clauses::demand);
  }

 private:
  struct Fork {
    Literal literal;
    bool other_side_done;
  };

  SearchState& state_;
  std::vector<Fork> path_;
  bool found_before_ = false;

  int depth() const { return int(path_.size()); }

  // Moves on, now that nothing is left under the first `done` literals. False if that was all.
  bool next_branch(int done) {
    path_.resize(done);
    while (!path_.empty() && path_.back().other_side_done) path_.pop_back();
    if (path_.empty()) return false;
    path_.back() = {negation(path_.back().literal), true};
    state_.backtrack(depth() - 1);
    return true;
  }
};

}  // namespace nonokit
