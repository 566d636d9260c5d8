// The false literals that forced a literal, or that made a conflict.
//
// A clause holds its own. A line must explain, which is slow. But the search comes back to the same
// places again and again, and an explanation stays true. So each literal keeps a list of its
// explanations, the last one used in front, and the first few are tried before a new one is made.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "learning/blame.hpp"
#include "learning/clauses.hpp"
#include "learning/propagation.hpp"

namespace nonokit {

class Causes {
 public:
  // `cheap` is as Blame takes it.
  Causes(const Puzzle& puzzle, const Board& start, const Variables& variables, const Trail& trail,
         Clauses& clauses, const std::vector<uint8_t>& cheap, Work& work)
      : variables_(variables),
        trail_(trail),
        clauses_(clauses),
        cheap_(cheap),
        work_(work),
        lines_(puzzle, start, variables, trail, work) {}

  void resize(int variables) {
    front_.resize(2 * variables, none);
    current_.resize(variables);
  }

  // A variable was taken back, and may next be set for another reason.
  void release(int v) { current_[v] = false; }

  // Forgets every explanation, if there are many.
  void trim() {
    if (store_.size() <= 1 << 18) return;
    work_.charge(current_.size());
    store_.clear();
    std::ranges::fill(front_, none);
    std::ranges::fill(current_, false);
  }

  // Any later call may move what these two return.
  std::span<const Literal> of(const Propagation& failed) {
    if (failed.conflict == sibling) return failed.clash;
    if (failed.conflict >= 0) return use(failed.conflict);
    const size_t first = store_.size();
    lines_.explain(line_of(failed.conflict), Blame::failure, cheap_, store_);
    return std::span(store_).subspan(first);
  }

  std::span<const Literal> of(Literal literal) {
    const Reason reason = trail_.of(literal).reason;
    if (reason >= 0) return use(reason).subspan(1);
    if (!current_[variable(literal)] && !recall(literal)) explain(literal, reason);
    current_[variable(literal)] = true;
    return stored(front_[literal]);
  }

 private:
  static constexpr int none = -1, most_tries = 4;
  enum { size_field, next_field, header };

  const Variables& variables_;
  const Trail& trail_;
  Clauses& clauses_;
  const std::vector<uint8_t>& cheap_;
  Work& work_;
  Blame lines_;
  std::vector<int32_t> store_;
  std::vector<int32_t> front_;    // for each literal, where its list begins
  std::vector<uint8_t> current_;  // for each variable, whether the front one is known to apply

  std::span<const Literal> use(Reason clause) {
    clauses_.touch(clause);
    return clauses_.literals(clause);
  }

  std::span<const Literal> stored(int place) const {
    return {store_.data() + place + header, size_t(store_[place + size_field])};
  }

  // Brings to the front an explanation whose literals were all false before `literal` was set.
  bool recall(Literal literal) {
    const int order = trail_.of(literal).order;
    auto came_first = [&](Literal cause) {
      return int(trail_.is_false(cause)) & int(trail_.of(cause).order < order);
    };
    int32_t* link = &front_[literal];
    for (int tries = 0; *link != none && tries < most_tries; tries++) {
      const int place = *link;
      int32_t& next = store_[place + next_field];
      work_.charge(15);
      if (std::ranges::all_of(stored(place), came_first)) {
        *link = next;
        next = std::exchange(front_[literal], place);
        return true;
      }
      link = &next;
    }
    return false;
  }

  void explain(Literal literal, Reason reason) {
    const int place = int(store_.size());
    store_.insert(store_.end(), {0, std::exchange(front_[literal], place)});
    if (reason == sibling) store_.push_back(negation(picked_beside(literal)));
    else lines_.explain(line_of(reason), literal, cheap_, store_);
    store_[place + size_field] = int(store_.size()) - place - header;
  }

  // The colour that was picked for a cell before `literal` ruled another out.
  Literal picked_beside(Literal literal) const {
    Literal other = 2 * variables_.cell_of(variable(literal)).first;
    while (!trail_.is_true(other) || trail_.of(other).order > trail_.of(literal).order) other += 2;
    return other;
  }
};

}  // namespace nonokit
