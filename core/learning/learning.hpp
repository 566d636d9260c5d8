// From a conflict to a clause that prevents it, and others like it.
//
// Literals of the latest guess's level are replaced by their reasons until only one is left (the
// first unique implication point). Literals that the others imply are then left out.
#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "learning/activity.hpp"
#include "learning/causes.hpp"

namespace nonokit {

class Learning {
 public:
  // What was learnt. Going back to `jump_level` leaves only the clause's first literal open. The
  // second is from that level.
  std::vector<Literal> clause;
  int glue = 0, jump_level = 0;

  Learning(const Puzzle& puzzle, const Board& start, const Variables& variables, const Trail& trail,
           Clauses& clauses, Activity& activity, Work& work)
      : trail_(trail),
        activity_(activity),
        work_(work),
        causes_(puzzle, start, variables, trail, clauses, seen_, work) {}

  void resize(int variables) {
    seen_.resize(variables);
    judged_.resize(variables);
    causes_.resize(variables);
  }

  bool busy() const { return pending_ > 0; }

  // A variable was taken back.
  void release(int v) { causes_.release(v); }

  // Takes up the conflict that propagation just met. False if it rests on no guess at all.
  bool begin(const Propagation& propagation) {
    causes_.trim();
    const std::span<const Literal> conflict = causes_.of(propagation);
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
      causes_.trim();
      Literal latest;
      do latest = trail_.literals[--cursor_];
      while (!seen_[variable(latest)]);
      seen_[variable(latest)] = false;
      if (--pending_ == 0) {
        clause[0] = negation(latest);
        break;
      }
      take_in(causes_.of(latest));
    }
    shorten();
    measure();
    assert(jump_level < level_);
    return true;
  }

 private:
  enum Judgement : uint8_t { unjudged, implied, needed };

  const Trail& trail_;
  Activity& activity_;
  Work& work_;
  std::vector<uint8_t> seen_;  // in the clause, or waiting to be replaced
  Causes causes_;
  std::vector<Judgement> judged_;
  std::vector<int> marked_;
  std::vector<uint8_t> level_used_;
  int level_ = 0, pending_ = 0;
  size_t cursor_ = 0;
  uint64_t shortening_ends_ = 0;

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
    if (trail_.of(literal).reason == decided || depth > 100 || work_.ticks > shortening_ends_)
      return false;
    for (size_t i = 0, size = causes_.of(literal).size(); i < size; i++) {
      Literal cause = causes_.of(literal)[i];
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
