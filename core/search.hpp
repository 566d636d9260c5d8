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
#include "starts.hpp"
#include "weighing.hpp"

namespace nonokit {

class Search {
 public:
  enum class Outcome { Paused, Found, Exhausted };

  Mailbox outbox, inbox;

  // `start` is where line logic stalled. Clauses may take `spare_bytes`.
  Search(const Puzzle& puzzle, const Board& start, Variables& variables, Work& work, uint32_t seed,
         int racer, size_t spare_bytes)
      : puzzle_(puzzle),
        start_(start),
        variables_(variables),
        work_(work),
        // Forgetting holds two copies of the clauses, and a vector may hold twice what it uses.
        clause_bytes_(std::min<size_t>(spare_bytes / 4, 16 << 20)),
        random_(uint64_t(racer) << 32 | seed),
        schedule_(puzzle, racer, seed != 0),
        trail_(variables, start),
        propagation_(puzzle, variables, trail_, clauses_, work),
        learning_(puzzle, start, variables, trail_, clauses_, activity_, work),
        dive_(puzzle, start, variables, work),
        weighing_(puzzle, start, work),
        weigh_at_(work.ticks + 20'000'000) {}

  // An upper bound on the memory taken by everything but learnt clauses.
  static size_t bytes(const Puzzle& puzzle, size_t variables) {
    size_t per_variable = puzzle.colors == 2 ? 200 : 280;
    return Board::bytes(puzzle) + size_t(puzzle.cells()) * puzzle.colors * sizeof(Literal) +
           variables * per_variable + Beliefs::bytes(puzzle, variables) + Weighing::bytes(puzzle) +
           PathStore::bytes(puzzle) + (2 << 20);
  }

  bool at_solution() const { return at_solution_; }
  // After Found, the solution.
  const Board& board() const { return trail_.board; }

  // Removes from `board` what has been ruled out without any guess.
  void narrow(Board& board) const {
    for (size_t i = 0; i < trail_.end_of(0); i++)
      if (Option option = variables_.removes(trail_.literals[i]); option.color >= 0)
        board.remove(option);
  }

  // Straight after Found: from now on only solutions that meet `clause` count. It must imply any
  // earlier demand and rule out every solution so far. False if nothing can meet it.
  bool demand(std::span<const Literal> clause) {
    at_solution_ = false;
    found_before_ = true;
    dive_.stop();
    schedule_.note_solution();
    branches_ = {};
    backtrack(0);
    clauses_.withdraw_demand();
    return adopt(clause, Clauses::demand);
  }

  Outcome run() {
    if (std::exchange(at_solution_, false) && !leave_solution()) return Outcome::Exhausted;
    while (!work_.paused()) {
      const uint64_t before = work_.ticks;
      const bool diving = dive_.active();
      if (!step()) return Outcome::Exhausted;
      schedule_.note_work(work_.ticks - before, diving);
      if (at_solution_) return Outcome::Found;
    }
    return Outcome::Paused;
  }

 private:
  const Puzzle& puzzle_;
  const Board& start_;
  Variables& variables_;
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
  Weighing weighing_;
  uint64_t weigh_at_;
  Branches branches_;
  std::vector<Literal> preferred_;  // for each variable, as it last was
  int parts_made_ = 0;
  size_t cells_ruled_ = 0;
  bool at_solution_ = false, found_before_ = false;

  // Makes room for the variables, a part at a time, since a million of them take a while.
  static constexpr int parts = 5;
  void make_room(int part) {
    const int count = variables_.count();
    work_.charge(uint64_t(10) * count);
    if (part == 0) trail_.resize(count);
    if (part == 1) clauses_.resize(count);
    if (part == 2) activity_.resize(count);
    if (part == 3) learning_.resize(count);
    if (part == 4)
      for (int v = int(preferred_.size()); v < count; v++) preferred_.push_back(2 * v);
  }

  // A cell with a variable for each option must take one of them.
  void require_some_color(const Variables::Cell& cell) {
    if (cell.count == 1) return;
    std::vector<Literal> clause;
    for (int i = 0; i < cell.count; i++) clause.push_back(2 * (cell.first + i));
    adopt(clause, Clauses::permanent);
  }

  // Does a short part of the setting up. False once there is none left.
  bool set_up() {
    if (parts_made_ < parts) make_room(parts_made_++);
    else if (puzzle_.colors == 2 || cells_ruled_ == variables_.cells.size()) return false;
    else require_some_color(variables_.cells[cells_ruled_++]);
    return true;
  }

  // A long search that has found nothing gives a small share of its work to counting arguments.
  bool weighing_due() const { return !found_before_ && work_.ticks >= weigh_at_; }
  bool weigh() {
    uint64_t before = work_.ticks;
    bool refuted = weighing_.step();
    weigh_at_ += 16 * (work_.ticks - before);
    return refuted;
  }

  void guess(Literal literal) {
    trail_.open_level();
    trail_.push(literal, decided);
  }

  void backtrack(int level) {
    if (level >= trail_.level()) return;
    work_.charge(10 * (trail_.literals.size() - trail_.end_of(level)));
    trail_.backtrack(level, [&](Literal literal) {
      preferred_[variable(literal)] = literal;
      activity_.release(variable(literal), trail_.clock - trail_.of(literal).clock);
      learning_.release(variable(literal));
    });
    propagation_.rewind();
  }

  // Does the most urgent thing. False if that shows that no solution is left.
  bool step() {
    if (set_up()) return true;
    if (learning_.busy()) {
      if (learning_.run()) jump_back();
      return true;
    }
    const uint64_t before = work_.ticks;
    switch (propagation_.run()) {
      case Propagation::Outcome::Paused: return true;
      case Propagation::Outcome::Conflict: return learning_.begin(propagation_);
      case Propagation::Outcome::Settled: break;
    }
    // The schedule must hear of that work now, as it would if a slice had ended within it.
    if (work_.ticks != before) return true;
    if (weighing_due()) return !weigh();
    if (trail_.level() == 0) {
      if (forgetting_due()) return forget();
      if (!inbox.empty()) return read_inbox();
      if (schedule_.starts_due()) return add_starts();
    }
    if (trail_.level() < branches_.depth()) return follow_branch();
    at_solution_ = trail_.complete();
    if (!at_solution_) advance();
    return true;
  }

  // Everything is propagated and cells are still open: guess, or turn to something else.
  void advance() {
    if (clauses_.learnt_bytes() > clause_bytes_) dive_.stop();
    if (dive_.active()) {
      if (auto literal = dive_.step(trail_, random_)) guess(*literal);
    } else if (schedule_.dive_due() && !forgetting_due()) {
      backtrack(0);
      dive_.begin(schedule_.next_dive());
    } else if (schedule_.restart_due() || forgetting_due()) {
      backtrack(0);
      schedule_.note_restart();
    } else {
      work_.charge(100);
      int v = activity_.best(trail_);
      // Block starts do best when always pushed the same way.
      guess(variables_.removes(2 * v).color == Variables::no_cell ? 2 * v : preferred_[v]);
    }
  }

  // Acts on the clause that was just learnt.
  void jump_back() {
    schedule_.note_conflict(learning_.glue, dive_.active());
    dive_.setback();
    activity_.note_conflict();
    trail_.clock++;
    clauses_.tick();
    backtrack(learning_.jump_level);
    enforce(learning_.clause, learning_.glue);
    if (learning_.glue <= 8) outbox.post(learning_.clause, learning_.glue);
  }

  // Stores a clause whose only open literal is its first, and sets that.
  void enforce(std::span<const Literal> clause, int glue) {
    trail_.push(clause[0], clause.size() == 1 ? decided : clauses_.add(clause, glue));
  }

  bool forgetting_due() const {
    return schedule_.forgetting_due() || clauses_.learnt_bytes() > clause_bytes_;
  }
  bool forget() {
    work_.charge(clauses_.bytes() + 4 * variables_.count());
    clauses_.forget(trail_, schedule_.tight_glue(), clause_bytes_ / 2);
    schedule_.note_forgetting();
    return true;
  }

  // Adds a clause while no guess is open. False if it cannot be met.
  bool adopt(std::span<const Literal> clause, int glue) {
    std::vector<Literal> open;
    for (Literal literal : clause) {
      if (trail_.is_true(literal)) return true;
      if (trail_.is_open(literal)) open.push_back(literal);
    }
    work_.charge(100);
    if (open.size() == 1) trail_.push(open[0], decided);
    if (open.size() > 1) clauses_.add(open, glue);
    return !open.empty();
  }

  bool read_inbox() {
    bool consistent = true;
    auto known = [&](Literal literal) { return 0 <= literal && literal < 2 * variables_.count(); };
    Mailbox::read(inbox.collect(), [&](std::span<const Literal> clause, int glue) {
      if (std::ranges::all_of(clause, known)) consistent &= adopt(clause, std::max(1, glue));
    });
    return consistent;
  }

  bool add_starts() {
    schedule_.note_starts();
    Starts starts(puzzle_, start_, variables_);
    if (starts.count() > clause_bytes_ / Starts::bytes_each) return true;
    const int first = variables_.count();
    variables_.grow(int(starts.count()));
    for (int part = 0; part < parts; part++) make_room(part);
    bool consistent = true;
    starts.encode(first, [&](auto& clause) { consistent &= adopt(clause, Clauses::permanent); });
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
