// Belief propagation: rows and columns send each other messages, round after round, on how likely
// each cell is to take each colour. The result only orders the search. No verdict rests on it.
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
    return Groups::bytes(puzzle) + variables * (2 * sizeof(Edge) + sizeof(Guess) + 2 * sizeof(int));
  }

  // Lays out some more; true once all is ready. Large grids need several steps.
  bool prepare() {
    if (ready_) return true;
    if (!groups_.add()) ready_ = add_edges();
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
      for (const Edge& edge : edges_of(cell)) {
        const int possible = !trail.is_true(edge.without);
        groups_.allow(edge.in_row, edge.in_column, possible);
        options += possible;
      }
      open_[open] = cell;
      open += options > 1;
    }
    open_.resize(open);
  }

  // Does part of a round. True if that ends it.
  bool step(const RoundSettings& round_settings) { return groups_.update_next(round_settings); }

  // After a round: by how many bits some row and column contradict each other.
  float dispute() const { return groups_.dispute(); }

  // A guess for each cell that was open at the last refresh.
  void guess(std::vector<Guess>& guesses) {
    guesses.resize(open_.size());
    for (size_t i = 0; i < open_.size(); i++) {
      float best = 0, rest = 0;
      Literal literal = 0;
      for (const Edge& edge : edges_of(open_[i])) {
        const float weight = groups_.belief(edge.in_column);
        literal = weight > best ? negation(edge.without) : literal;
        rest += std::min(best, weight);
        best = std::max(best, weight);
      }
      guesses[i] = {rest / best, literal};
    }
    work_.charge(5 * open_.size());
  }

 private:
  // One option of an open cell, which joins its row and its column.
  struct Edge {
    Groups::Slot in_row, in_column;
    Literal without;
  };

  const Puzzle& puzzle_;
  const Variables& variables_;
  Work& work_;
  Groups groups_;
  std::vector<Edge> edges_;
  std::vector<int> first_edge_;  // for each cell
  std::vector<int> open_;
  bool ready_ = false;

  std::span<const Edge> edges_of(size_t cell) const {
    return {edges_.data() + first_edge_[cell], edges_.data() + first_edge_[cell + 1]};
  }

  // Adds the edges of some more cells. True once all have theirs.
  bool add_edges() {
    edges_.reserve(2 * variables_.count());
    first_edge_.reserve(variables_.cells.size() + 1);
    auto cells = std::span(variables_.cells).subspan(first_edge_.size());
    cells = cells.first(std::min<size_t>(cells.size(), 1 << 14));
    for (const auto& cell : cells) {
      first_edge_.push_back(int(edges_.size()));
      for_each_bit(cell.options, [&](int color) {
        edges_.push_back({groups_.slot(cell.row, cell.column, color),
                          groups_.slot(puzzle_.column_line(cell.column), cell.row, color),
                          variables_.without(puzzle_.cell(cell.row, cell.column), color)});
      });
    }
    work_.charge(5 * puzzle_.colors * cells.size());
    if (first_edge_.size() < variables_.cells.size()) return false;
    first_edge_.push_back(int(edges_.size()));
    return true;
  }
};

}  // namespace nonokit
