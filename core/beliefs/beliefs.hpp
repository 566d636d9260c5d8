// Belief propagation: rows and columns tell each other, round after round, how likely each cell is
// to take each colour. The result only orders the search. No verdict rests on it.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "beliefs/groups.hpp"
#include "beliefs/random.hpp"
#include "learning/trail.hpp"

namespace nonokit {

class Beliefs {
 public:
  // The likeliest colour of an open cell, and the odds against it.
  struct Guess {
    float doubt;
    Literal literal;
  };

  Beliefs(const Puzzle& puzzle, const Board& start, const Variables& variables, Work& work)
      : puzzle_(puzzle), variables_(variables), work_(work), groups_(puzzle, start, work) {}

  // An upper bound on the memory that `prepare` takes.
  static size_t bytes(const Puzzle& puzzle, size_t variables) {
    return Groups::bytes(puzzle) + variables * (2 * sizeof(Link) + sizeof(Guess) + 2 * sizeof(int));
  }

  // Lays out some more; true once all is ready. Large grids need several steps.
  bool prepare() {
    if (ready_) return true;
    if (!groups_.add()) ready_ = link_cells();
    return false;
  }

  // Begins a dive.
  void reset(bool afresh, Random& random) {
    reopen();
    groups_.reset(afresh, random);
  }

  // Cells have been taken back, so the next refresh must look at all of them.
  void reopen() {
    open_.resize(variables_.cells.size());
    std::iota(open_.begin(), open_.end(), 0);
  }

  // Takes in the cells that are known now.
  // Written without branches, since which cells are open cannot be predicted.
  void refresh(const Trail& trail) {
    work_.charge(3 * puzzle_.colors * open_.size());
    size_t open = 0;
    for (int cell : open_) {
      int options = 0;
      for (const Link& link : links_of(cell)) {
        const int possible = !trail.is_true(link.without);
        groups_.allow(link.in_row, link.in_column, possible);
        options += possible;
      }
      open_[open] = cell;
      open += options > 1;
    }
    open_.resize(open);
  }

  // Does part of a round. True if that ends it.
  bool step(const Tone& tone) { return groups_.update_next(tone); }

  // After a round: by how many bits some row and column contradict each other.
  float dispute() const { return groups_.dispute(); }

  // A guess for each cell that was open at the last refresh.
  void guess(std::vector<Guess>& guesses) {
    guesses.resize(open_.size());
    for (size_t i = 0; i < open_.size(); i++) {
      float best = 0, rest = 0;
      Literal literal = 0;
      for (const Link& link : links_of(open_[i])) {
        const float weight = groups_.belief(link.in_column);
        literal = weight > best ? negation(link.without) : literal;
        rest += std::min(best, weight);
        best = std::max(best, weight);
      }
      guesses[i] = {rest / best, literal};
    }
    work_.charge(5 * open_.size());
  }

 private:
  // One option of an open cell.
  struct Link {
    Groups::Slot in_row, in_column;
    Literal without;
  };

  const Puzzle& puzzle_;
  const Variables& variables_;
  Work& work_;
  Groups groups_;
  std::vector<Link> links_;
  std::vector<int> first_link_;  // for each cell
  std::vector<int> open_;
  bool ready_ = false;

  std::span<const Link> links_of(size_t cell) const {
    return {links_.data() + first_link_[cell], links_.data() + first_link_[cell + 1]};
  }

  // Links some more cells; true once all are.
  bool link_cells() {
    links_.reserve(2 * variables_.count());
    first_link_.reserve(variables_.cells.size() + 1);
    auto cells = std::span(variables_.cells).subspan(first_link_.size());
    cells = cells.first(std::min<size_t>(cells.size(), 1 << 14));
    for (const auto& cell : cells) {
      first_link_.push_back(int(links_.size()));
      for_each_bit(cell.options, [&](int color) {
        links_.push_back({groups_.slot(cell.row, cell.column, color),
                          groups_.slot(puzzle_.height + cell.column, cell.row, color),
                          variables_.without(puzzle_.cell(cell.row, cell.column), color)});
      });
    }
    work_.charge(5 * puzzle_.colors * cells.size());
    if (first_link_.size() < variables_.cells.size()) return false;
    first_link_.push_back(int(links_.size()));
    return true;
  }
};

}  // namespace nonokit
