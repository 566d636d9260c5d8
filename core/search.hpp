// The search: guess, propagate, learn from each conflict, and jump back.
//
// Dives, which follow the beliefs, are good at finding a solution. Spells of guessing by activity
// are good at proving that there is none. The two take turns, and share what they learn.
#pragma once

#include <vector>

#include "activity.hpp"
#include "branches.hpp"
#include "dive.hpp"
#include "exchange.hpp"
#include "learning.hpp"
#include "propagation.hpp"
#include "schedule.hpp"

namespace nonokit {

class Search {
 public:
  enum class Outcome { Paused, Found, Exhausted };

  Mailbox outbox, inbox;

  // `start` is where line logic stalled. Clauses may take `spare_bytes`.
  Search(const Puzzle& puzzle, const Board& start, const Variables& variables, Work& work,
         uint32_t seed, int racer, size_t spare_bytes)
      : variables_(variables),
        work_(work),
        // Forgetting holds two copies of the clauses, and a vector may hold twice what it uses.
        clause_bytes_(std::min<size_t>(spare_bytes / 4, 16 << 20)),
        random_(uint64_t(racer) << 32 | seed),
        schedule_(racer),
        trail_(variables, start),
        clauses_(variables.count()),
        activity_(variables.count()),
        propagation_(puzzle, variables, trail_, clauses_, work),
        learning_(puzzle, start, variables, trail_, clauses_, activity_, work),
        dive_(puzzle, start, variables, work),
        preferred_(variables.count()) {
    for (int v = 0; v < variables.count(); v++) preferred_[v] = 2 * v + 1;
    std::vector<Literal> some_color;
    for (const auto& cell : variables.cells) {
      if (cell.count == 1) continue;
      some_color.clear();
      for (int i = 0; i < cell.count; i++) some_color.push_back(2 * (cell.first + i));
      clauses_.add(some_color, Clauses::permanent);
    }
    clause_bytes_ += 2 * clauses_.bytes();
  }

  // An upper bound on the memory taken by everything but learnt clauses.
  static size_t bytes(const Puzzle& puzzle, size_t variables) {
    size_t per_variable = puzzle.colors == 2 ? 200 : 280;
    return Board::bytes(puzzle) + size_t(puzzle.cells()) * puzzle.colors * sizeof(Literal) +
           variables * per_variable + Beliefs::bytes(puzzle, variables) + (2 << 20);
  }

  // After Found, the solution.
  const Board& board() const { return trail_.board; }

  // Removes from `board` what has been ruled out without any guess.
  void narrow(Board& board) const {
    for (size_t i = 0; i < trail_.end_of(0); i++)
      if (Option option = variables_.removes(trail_.literals[i]); option.color >= 0)
        board.remove(option);
  }

  Outcome run() {
    if (std::exchange(at_solution_, false) && !leave_solution()) return Outcome::Exhausted;
    while (!work_.paused()) {
      if (learning_.busy()) {
        if (learning_.run()) jump_back();
        continue;
      }
      auto outcome = propagation_.run();
      if (outcome == Propagation::Outcome::Paused) break;
      if (outcome == Propagation::Outcome::Conflict) {
        if (!learning_.begin(propagation_)) return Outcome::Exhausted;
      } else if (trail_.level() == 0 && forgetting_due()) {
        forget();
      } else if (trail_.level() == 0 && !inbox.empty()) {
        if (!read_inbox()) return Outcome::Exhausted;
      } else if (trail_.level() < branches_.depth()) {
        if (!follow_branch()) return Outcome::Exhausted;
      } else if (trail_.complete()) {
        at_solution_ = true;
        return Outcome::Found;
      } else {
        advance();
      }
    }
    return Outcome::Paused;
  }

 private:
  const Variables& variables_;
  Work& work_;
  size_t clause_bytes_;
  Random random_;
  Schedule schedule_;
  Trail trail_;
  Clauses clauses_;
  Activity activity_;
  Propagation propagation_;
  Learning learning_;
  Dive dive_;
  Branches branches_;
  std::vector<Literal> preferred_;  // for each variable, as it last was or was believed to be
  bool at_solution_ = false, found_before_ = false;

  void prefer(Literal literal) { preferred_[variable(literal)] = literal; }

  void guess(Literal literal) {
    trail_.open_level();
    trail_.push(literal, decided);
  }

  void backtrack(int level) {
    if (level >= trail_.level()) return;
    work_.charge(10 * (trail_.literals.size() - trail_.end_of(level)));
    trail_.backtrack(level, [&](Literal literal) {
      prefer(literal);
      activity_.insert(variable(literal));
      learning_.forget_reason(variable(literal));
    });
    propagation_.rewind();
  }

  // Everything is propagated and cells are still open: guess, or turn to something else.
  void advance() {
    if (clauses_.bytes() > clause_bytes_) dive_.stop();
    if (dive_.active()) {
      auto literal = dive_.step(trail_, random_, [&](Literal believed) { prefer(believed); });
      if (literal) guess(*literal);
    } else if (schedule_.dive_due() && !forgetting_due()) {
      backtrack(0);
      dive_.begin(schedule_.next_dive());
    } else if (schedule_.restart_due() || forgetting_due()) {
      backtrack(0);
      schedule_.note_restart();
    } else {
      work_.charge(100);
      guess(preferred_[activity_.best(trail_)]);
    }
  }

  // Acts on the clause that was just learnt.
  void jump_back() {
    schedule_.note_conflict(learning_.glue, dive_.active());
    dive_.setback();
    activity_.decay(0.95);
    clauses_.tick();
    backtrack(learning_.jump_level);
    enforce(learning_.clause, learning_.glue);
    if (learning_.glue <= 4) outbox.post(learning_.clause, learning_.glue);
  }

  // Stores a clause whose only open literal is its first, and sets that.
  void enforce(std::span<const Literal> clause, int glue) {
    trail_.push(clause[0], clause.size() == 1 ? decided : clauses_.add(clause, glue));
  }

  bool forgetting_due() const {
    return schedule_.forgetting_due() || clauses_.bytes() > clause_bytes_;
  }
  void forget() {
    work_.charge(clauses_.bytes() + 4 * variables_.count());
    clauses_.forget(trail_, clause_bytes_ / 2);
    schedule_.note_forgetting();
  }

  // Adds other racers' clauses, with no guess open. False if one of them cannot be met.
  bool read_inbox() {
    bool consistent = true;
    std::vector<Literal> open;
    Mailbox::read(inbox.collect(), [&](std::span<const Literal> clause, int glue) {
      open.clear();
      for (Literal literal : clause) {
        if (literal < 0 || variable(literal) >= variables_.count() || trail_.is_true(literal))
          return;
        if (trail_.is_open(literal)) open.push_back(literal);
      }
      if (open.empty()) consistent = false;
      else if (open.size() == 1) trail_.push(open[0], decided);
      else clauses_.add(open, std::max(1, glue));
    });
    return consistent;
  }

  // Rules out the solution just reported. False if that leaves nothing.
  bool leave_solution() {
    dive_.stop();
    schedule_.note_solution();
    if (trail_.level() == 0) return false;
    if (std::exchange(found_before_, true)) {
      for (int level = branches_.depth(); level < trail_.level(); level++)
        branches_.extend(trail_.literals[trail_.end_of(level)]);
      return next_branch(branches_.depth());
    }
    // The first is ruled out by a clause, which leaves a proof of uniqueness free to go anywhere.
    std::vector<Literal> clause;
    for (int level = trail_.level() - 1; level >= 0; level--)
      clause.push_back(negation(trail_.literals[trail_.end_of(level)]));
    backtrack(trail_.level() - 1);
    enforce(clause, Clauses::permanent);
    clause_bytes_ += 4 * clause.size() * sizeof(Literal);
    outbox.post(clause, 1);
    return true;
  }

  bool follow_branch() {
    Literal literal = branches_[trail_.level()];
    if (trail_.is_false(literal)) return next_branch(trail_.level() + 1);
    work_.charge(10);
    if (trail_.is_open(literal)) guess(literal);
    else trail_.open_level();
    return true;
  }

  bool next_branch(int done) {
    if (!branches_.advance(done)) return false;
    backtrack(branches_.depth() - 1);
    return true;
  }
};

}  // namespace nonokit
