// Belief propagation: rows and columns tell each other, round after round, how likely each cell is
// to take each colour. The result only orders the search. No verdict rests on it.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "beliefs/line_group.hpp"
#include "beliefs/random.hpp"
#include "learning/trail.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Beliefs {
 public:
  // The likeliest colour of an open cell, and the odds against it.
  struct Guess {
    float doubt;
    Literal literal;
  };

  Beliefs(const Puzzle& puzzle, const Board& start, const Variables& variables, Work& work)
      : puzzle_(puzzle), start_(start), variables_(variables), work_(work) {}

  // An upper bound on the memory that `prepare` takes.
  static size_t bytes(const Puzzle& puzzle, size_t variables) {
    size_t longest = std::max(puzzle.width, puzzle.height) + 2;
    size_t places = 2 * size_t(puzzle.cells()) + lanes * puzzle.line_count();
    return places * (4 * puzzle.colors + 4) * sizeof(float) + longest * longest * sizeof(Lanes) +
           variables * (2 * sizeof(Link) + sizeof(Flow) + sizeof(Guess) + sizeof(int));
  }

  // Lays out one more group; true once all are ready. Large grids need several steps.
  bool prepare() {
    if (ready_) return true;
    if (slot_.empty()) order_lines();
    if (placed_ < order_.size()) add_group();
    else ready_ = link_cells();
    return false;
  }

  // Begins a dive. `noise` gives each colour of each cell a random head start or handicap, so that
  // no two dives go the same way.
  void reset(bool afresh, float noise, Random& random) {
    reopen();
    if (afresh)
      for (size_t i = 0; i < said_.size(); i++) {
        std::ranges::fill(said_[i].lane, 1.f / float(puzzle_.colors));
        std::ranges::fill(odds_[i].lane, 1.f);
      }
    for (Link& link : links_) {
      float lean = noise * random.between(-1, 1);
      link.bias = (1 + std::max(lean, 0.f)) / (1 - std::min(lean, 0.f));
    }
    work_.charge(4 * links_.size() + 8 * said_.size());
  }

  // Cells have been taken back, so the next refresh must look at all of them.
  void reopen() {
    open_.resize(variables_.cells.size());
    std::iota(open_.begin(), open_.end(), 0);
  }

  // Takes in the cells that are known now, and asks for `rounds` more rounds.
  // Written without branches, since which cells are open cannot be predicted.
  void refresh(const Trail& trail, int rounds) {
    work_.charge(4 * puzzle_.colors * open_.size());
    size_t open = 0, flows = 0;
    for (int cell : open_) {
      int options = 0;
      size_t flows_before = flows;
      for (const Link& link : links_of(cell)) {
        int possible = !trail.is_true(link.without);
        at(heard_, link.slot[0]) = at(heard_, link.slot[1]) = float(possible);
        flows_[flows] = {{link.slot[0], link.slot[1]}, link.bias};
        flows += possible & (link.color != blank);
        options += possible;
      }
      flows -= (flows - flows_before) * (options < 2);
      open_[open] = cell;
      open += options > 1;
    }
    open_.resize(open);
    flow_count_ = flows;
    rounds_ = rounds;
    next_ = 0;
  }

  bool busy() const { return rounds_ > 0; }

  // Updates one group. A round is all the rows' and then all the columns'.
  void step(float damping) {
    if (next_ == 0 || next_ == row_groups_) {
      int side = next_ != 0;
      for (const Flow& flow : std::span(flows_).first(flow_count_))
        at(heard_, flow.slot[side]) = at(odds_, flow.slot[!side]) * flow.bias;
      work_.charge(flow_count_);
    }
    size_t first = firsts_[next_];
    groups_[next_].update({&heard_[first], &said_[first], &odds_[first]}, scratch_.data(), damping);
    work_.charge(groups_[next_].cost());
    if (++next_ == groups_.size()) next_ = 0, rounds_--;
  }

  // A guess for each cell that was open at the last refresh.
  void guess(const Trail& trail, std::vector<Guess>& guesses) {
    guesses.clear();
    for (int cell : open_) {
      float best = 0, rest = 0;
      Literal literal = 0;
      for (const Link& link : links_of(cell)) {
        float weight = at(odds_, link.slot[0]) * at(odds_, link.slot[1]);
        weight *= float(!trail.is_true(link.without));
        literal = weight > best ? negation(link.without) : literal;
        rest += std::min(best, weight);
        best = std::max(best, weight);
      }
      guesses.push_back({rest / best, literal});
    }
    work_.charge(10 * open_.size());
  }

 private:
  // One option of an open cell: where its row and its column keep their numbers for it.
  struct Link {
    int slot[2];
    Literal without;
    int color;
    float bias;
  };
  struct Flow {
    int slot[2];
    float bias;
  };

  const Puzzle& puzzle_;
  const Board& start_;
  const Variables& variables_;
  Work& work_;
  std::vector<int> order_;  // the lines with open cells, rows first
  std::vector<int> slot_;   // where each of those lines' numbers begin
  std::vector<LineGroup> groups_;
  std::vector<size_t> firsts_;
  std::vector<Lanes> heard_, said_, odds_, scratch_;
  std::vector<Link> links_;
  std::vector<int> first_link_;  // for each cell
  std::vector<Flow> flows_;      // the links that carry news: open ones, and never blank's
  std::vector<int> open_;
  size_t placed_ = 0, row_groups_ = 0, next_ = 0, flow_count_ = 0;
  int rounds_ = 0;
  bool ready_ = false;

  static float& at(std::vector<Lanes>& numbers, int slot) {
    return reinterpret_cast<float*>(numbers.data())[slot];
  }
  std::span<const Link> links_of(size_t cell) const {
    return {links_.data() + first_link_[cell], links_.data() + first_link_[cell + 1]};
  }

  // Lines with like slack go together, since a group works on every state that any lane needs.
  void order_lines() {
    slot_.resize(puzzle_.line_count());
    std::vector<char> open(puzzle_.line_count());
    for (const auto& cell : variables_.cells)
      open[cell.row] = open[puzzle_.height + cell.column] = true;
    for (int line = 0; line < puzzle_.line_count(); line++)
      if (open[line]) order_.push_back(line);
    std::ranges::sort(order_, {}, [&](int line) {
      return std::tuple(!puzzle_.is_row(line), puzzle_.lines[line].slack, line);
    });
    size_t most = (2 * size_t(puzzle_.cells()) / lanes + puzzle_.line_count()) * puzzle_.colors;
    for (auto* numbers : {&heard_, &said_, &odds_}) numbers->reserve(most);
  }

  void add_group() {
    bool rows = puzzle_.is_row(order_[placed_]);
    size_t count = 1;
    while (count < lanes && placed_ + count < order_.size() &&
           puzzle_.is_row(order_[placed_ + count]) == rows)
      count++;
    auto lines = std::span(order_).subspan(placed_, count);
    const int size = puzzle_.lines[lines[0]].size, colors = puzzle_.colors;
    const size_t first = heard_.size();
    Lanes even;
    std::ranges::fill(even.lane, 1.f);
    for (auto* numbers : {&heard_, &said_, &odds_}) numbers->resize(first + size * colors, even);
    for (size_t lane = 0; lane < count; lane++) {
      slot_[lines[lane]] = int(first * lanes + lane);
      for (int color = 0; color < colors; color++) {
        const Word* mask = start_.masks(lines[lane]) + color * start_.words(lines[lane]);
        for (int i = 0; i < size; i++)
          heard_[first + i * colors + color].lane[lane] = has_bit(mask, i);
      }
    }
    groups_.emplace_back(puzzle_, lines);
    firsts_.push_back(first);
    scratch_.resize(std::max(scratch_.size(), groups_.back().scratch_size()));
    placed_ += count;
    row_groups_ += rows;
    work_.charge(lanes * groups_.back().cost());
  }

  // Links some more cells; true once all are.
  bool link_cells() {
    auto slot = [&](int line, int position, int color) {
      return slot_[line] + (position * puzzle_.colors + color) * lanes;
    };
    links_.reserve(2 * variables_.count());
    flows_.reserve(links_.capacity());
    auto cells = std::span(variables_.cells).subspan(first_link_.size());
    cells = cells.first(std::min<size_t>(cells.size(), 1 << 14));
    for (const auto& cell : cells) {
      first_link_.push_back(int(links_.size()));
      for_each_bit(cell.options, [&](int color) {
        links_.push_back({{slot(cell.row, cell.column, color),
                           slot(puzzle_.height + cell.column, cell.row, color)},
                          variables_.without(puzzle_.cell(cell.row, cell.column), color),
                          color,
                          1});
      });
    }
    flows_.resize(links_.size());
    work_.charge(10 * puzzle_.colors * cells.size());
    if (first_link_.size() < variables_.cells.size()) return false;
    first_link_.push_back(int(links_.size()));
    return true;
  }
};

}  // namespace nonokit
