// Checking a player's marks against every solution, and not against one stored picture.
//
// A mark is wrong if no solution has it. Marks can also fail only together, and then the check
// looks for a conflict among them, from which no mark can be left out.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "grades/deduction.hpp"
#include "questions/question.hpp"
#include "questions/solutions.hpp"
#include "solver.hpp"

namespace nonokit {

class MarkCheck : public Question {
 public:
  // The marks are what the solver assumes now. The check makes its own assumptions after that.
  MarkCheck(Solver& solver, const std::vector<Cells>& solutions)
      : solver_(solver), puzzle_(solver.puzzle()), checker_(puzzle_), logic_(puzzle_, {}, false) {
    if (const std::optional<Planes>& assumed = solver.assumed())
      for (int cell = 0; cell < puzzle_.cells(); cell++)
        if (const Word colors = assumed->options(cell); colors != puzzle_.all_colors())
          marks_.push_back({cell, colors});
    suspects_.resize(marks_.size());
    std::iota(suspects_.begin(), suspects_.end(), 0);
    for (const Cells& solution : solutions)
      if (!note(solution, std::nullopt)) status_ = NK_BAD_SOLUTION;
  }

  Numbers answer(int list) const override {
    Numbers numbers;
    if (list == NK_FIT) numbers = {fit_, stage_ > Stage::EachAlone};
    if (list == NK_WRONG_MARKS && fit_ == NK_MISTAKEN)
      for (const Mark& mark : marks_)
        if (mark.wrong) numbers.push_back(mark.cell);
    if (list == NK_CONFLICT && fit_ == NK_MISTAKEN && !any_wrong_)
      for (int mark : suspects_) numbers.push_back(marks_[mark].cell);
    return numbers;
  }

 private:
  enum class Stage { LineLogic, AllTogether, NoneAtAll, EachAlone, Disputed, Dropping, Over };
  struct Mark {
    int cell;
    Word colors;
    bool wrong = false;
  };
  using Some = std::vector<int>;  // places in `marks_`

  Solver& solver_;
  const Puzzle& puzzle_;
  SolutionChecker checker_;
  Deduction logic_;
  std::vector<Mark> marks_;
  std::vector<std::vector<bool>> missed_;  // for each solution so far, the marks that it lacks
  Some suspects_;                          // marks that no solution has together, if any fail
  Some tried_;                             // those that the solver is searching with
  bool searching_ = false;
  size_t next_ = 0;
  Stage stage_ = Stage::LineLogic;
  int fit_ = NK_UNCHECKED;
  bool any_wrong_ = false;

  int step() override {
    if (stage_ == Stage::LineLogic) return refute_by_line_logic();
    if (searching_) return search();
    tried_ = next_trial();
    work_.charge(20 + tried_.size() * (1 + missed_.size()));
    if (is_in_a_known_solution(tried_)) return conclude(true);
    Planes planes(puzzle_.cells(), puzzle_.colors);
    for (int mark : tried_) planes.set_options(marks_[mark].cell, marks_[mark].colors);
    solver_.assume(std::move(planes));
    searching_ = true;
    return NK_PAUSED;
  }

  // Line logic is quick, so what it refutes is reported however hard the search is.
  int refute_by_line_logic() {
    const int status =
        delegate(logic_.work(), [&](int units) { return logic_.run(NK_EXPERT, units); });
    if (status == NK_PAUSED) return NK_PAUSED;
    if (status == NK_EXHAUSTED) return end(NK_UNSOLVABLE);
    for (Mark& mark : marks_)
      if (!(mark.colors & logic_.board().options(mark.cell))) blame(mark);
    stage_ = any_wrong_ ? Stage::NoneAtAll : Stage::AllTogether;
    return NK_PAUSED;
  }

  Some next_trial() const {
    switch (stage_) {
      case Stage::AllTogether: return suspects_;
      case Stage::EachAlone: return {int(next_)};
      case Stage::Disputed: return disputed();
      case Stage::Dropping: {
        Some rest = suspects_;
        rest.erase(rest.begin() + next_);
        return rest;
      }
      default: return {};
    }
  }

  // Takes in whether some solution has all the marks that were tried, and moves on.
  int conclude(bool possible) {
    switch (stage_) {
      case Stage::AllTogether:
        if (possible) return end(NK_FITTING);
        fit_ = NK_MISTAKEN;
        stage_ = Stage::NoneAtAll;
        return NK_PAUSED;
      case Stage::NoneAtAll:
        if (!possible) return end(NK_UNSOLVABLE);
        stage_ = Stage::EachAlone;
        return skip_wrong_marks();
      case Stage::EachAlone:
        if (!possible) blame(marks_[next_]);
        next_++;
        return skip_wrong_marks();
      case Stage::Disputed:
        if (!possible) suspects_ = tried_;
        stage_ = Stage::Dropping;
        next_ = 0;
        return NK_PAUSED;
      default:
        if (possible) next_++;
        else suspects_ = tried_;
        return next_ < suspects_.size() ? int(NK_PAUSED) : end(NK_MISTAKEN);
    }
  }

  int skip_wrong_marks() {
    while (next_ < marks_.size() && marks_[next_].wrong) next_++;
    if (next_ < marks_.size()) return NK_PAUSED;
    if (any_wrong_) return end(NK_MISTAKEN);
    stage_ = Stage::Disputed;
    return NK_STALLED;
  }

  // Marks that every solution so far has are unlikely to matter, so they are left out at once.
  Some disputed() const {
    Some some;
    for (int mark : suspects_)
      if (std::ranges::any_of(missed_, [&](const auto& missed) { return missed[mark]; }))
        some.push_back(mark);
    return some;
  }

  bool is_in_a_known_solution(const Some& some) const {
    return std::ranges::any_of(missed_, [&](const auto& missed) {
      return std::ranges::none_of(some, [&](int mark) { return missed[mark]; });
    });
  }

  int search() {
    const int status = delegate(solver_.work(), [&](int units) { return solver_.run(units); });
    if (status == NK_PAUSED || status == NK_STALLED) return NK_PAUSED;
    if (status != NK_FOUND && status != NK_EXHAUSTED) return status;
    searching_ = false;
    if (status == NK_FOUND && !note(solver_.solution()->cells(), solver_.assumed()))
      return NK_BAD_SOLUTION;
    return conclude(status == NK_FOUND);
  }

  // False if the solution fails its check.
  bool note(const Cells& solution, const std::optional<Planes>& assumed) {
    if (!checker_.accepts(solution, assumed, work_)) return false;
    std::vector<bool>& missed = missed_.emplace_back();
    for (const Mark& mark : marks_) missed.push_back(!(mark.colors >> solution[mark.cell] & 1));
    return true;
  }

  void blame(Mark& mark) {
    mark.wrong = any_wrong_ = true;
    fit_ = NK_MISTAKEN;
  }

  int end(int fit) {
    fit_ = fit;
    stage_ = Stage::Over;
    return NK_FOUND;
  }
};

}  // namespace nonokit
