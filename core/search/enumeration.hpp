// Which part of the search space is left, when listing many solutions.
//
// A clause for each solution would fill the memory. Instead the guesses that led to the last one
// are kept as a path, and the search is confined to each branch that leaves it, deepest first.
// Assumptions are the start of that path, and their other branches are never taken. So whatever is
// learnt under them holds without them.
#pragma once

#include <vector>

#include "search/state.hpp"

namespace nonokit {

class Enumeration {
 public:
  explicit Enumeration(SearchState& state) : state_(state) {}

  bool found_before() const { return found_before_; }
  // Whether a clause was added that rules out some solution.
  bool has_ruled_out() const { return has_ruled_out_; }

  // Starts again, on the solutions in which these literals hold. The search must then restart.
  void assume(std::span<const Literal> literals) {
    path_.clear();
    for (Literal literal : literals) path_.push_back({literal, true});
    assumed_ = depth();
    found_before_ = false;
  }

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
    if (std::exchange(found_before_, true) || assumed_) {
      for (int level = depth(); level < trail.level(); level++)
        path_.push_back({trail.literals[trail.end_of(level)], false});
      return next_branch(depth());
    }
    // The first is ruled out by a clause, which leaves a proof of uniqueness free to go anywhere.
    has_ruled_out_ = true;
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
    found_before_ = has_ruled_out_ = true;
    path_.resize(assumed_);
    state_.clauses.withdraw_demand();
    // The next solution mostly lies near this one, so only the last guesses are taken back.
    auto level = [&](Literal literal) { return state_.trail.of(literal).level; };
    std::vector<Literal> latest_first(clause.begin(), clause.end());
    std::erase_if(latest_first, [&](Literal literal) { return level(literal) == 0; });
    if (latest_first.size() < 2) {
      state_.backtrack(0);
      return state_.adopt(latest_first, Clauses::demand);
    }
    std::ranges::stable_sort(latest_first, std::greater(), level);
    const int latest = level(latest_first[0]), next = level(latest_first[1]);
    state_.backtrack(std::min(next, latest - 1));
    if (next < latest) state_.enforce(latest_first, Clauses::demand);
    else state_.clauses.add(latest_first, Clauses::demand);
    return true;
  }

 private:
  struct Fork {
    Literal literal;
    bool other_side_done;
  };

  SearchState& state_;
  std::vector<Fork> path_;
  int assumed_ = 0;
  bool found_before_ = false, has_ruled_out_ = false;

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
