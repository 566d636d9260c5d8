// Giving the search its variables and rules, a little at a time, since a million take a while.
#pragma once

#include <vector>

#include "proofs/starts.hpp"
#include "search/state.hpp"

namespace nonokit {

class Setup {
 public:
  explicit Setup(SearchState& state) : state_(state) {}

  // Does a short part of it. False once there is none left.
  bool step() {
    const auto& cells = state_.variables.cells;
    if (parts_made_ < parts) make_room(parts_made_++);
    else if (state_.puzzle.colors == 2 || cells_ruled_ == cells.size()) return false;
    else require_some_color(cells[cells_ruled_++]);
    return true;
  }

  // Adds the block starts, if there is memory for them. False if that leaves no solution.
  bool add_starts() {
    Starts starts(state_.puzzle, state_.start, state_.variables);
    if (starts.count() > state_.clause_bytes / Starts::bytes_each) return true;
    const int first = state_.variables.count();
    state_.variables.grow(int(starts.count()));
    for (int part = 0; part < parts; part++) make_room(part);
    bool consistent = true;
    starts.encode(first,
                  [&](auto& clause) { consistent &= state_.adopt(clause, Clauses::permanent); });
    return consistent;
  }

 private:
  static constexpr int parts = 5;

  SearchState& state_;
  int parts_made_ = 0;
  size_t cells_ruled_ = 0;

  void make_room(int part) {
    const int count = state_.variables.count();
    state_.work.charge(uint64_t(10) * count);
    if (part == 0) state_.trail.resize(count);
    if (part == 1) state_.clauses.resize(count);
    if (part == 2) state_.activity.resize(count);
    if (part == 3) state_.learning.resize(count);
    if (part == 4)
      for (int v = int(state_.preferred.size()); v < count; v++) state_.preferred.push_back(2 * v);
  }

  // A cell with a variable for each option must take one of them.
  void require_some_color(const Variables::Cell& cell) {
    if (cell.count == 1) return;
    std::vector<Literal> clause;
    for (int i = 0; i < cell.count; i++) clause.push_back(2 * (cell.first + i));
    state_.adopt(clause, Clauses::permanent);
  }
};

}  // namespace nonokit
