// What the parts of the search share: the trail, the clauses, and the moves that keep them in step.
#pragma once

#include <cassert>
#include <vector>

#include "learning/learning.hpp"
#include "search/exchange.hpp"
#include "search/settings.hpp"

namespace nonokit {

struct Statistics {
  int64_t decisions = 0, conflicts = 0, dives = 0;
};

struct SearchState {
  const Puzzle& puzzle;
  const Board& start;  // where line logic stalled
  Variables& variables;
  Work& work;
  const size_t clause_bytes;  // the most that learnt clauses may take
  Trail trail{variables, start};
  Clauses clauses{};
  Activity activity{};
  Propagation propagation{puzzle, variables, trail, clauses, work};
  Learning learning{puzzle, start, variables, trail, clauses, activity, work};
  std::vector<Literal> preferred{};  // for each variable, as it last was
  Mailbox outbox{}, inbox{};
  Statistics statistics{};

  void guess(Literal literal) {
    statistics.decisions++;
    trail.open_level();
    trail.push(literal, decided);
  }

  void backtrack(int level) {
    assert(level >= 0 && !learning.busy());
    if (level >= trail.level()) return;
    work.charge(10 * (trail.literals.size() - trail.end_of(level)));
    trail.backtrack(level, [&](Literal literal) {
      preferred[variable(literal)] = literal;
      activity.release(variable(literal), trail.clock - trail.of(literal).clock);
      learning.release(variable(literal));
    });
    propagation.rewind();
  }

  // Stores a clause whose only open literal is its first, and sets that.
  void enforce(std::span<const Literal> clause, int glue) {
    assert(std::ranges::all_of(clause.subspan(1), [&](Literal l) { return trail.is_false(l); }));
    trail.push(clause[0], clause.size() == 1 ? decided : clauses.add(clause, glue));
  }

  // Adds a clause while no guess is open. False if it cannot be met.
  bool adopt(std::span<const Literal> clause, int glue) {
    assert(trail.level() == 0);
    std::vector<Literal> open;
    for (Literal literal : clause) {
      if (trail.is_true(literal)) return true;
      if (trail.is_open(literal)) open.push_back(literal);
    }
    work.charge(100);
    if (open.size() == 1) trail.push(open[0], decided);
    if (open.size() > 1) clauses.add(open, glue);
    return !open.empty();
  }
};

}  // namespace nonokit
