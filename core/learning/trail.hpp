// The literals that hold now, in the order they were set, each with its reason.
#pragma once

#include <cassert>
#include <vector>

#include "learning/variables.hpp"
#include "lines/board.hpp"

namespace nonokit {

// Why a literal holds: a clause (its place in the store, never negative), a line, or one of these.
using Reason = int32_t;
constexpr Reason decided = -1;  // a guess, or a fact that needs no reason because no guess is open
constexpr Reason sibling = -2;  // its cell took another colour
inline Reason from_line(int line) { return -3 - line; }
inline int line_of(Reason reason) { return -3 - reason; }

class Trail {
 public:
  struct Assignment {
    int level, order;  // how many guesses, and how many literals, came before it
    Reason reason;
    uint32_t clock;  // as it stood then
  };

  Board board;  // follows the literals
  std::vector<Literal> literals;
  uint32_t clock = 0;  // counts conflicts, and may wrap

  Trail(const Variables& variables, const Board& start) : board(start), variables_(variables) {}

  void resize(int variables) {
    truth_.resize(2 * variables);
    assignments_.resize(variables);
    literals.reserve(variables);
  }

  bool is_true(Literal literal) const { return truth_[literal]; }
  bool is_false(Literal literal) const { return truth_[negation(literal)]; }
  bool is_open(Literal literal) const { return !(truth_[literal] | truth_[negation(literal)]); }
  int variables() const { return int(assignments_.size()); }
  bool complete() const { return literals.size() == assignments_.size(); }
  const Assignment& of(Literal literal) const { return assignments_[variable(literal)]; }

  int level() const { return int(level_starts_.size()); }
  // Where the literals above `level` begin. The first of them is the guess that opened the next.
  size_t end_of(int level) const {
    return level < this->level() ? level_starts_[level] : literals.size();
  }
  void open_level() { level_starts_.push_back(int(literals.size())); }

  void push(Literal literal, Reason reason) {
    assert(is_open(literal));
    truth_[literal] = yes;
    assignments_[variable(literal)] = {level(), int(literals.size()), reason, clock};
    literals.push_back(literal);
    if (Option option = variables_.removes(literal); option.color >= 0) board.remove(option);
  }

  // Takes back every literal above `level`, and passes each to `undone`.
  template <class Action> void backtrack(int level, Action undone) {
    if (level >= this->level()) return;
    for (size_t keep = end_of(level); literals.size() > keep; literals.pop_back()) {
      Literal literal = literals.back();
      truth_[literal] = no;
      if (Option option = variables_.removes(literal); option.color >= 0) board.restore(option);
      undone(literal);
    }
    level_starts_.resize(level);
  }

 private:
  const Variables& variables_;
  enum Truth : uint8_t { no, yes };  // unlike a char, it cannot alias, so loops stay tight
  std::vector<Truth> truth_;
  std::vector<Assignment> assignments_;
  std::vector<int> level_starts_;
};

}  // namespace nonokit
