// From a conflict to a clause that prevents it, and others like it.
//
// Literals of the latest guess's level are replaced by their reasons until only one is left (the
// first unique implication point). Literals that the others imply are then left out.
#pragma once

#include <span>
#include <vector>

#include "activity.hpp"
#include "clauses.hpp"
#include "explanation.hpp"
#include "propagation.hpp"

namespace nonokit {

class Learning {
 public:
  // What was learnt. Going back to `jump_level` leaves only the clause's first literal open. The
  // second is from that level.
  std::vector<Literal> clause;
  int glue = 0, jump_level = 0;

  Learning(const Puzzle& puzzle, const Board& start, const Variables& variables, const Trail& trail,
           Clauses& clauses, Activity& activity, Work& work)
      : variables_(variables),
        trail_(trail),
        clauses_(clauses),
        activity_(activity),
        work_(work),
        lines_(puzzle, start, variables, trail, work) {}

  void resize(int variables) {
    seen_.resize(variables);
    judged_.resize(variables);
    remembered_.resize(variables);
  }

  bool busy() const { return pending_ > 0; }

  // A variable was taken back, so what its line said about it no longer holds.
  void forget_reason(int v) { remembered_[v].size = unknown; }

  // Takes up the conflict that propagation just met. False if it rests on no guess at all.
  bool begin(const Propagation& propagation) {
    if (reasons_.size() > most_remembered) forget_reasons();
    std::span<const Literal> conflict = propagation.clash;
    if (propagation.conflict >= 0) {
      clauses_.touch(propagation.conflict);
      conflict = clauses_.literals(propagation.conflict);
    } else if (propagation.conflict != sibling) {
      size_t first = reasons_.size();
      lines_.explain(line_of(propagation.conflict), Explanation::failure, seen_, reasons_);
      conflict = std::span(reasons_).subspan(first);
    }
    level_ = 0;
    for (Literal literal : conflict) level_ = std::max(level_, trail_.of(literal).level);
    clause.assign(1, 0);
    cursor_ = trail_.end_of(level_);
    take_in(conflict);
    return level_ > 0;
  }

  // Goes on with the conflict. True once the clause is learnt, and false if the slice ends first.
  bool run() {
    for (;;) {
      if (work_.paused()) return false;
      if (reasons_.size() > most_remembered) forget_reasons();
      Literal latest;
      do latest = trail_.literals[--cursor_];
      while (!seen_[variable(latest)]);
      seen_[variable(latest)] = false;
      if (--pending_ == 0) {
        clause[0] = negation(latest);
        break;
      }
      take_in(reason_for(latest));
    }
    shorten();
    measure();
    return true;
  }

 private:
  static constexpr int unknown = -1;
  static constexpr size_t most_remembered = 1 << 18;
  enum Judgement : uint8_t { unjudged, implied, needed };
  struct Span {
    int first = 0, size = unknown;
  };

  const Variables& variables_;
  const Trail& trail_;
  Clauses& clauses_;
  Activity& activity_;
  Work& work_;
  Explanation lines_;
  std::vector<uint8_t> seen_;  // in the clause, or waiting to be replaced
  std::vector<Judgement> judged_;
  std::vector<int> marked_;
  std::vector<Literal> reasons_;  // the reasons that lines and cells have given
  std::vector<Span> remembered_;  // where each variable's is
  std::vector<uint8_t> level_used_;
  int level_ = 0, pending_ = 0;
  size_t cursor_ = 0;
  uint64_t shortening_ends_ = 0;

  void forget_reasons() {
    reasons_.clear();
    for (Literal literal : trail_.literals) forget_reason(variable(literal));
  }

  // The false literals that forced `literal`. The next call may move them.
  std::span<const Literal> reason_for(Literal literal) {
    Reason reason = trail_.of(literal).reason;
    if (reason >= 0) {
      clauses_.touch(reason);
      return clauses_.literals(reason).subspan(1);
    }
    Span& span = remembered_[variable(literal)];
    if (span.size == unknown) {
      span.first = int(reasons_.size());
      if (reason == sibling) reasons_.push_back(negation(picked_beside(literal)));
      else lines_.explain(line_of(reason), literal, seen_, reasons_);
      span.size = int(reasons_.size()) - span.first;
    }
    return std::span(reasons_).subspan(span.first, span.size);
  }

  // The colour that was picked for a cell before `literal` ruled another out.
  Literal picked_beside(Literal literal) const {
    Literal other = 2 * variables_.cell_of(variable(literal)).first;
    while (!trail_.is_true(other) || trail_.of(other).order > trail_.of(literal).order) other += 2;
    return other;
  }

  void take_in(std::span<const Literal> literals) {
    work_.charge(20 + 8 * literals.size());
    for (Literal literal : literals) {
      int v = variable(literal), level = trail_.of(literal).level;
      if (seen_[v] || level == 0) continue;
      seen_[v] = true;
      activity_.bump(v);
      if (level == level_) pending_++;
      else clause.push_back(literal);
    }
  }

  void shorten() {
    // This part cannot pause, and is optional, so it gets a few milliseconds at most.
    shortening_ends_ = work_.ticks + 4'000'000;
    level_used_.resize(trail_.level() + 1);
    auto others = std::span(clause).subspan(1);
    for (Literal literal : others) {
      level_used_[trail_.of(literal).level] = true;
      marked_.push_back(variable(literal));
    }
    auto redundant = [&](Literal literal) { return follows(negation(literal), 0); };
    clause.erase(std::remove_if(clause.begin() + 1, clause.end(), redundant), clause.end());
    for (int v : marked_) {
      seen_[v] = level_used_[trail_.of(2 * v).level] = false;
      judged_[v] = unjudged;
    }
    marked_.clear();
  }

  // Whether a true literal follows from the falsity of the clause's other literals.
  bool follows(Literal literal, int depth) {
    if (trail_.of(literal).reason == decided || depth > 20 || work_.ticks > shortening_ends_)
      return false;
    for (size_t i = 0, size = reason_for(literal).size(); i < size; i++) {
      Literal cause = reason_for(literal)[i];
      int v = variable(cause), level = trail_.of(cause).level;
      work_.charge(5);
      if (level == 0 || seen_[v]) continue;
      if (judged_[v] == unjudged) {
        if (!level_used_[level]) return false;
        judged_[v] = follows(negation(cause), depth + 1) ? implied : needed;
        marked_.push_back(v);
      }
      if (judged_[v] == needed) return false;
    }
    return true;
  }

  void measure() {
    glue = 1;
    jump_level = 0;
    for (size_t i = 1; i < clause.size(); i++) {
      int level = trail_.of(clause[i]).level;
      glue += !level_used_[level];
      level_used_[level] = true;
      if (level > jump_level) {
        jump_level = level;
        std::swap(clause[1], clause[i]);
      }
    }
    for (Literal literal : clause) level_used_[trail_.of(literal).level] = false;
  }
};

}  // namespace nonokit
