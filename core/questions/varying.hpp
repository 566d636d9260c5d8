// The cells that are not the same in all of a puzzle's solutions.
//
// Each search keeps one solution outside some region of the grid, and demands a difference from it
// in a cell that is not yet known to vary. The independent parts come first, with a little work
// each. Small overlapping patches follow, because where a search of a whole part finds nothing, one
// that keeps most of the solution soon does. Last, the parts are searched to the end.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "grades/deduction.hpp"
#include "lines/parts.hpp"
#include "questions/question.hpp"
#include "questions/solutions.hpp"
#include "solver.hpp"

namespace nonokit {

class Varying : public Question {
 public:
  // There must be at least one solution.
  Varying(Solver& solver, const std::vector<Cells>& solutions)
      : solver_(solver),
        puzzle_(solver.puzzle()),
        checker_(puzzle_),
        logic_(puzzle_, solver.assumed(), false),
        solution_(solutions[0]),
        states_(puzzle_.cells(), State::Unsettled) {
    for (const Cells& solution : solutions)
      if (!note(solution)) status_ = NK_BAD_SOLUTION;
  }

  Numbers answer(int list) const override {
    Numbers cells;
    if (list != NK_VARYING_CELLS && list != NK_UNSETTLED_CELLS) return cells;
    const State wanted = list == NK_VARYING_CELLS ? State::Varies : State::Unsettled;
    for (int cell = 0; cell < puzzle_.cells(); cell++)
      if (states_[cell] == wanted) cells.push_back(cell);
    return cells;
  }

 private:
  enum class State : uint8_t { Unsettled, Varies, Same };
  enum class Stage { LineLogic, Parts, Patches, PartsToTheEnd };
  using Region = std::vector<int>;

  static constexpr uint64_t part_units = 50'000, patch_units = 20'000;
  static constexpr int patch_side = 16, patch_stride = 12;

  Solver& solver_;
  const Puzzle& puzzle_;
  SolutionChecker checker_;
  Deduction logic_;
  const Cells solution_;
  std::vector<State> states_;
  std::vector<Region> parts_, patches_;  // the parts with the smallest first
  Stage stage_ = Stage::LineLogic;
  size_t next_ = 0;  // the region that is being searched

  Solver* search_ = nullptr;  // of that region
  uint64_t search_ends_ = 0;  // in its own units
  std::unique_ptr<Solver> own_search_;
  // The largest part takes most of the work, so its search is kept, with all that it has learnt.
  Solver* largest_search_ = nullptr;
  std::unique_ptr<Solver> own_largest_search_;

  const std::vector<Region>& regions() const {
    return stage_ == Stage::Patches ? patches_ : parts_;
  }
  const Region& region() const { return regions()[next_]; }

  int step() override {
    if (stage_ == Stage::LineLogic) return follow_line_logic();
    if (search_) return search();
    if (next_ == regions().size()) return next_stage();
    work_.charge(region().size());
    if (std::ranges::any_of(region(), [&](int cell) { return is_unsettled(cell); })) begin_search();
    else next_++;
    return NK_PAUSED;
  }

  bool is_unsettled(int cell) const { return states_[cell] == State::Unsettled; }

  int follow_line_logic() {
    const int status =
        delegate(logic_.work(), [&](int units) { return logic_.run(NK_EXPERT, units); });
    if (status == NK_PAUSED) return NK_PAUSED;
    if (status == NK_EXHAUSTED) return NK_BAD_SOLUTION;
    parts_ = parts_of(puzzle_, logic_.board());
    const Cells known = logic_.board().cells();
    for (int cell = 0; cell < puzzle_.cells(); cell++)
      if (known[cell] != NK_UNDECIDED) states_[cell] = State::Same;
    stage_ = Stage::Parts;
    return NK_PAUSED;
  }

  int next_stage() {
    next_ = 0;
    if (std::ranges::count(states_, State::Unsettled) == 0) return NK_FOUND;
    if (stage_ == Stage::Patches) {
      stage_ = Stage::PartsToTheEnd;
      return NK_STALLED;
    }
    lay_patches();
    stage_ = Stage::Patches;
    return NK_PAUSED;
  }

  void lay_patches() {
    for (int top = 0; top < puzzle_.height; top += patch_stride)
      for (int left = 0; left < puzzle_.width; left += patch_stride) {
        Region& patch = patches_.emplace_back();
        for (int row = top; row < std::min(top + patch_side, puzzle_.height); row++)
          for (int column = left; column < std::min(left + patch_side, puzzle_.width); column++)
            patch.push_back(puzzle_.cell(puzzle_.row_line(row), column));
      }
    work_.charge(uint64_t(4) * puzzle_.cells());
  }

  void begin_search() {
    const bool is_largest = stage_ != Stage::Patches && next_ + 1 == parts_.size();
    if (!is_largest) {
      own_search_ = search_of_region();
      search_ = own_search_.get();
    } else if (largest_search_) {
      search_ = largest_search_;
    } else if (solver_.at_solution()) {
      search_ = largest_search_ = &solver_;
      demand_a_difference();
    } else {
      own_largest_search_ = search_of_region();
      search_ = largest_search_ = own_largest_search_.get();
    }
    const uint64_t units = stage_ == Stage::Parts ? part_units : patch_units;
    search_ends_ = stage_ == Stage::PartsToTheEnd ? UINT64_MAX : search_->work().units() + units;
  }

  // With the other cells given, and not just assumed, the search is only as large as the region.
  std::unique_ptr<Solver> search_of_region() {
    Planes givens(solution_, puzzle_.colors);
    for (int cell : region())
      if (states_[cell] != State::Same) givens.set_options(cell, logic_.board().options(cell));
    work_.charge(uint64_t(4) * puzzle_.cells());
    auto search = std::make_unique<Solver>(puzzle_.with_givens(std::move(givens)));
    search->choices.megabytes = solver_.choices.megabytes;
    return search;
  }

  int search() {
    const uint64_t used = search_->work().units();
    if (used >= search_ends_) return leave_region();
    auto run = [&](int units) { return search_->run(units); };
    const int status = delegate(search_->work(), run, search_ends_ - used);
    if (status == NK_EXHAUSTED) {
      // A patch proves nothing, since its cells might vary along with some outside it.
      if (stage_ != Stage::Patches)
        for (int cell : region())
          if (is_unsettled(cell)) states_[cell] = State::Same;
      return leave_region();
    }
    if (status == NK_FOUND) {
      if (!note(search_->solution()->cells())) return NK_BAD_SOLUTION;
      demand_a_difference();
      return NK_PAUSED;
    }
    return status == NK_STALLED ? int(NK_PAUSED) : status;
  }

  int leave_region() {
    search_ = nullptr;
    own_search_.reset();
    next_++;
    return NK_PAUSED;
  }

  void demand_a_difference() {
    Cells unvaried(puzzle_.cells(), NK_UNDECIDED);
    for (int cell : region())
      if (states_[cell] != State::Varies) unvaried[cell] = solution_[cell];
    search_->differ(unvaried);
  }

  // False if the solution fails its check.
  bool note(const Cells& other) {
    if (!checker_.accepts(other, solver_.assumed(), work_)) return false;
    for (int cell = 0; cell < puzzle_.cells(); cell++)
      if (other[cell] != solution_[cell]) states_[cell] = State::Varies;
    return true;
  }
};

}  // namespace nonokit
