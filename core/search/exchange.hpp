// Clauses on their way to and from other solvers of the same puzzle, which number their variables
// alike. Each is written as its size, its glue and its literals. A full box drops the newest.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "learning/variables.hpp"

namespace nonokit {

class Mailbox {
 public:
  size_t size() const { return numbers_.size(); }
  bool empty() const { return numbers_.empty(); }

  void post(std::span<const Literal> clause, int glue) {
    if (numbers_.size() + clause.size() > capacity) return;
    numbers_.insert(numbers_.end(), {int32_t(clause.size()), glue});
    numbers_.insert(numbers_.end(), clause.begin(), clause.end());
  }

  // Calls action(clause, glue) for each clause in `numbers`, up to the first that is cut short.
  template <class Action> static void read(std::span<const int32_t> numbers, Action action) {
    while (numbers.size() > 2 && numbers[0] > 0 && size_t(numbers[0]) <= numbers.size() - 2) {
      action(numbers.subspan(2, numbers[0]), numbers[1]);
      numbers = numbers.subspan(2 + numbers[0]);
    }
  }

  std::vector<int32_t> collect() { return std::exchange(numbers_, {}); }

 private:
  static constexpr size_t capacity = 1 << 15;
  std::vector<int32_t> numbers_;
};

}  // namespace nonokit
