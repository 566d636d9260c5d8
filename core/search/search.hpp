// The search: guess, propagate, learn from each conflict, and jump back.
//
// Dives, which follow the beliefs, are good at finding a solution. Spells of guessing by activity
// are good at proving that there is none. The two take turns, and share what they learn.
// Beliefs and weighing set rows against columns, so a triddler has neither.
#pragma once

#include <optional>

#include "proofs/weighing.hpp"
#include "search/enumeration.hpp"
#include "search/schedule.hpp"
#include "search/setup.hpp"

namespace nonokit {

class Search : private SearchState {
 public:
  enum class Outcome { Paused, Found, Exhausted };

  using SearchState::inbox, SearchState::outbox, SearchState::statistics;

  // `stalled` is where line logic stopped. Clauses may take `spare_bytes`.
  Search(const Puzzle& clues, const Board& stalled, Variables& numbered, Work& meter,
         const Choices& choices, size_t spare_bytes)
      // Forgetting holds two copies of the clauses, and a vector may hold twice what it uses.
      : SearchState{clues, stalled, numbered, meter,
                    std::min(spare_bytes / 4, settings::most_clause_bytes)},
        random_(uint64_t(choices.racer) << 32 | choices.seed),
        schedule_(puzzle, choices, variables.cells.size()),
        dive_(puzzle, start, variables, work) {
    begin_weighing(std::nullopt);
  }

  // An upper bound on the memory taken by everything but learnt clauses.
  static size_t bytes(const Puzzle& puzzle, size_t variables) {
    size_t per_variable = puzzle.colors == 2 ? 200 : 280;
    return Board::bytes(puzzle) + size_t(puzzle.cells()) * puzzle.colors * sizeof(Literal) +
           variables * per_variable + Beliefs::bytes(puzzle, variables) + Weighing::bytes(puzzle) +
           PathStore::bytes(puzzle) + (2 << 20);
  }

  bool at_solution() const { return at_solution_; }
  // After Found, the solution.
  const Board& board() const { return trail.board; }
  int learnt_clauses() const { return clauses.learnt(); }

  // Removes from `board` what has been ruled out without any guess.
  void narrow(Board& board) const {
    for (size_t i = 0; i < trail.end_of(0); i++)
      if (Option option = variables.removes(trail.literals[i]); option.color >= 0)
        board.remove(option);
  }

  // Whether all that it has learnt holds in every solution, so that it can take other assumptions.
  bool reusable() const {
    return !(refuted_ || imported_ || enumeration_.has_ruled_out()) && inbox.empty();
  }

  // Starts again, with what it has learnt. `narrowed` is where line logic stalls under `literals`.
  void assume(std::span<const Literal> literals, const Board& narrowed) {
    if (std::exchange(at_solution_, false)) schedule_.note_solution();
    dive_.stop();
    enumeration_.assume(literals);
    narrowed_ = &narrowed;
    begin_weighing(std::nullopt);
    must_restart_ = true;
  }

  // Straight after Found. As Enumeration::demand.
  bool demand(std::span<const Literal> clause) {
    move_on();
    return enumeration_.demand(clause);
  }

  Outcome run() {
    if (at_solution_) {
      move_on();
      if (!enumeration_.leave_solution()) return Outcome::Exhausted;
    }
    while (!work.paused()) {
      const uint64_t before = work.ticks;
      const bool diving = dive_.active();
      if (!step()) return Outcome::Exhausted;
      schedule_.note_work(work.ticks - before, diving);
      if (at_solution_) return Outcome::Found;
    }
    return Outcome::Paused;
  }

 private:
  Random random_;
  Schedule schedule_;
  Setup setup_{*this};
  Enumeration enumeration_{*this};
  Dive dive_;
  std::optional<Weighing> weighing_;
  const Board* narrowed_ = &start;  // where line logic stalls under the assumptions
  uint64_t weigh_at_ = 0;
  bool at_solution_ = false, must_restart_ = false, refuted_ = false, imported_ = false;

  void move_on() {
    at_solution_ = false;
    dive_.stop();
    schedule_.note_solution();
    if (enumeration_.found_before()) weighing_.reset();
    else begin_weighing(trail.board);
  }

  void begin_weighing(std::optional<Board> solution) {
    weigh_at_ = work.ticks + settings::weighing_after;
    if (!puzzle.hexagon) weighing_.emplace(puzzle, *narrowed_, std::move(solution), work);
  }

  bool still(bool consistent) {
    refuted_ = !consistent;
    return consistent;
  }

  // Does the most urgent thing. False if that shows that no solution is left.
  bool step() {
    if (setup_.step()) return true;
    if (learning.busy()) {
      if (learning.run()) jump_back();
      return true;
    }
    const uint64_t before = work.ticks;
    switch (propagation.run()) {
      case Propagation::Outcome::Paused: return true;
      case Propagation::Outcome::Conflict: return still(learning.begin(propagation));
      case Propagation::Outcome::Settled: break;
    }
    // The schedule must hear of that work now, as it would if a slice had ended within it.
    if (work.ticks != before) return true;
    // Only here, with no conflict half learnt and nothing to propagate, can the trail be cut.
    if (std::exchange(must_restart_, false)) backtrack(0);
    if (weighing_due()) return !weigh();
    if (trail.level() == 0) {
      if (forgetting_due()) return forget();
      if (!inbox.empty()) return still(read_inbox());
      if (schedule_.starts_due()) {
        schedule_.note_starts();
        return still(setup_.add_starts());
      }
    }
    if (enumeration_.on_path()) return enumeration_.follow_path();
    at_solution_ = trail.complete();
    if (!at_solution_) advance();
    return true;
  }

  // Everything is propagated and cells are still open: guess, or turn to something else.
  void advance() {
    if (clauses.learnt_bytes() > clause_bytes) dive_.stop();
    if (dive_.active()) {
      dive_.step(trail, random_, [&](Literal literal) { guess(literal); });
    } else if (schedule_.dive_due() && !forgetting_due()) {
      backtrack(0);
      statistics.dives++;
      dive_.begin(schedule_.next_dive());
    } else if (schedule_.restart_due() || forgetting_due() ||
               inbox.size() > settings::most_unread) {
      backtrack(0);
      schedule_.note_restart();
    } else {
      work.charge(100);
      int v = activity.best(trail);
      // Block starts do best when always pushed the same way.
      guess(variables.removes(2 * v).color == Variables::no_cell ? 2 * v : preferred[v]);
    }
  }

  // Acts on the clause that was just learnt.
  void jump_back() {
    statistics.conflicts++;
    schedule_.note_conflict(learning.glue, dive_.active());
    dive_.setback();
    activity.note_conflict();
    trail.clock++;
    clauses.tick();
    backtrack(learning.jump_level);
    enforce(learning.clause, learning.glue);
    if (learning.glue <= settings::shared_glue) outbox.post(learning.clause, learning.glue);
  }

  // A long search that has found one solution at most gives a share of its work to counting
  // arguments.
  bool weighing_due() const { return weighing_ && work.ticks >= weigh_at_; }
  bool weigh() {
    uint64_t before = work.ticks;
    bool refuted = weighing_->step();
    const int one_in =
        weighing_->promising() ? schedule_.promising_one_in() : settings::weighing_one_in;
    weigh_at_ += one_in * (work.ticks - before);
    return refuted;
  }

  bool forgetting_due() const {
    return schedule_.forgetting_due() || clauses.learnt_bytes() > clause_bytes;
  }
  bool forget() {
    work.charge(clauses.bytes() + 4 * variables.count());
    clauses.forget(trail, schedule_.tight_glue(), clause_bytes / 2);
    schedule_.note_forgetting();
    return true;
  }

  bool read_inbox() {
    imported_ = true;
    bool consistent = true;
    auto known = [&](Literal literal) { return 0 <= literal && literal < 2 * variables.count(); };
    Mailbox::read(inbox.collect(), [&](std::span<const Literal> clause, int glue) {
      if (std::ranges::all_of(clause, known)) consistent &= adopt(clause, std::max(1, glue));
    });
    return consistent;
  }
};

}  // namespace nonokit
