// The store of learnt clauses. Each is watched by its first two literals: it can force nothing
// while neither is false, so it is looked at only when one of them becomes so.
#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <vector>

#include "learning/trail.hpp"

namespace nonokit {

class Clauses {
 public:
  // A clause's glue is how many levels of guesses its literals came from. Low glue predicts use.
  // Glue 0 marks a clause that states a rule, and must never be forgotten.
  // A demand, of which there is at most one, is a rule until it is withdrawn.
  static constexpr int permanent = 0, demand = -1;

  struct Watch {
    Reason clause;
    Literal blocker;  // another of its literals: if that is true, the clause need not be read
  };

  void resize(int variables) { watches_.resize(2 * variables); }

  std::span<Literal> literals(Reason clause) {
    return {&arena_[clause + header], size_t(arena_[clause + size_field])};
  }
  std::vector<Watch>& watching(Literal literal) { return watches_[literal]; }
  void touch(Reason clause) { arena_[clause + used_field] = now_; }
  void tick() { now_++; }

  size_t bytes() const { return rule_bytes_ + learnt_bytes_; }
  size_t learnt_bytes() const { return learnt_bytes_; }
  int learnt() const {
    auto is_learnt = [&](Reason clause) { return arena_[clause + glue_field] > permanent; };
    return int(std::ranges::count_if(all_, is_learnt));
  }

  // Stores a clause of two or more literals.
  Reason add(std::span<const Literal> clause, int glue) {
    assert(clause.size() >= 2);
    Reason place = Reason(arena_.size());
    arena_.insert(arena_.end(), {int32_t(clause.size()), glue, now_});
    arena_.insert(arena_.end(), clause.begin(), clause.end());
    watches_[clause[0]].push_back({place, clause[1]});
    watches_[clause[1]].push_back({place, clause[0]});
    all_.push_back(place);
    (glue <= permanent ? rule_bytes_ : learnt_bytes_) += bytes_of(place);
    if (glue == demand) demand_ = place;
    return place;
  }

  // Lets the current demand be forgotten, because a stricter one is coming.
  void withdraw_demand() {
    if (demand_ < 0) return;
    rule_bytes_ -= bytes_of(demand_);
    learnt_bytes_ += bytes_of(demand_);
    arena_[demand_ + glue_field] = INT32_MAX;
    demand_ = -1;
  }

  // Keeps the more useful half and those of tight glue, within `most_bytes`, and strips them of
  // what is now certain.
  // Clauses move, so no guess may be open, and everything must have been propagated.
  void forget(const Trail& trail, int tight_glue, size_t most_bytes) {
    assert(trail.level() == 0);
    std::vector<int32_t> old;
    std::vector<Reason> ranked;
    old.swap(arena_);
    ranked.swap(all_);
    rule_bytes_ = learnt_bytes_ = 0;
    demand_ = -1;
    auto rank = [&](Reason clause) {
      int64_t glue = old[clause + glue_field], age = now_ - old[clause + used_field];
      return glue <= tight_glue ? glue : age + 300 * glue;
    };
    std::ranges::stable_sort(ranked, {}, rank);
    for (auto& list : watches_) {
      if (list.capacity() > 4 * list.size() + 16) list = std::vector<Watch>();
      list.clear();
    }
    auto is_rule = [&](Reason clause) { return old[clause + glue_field] <= permanent; };
    const size_t rules = std::ranges::count_if(ranked, is_rule);
    std::vector<Literal> open;
    for (size_t i = 0; i < ranked.size(); i++) {
      const int32_t* clause = &old[ranked[i]];
      int glue = clause[glue_field];
      bool useful = i <= rules + (ranked.size() - rules) / 2 || glue <= tight_glue;
      if (glue > permanent && (!useful || learnt_bytes_ > most_bytes)) break;
      std::span<const Literal> all(clause + header, clause[size_field]);
      if (std::ranges::any_of(all, [&](Literal l) { return trail.is_true(l); })) continue;
      open.clear();
      for (Literal literal : all)
        if (trail.is_open(literal)) open.push_back(literal);
      // Ages count from here, so that the clock cannot overflow.
      arena_[add(open, glue) + used_field] = std::max(clause[used_field] - now_, -(1 << 30));
    }
    now_ = 0;
  }

 private:
  enum { size_field, glue_field, used_field, header };

  std::vector<int32_t> arena_;
  std::vector<Reason> all_;
  std::vector<std::vector<Watch>> watches_;
  size_t rule_bytes_ = 0, learnt_bytes_ = 0;
  int32_t now_ = 0;  // conflicts since the last forgetting
  Reason demand_ = -1;

  size_t bytes_of(Reason clause) const {
    return (header + arena_[clause + size_field]) * sizeof(int32_t) + 3 * sizeof(Watch);
  }
};

}  // namespace nonokit
