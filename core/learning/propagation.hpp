// Following a guess to everything that it implies, through clauses, cells and lines.
//
// Clauses and cells are cheap and go first. Lines wait in a queue until those have nothing to add.
#pragma once

#include <vector>

#include "learning/clauses.hpp"
#include "learning/trail.hpp"
#include "lines/line.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Propagation {
 public:
  enum class Outcome { Paused, Settled, Conflict };

  // After a conflict: the clause or line that failed, or `sibling` with the two colours in `clash`.
  Reason conflict = decided;
  std::array<Literal, 2> clash{};

  Propagation(const Puzzle& puzzle, const Variables& variables, Trail& trail, Clauses& clauses,
              Work& work)
      : puzzle_(puzzle),
        variables_(variables),
        trail_(trail),
        clauses_(clauses),
        work_(work),
        queue_(std::bit_ceil(unsigned(puzzle.line_count() + 1))),
        waiting_(puzzle.line_count()) {
    // A withheld line counts as always waiting, so it never joins the queue.
    for (int line = 0; line < puzzle.line_count(); line++)
      waiting_[line] = puzzle.lines[line].withheld;
  }

  NK_INNER_LOOP Outcome run() {
    while (!work_.paused()) {
      if (next_ < trail_.literals.size()) {
        if (!follow(trail_.literals[next_++])) return Outcome::Conflict;
      } else if (head_ != tail_) {
        if (!settle(dequeue())) return Outcome::Conflict;
      } else {
        if (settled_.back() != next_) settled_.push_back(next_);
        return Outcome::Settled;
      }
    }
    return Outcome::Paused;
  }

  // After the trail was cut back. A cut among guesses that were made together takes away all that
  // they implied, so those that stay are followed again.
  void rewind() {
    while (settled_.back() > trail_.literals.size()) settled_.pop_back();
    next_ = settled_.back();
    while (head_ != tail_) dequeue();
  }

 private:
  const Puzzle& puzzle_;
  const Variables& variables_;
  Trail& trail_;
  Clauses& clauses_;
  Work& work_;
  LineLogic logic_;
  size_t next_ = 0;                 // the first literal of the trail not yet followed
  std::vector<size_t> settled_{0};  // the lengths at which nothing was left to follow
  std::vector<int> queue_;          // a ring, with room for every line
  std::vector<uint8_t> waiting_;
  unsigned head_ = 0, tail_ = 0;

  // Written without a branch, since whether a line already waits cannot be predicted.
  void enqueue(int line, Reason cause) {
    bool joins = int(!waiting_[line]) & int(cause != from_line(line));
    queue_[tail_ & (queue_.size() - 1)] = line;
    tail_ += joins;
    waiting_[line] |= joins;
  }
  int dequeue() {
    int line = queue_[head_++ & (queue_.size() - 1)];
    waiting_[line] = false;
    return line;
  }

  bool follow(Literal literal) {
    if (Option option = variables_.removes(literal); option.color >= 0) {
      const Reason cause = trail_.of(literal).reason;
      puzzle_.for_each_line_through(option.row, option.column,
                                    [&](int line) { enqueue(line, cause); });
    } else if (option.color == Variables::picks && !rule_out_siblings(literal)) {
      return false;
    }
    return visit_clauses(negation(literal));
  }

  bool rule_out_siblings(Literal picked) {
    const auto& cell = variables_.cell_of(variable(picked));
    for (Literal other = 2 * cell.first; other < 2 * (cell.first + cell.count); other += 2) {
      if (trail_.is_open(other)) {
        trail_.push(negation(other), sibling);
      } else if (other != picked && trail_.is_true(other)) {
        conflict = sibling;
        clash = {negation(picked), negation(other)};
        return false;
      }
    }
    return true;
  }

  // Finds each clause that watched `falsified` a new watch, or else forces its last literal.
  bool visit_clauses(Literal falsified) {
    auto& watches = clauses_.watching(falsified);
    work_.charge(20 + 5 * watches.size());
    auto kept = watches.begin();
    for (auto it = watches.begin(); it != watches.end(); ++it) {
      Clauses::Watch watch = *it;
      if (trail_.is_true(watch.blocker)) {
        *kept++ = watch;
        continue;
      }
      std::span<Literal> clause = clauses_.literals(watch.clause);
      watch.blocker = clause[0] ^= clause[1] ^ falsified;
      clause[1] = falsified;
      if (trail_.is_true(clause[0])) {
        *kept++ = watch;
        continue;
      }
      size_t k = 2;
      while (k < clause.size() && trail_.is_false(clause[k])) k++;
      work_.charge(10 + k);
      if (k < clause.size()) {
        std::swap(clause[1], clause[k]);
        clauses_.watching(clause[1]).push_back(watch);
        continue;
      }
      *kept++ = watch;
      if (trail_.is_false(clause[0])) {
        watches.erase(kept, it + 1);
        conflict = watch.clause;
        return false;
      }
      trail_.push(clause[0], watch.clause);
    }
    watches.erase(kept, watches.end());
    return true;
  }

  bool settle(int line) {
    work_.charge(LineLogic::cost(puzzle_.lines[line], puzzle_.colors));
    const Word* masks = trail_.board.masks(line);
    const Word* kept = logic_.settle(puzzle_.lines[line], masks, puzzle_.colors);
    if (!kept) {
      conflict = from_line(line);
      return false;
    }
    trail_.board.for_each_lost(line, masks, kept, [&](int position, int color) {
      trail_.push(variables_.without(puzzle_.cell(line, position), color), from_line(line));
    });
    return true;
  }
};

}  // namespace nonokit
