// A puzzle being solved: totals, line logic, and only then the search and its memory.
//
// Line logic runs once on the puzzle itself, and again on a copy for each set of assumptions. The
// search is built on the first, so one search serves them all.
#pragma once

#include <memory>
#include <optional>

#include "lines/sweeps.hpp"
#include "search/search.hpp"

namespace nonokit {

class Solver {
 public:
  Choices choices;

  explicit Solver(Puzzle puzzle) : puzzle_(std::move(puzzle)), sweeps_(puzzle_) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const std::optional<Planes>& assumed() const { return assumed_; }
  const Sweeps& sweeps() const { return *sweeps_; }
  int failed_line() const { return (narrowed_ ? narrowing_ : sweeps_)->failed_line; }
  const Work& work() const { return work_; }
  Search* search() const { return search_.get(); }

  // Answers as nk_run does.
  int run(int units) {
    work_.allow(units);
    int status = NK_PAUSED;
    while (status == NK_PAUSED && !work_.paused()) status = step();
    return status;
  }

  // As nk_change_clues. False if the numbers do not describe clues.
  bool change_clues(std::span<const int32_t> numbers) {
    drop_search();
    board_.reset();
    narrowed_.reset();
    sweeps_.emplace(puzzle_);
    stage_ = Stage::Start;
    searching_ = swept_ = false;
    return puzzle_.change_clues(numbers);
  }

  // As nk_assume.
  void assume(std::optional<Planes> planes) {
    assumed_ = std::move(planes);
    if (search_ && !search_->reusable()) drop_search();
    narrowed_.reset();
    searching_ = false;
    if (swept_) stage_ = Stage::Swept;
  }

  // Whether the search has just found a solution, and has not been run on since.
  bool at_solution() const { return stage_ == Stage::Searching && search_->at_solution(); }

  // Straight after a solution. From now on one is found only if it differs from `cells` in a cell
  // that they decide. Every solution so far must agree with them, and a later call may decide
  // fewer cells, but not more.
  void differ(const Cells& cells) {
    if (!at_solution()) return;
    std::vector<Literal> clause;
    for (const auto& open : variables_->cells) {
      const int cell = puzzle_.cell(open.row, open.column);
      if (cells[cell] != NK_UNDECIDED) clause.push_back(variables_->without(cell, cells[cell]));
    }
    if (!search_->demand(clause)) end(NK_EXHAUSTED);
  }

  // These two are null if nothing has been worked out.
  const Board* solution() { return searching_ ? &search_->board() : certain(); }
  const Board* certain() {
    if (narrowed_) return &*narrowed_;
    if (!searching_) return board_ ? &*board_ : nullptr;
    if (!found_) search_->narrow(*certain_);
    return &*certain_;
  }

 private:
  enum class Stage { Start, Sweeping, Swept, Narrowing, Stalled, Numbered, Searching, Over };

  Puzzle puzzle_;
  Work work_;
  std::optional<Planes> assumed_;
  std::optional<Sweeps> sweeps_, narrowing_;
  Stage stage_ = Stage::Start;
  int last_word_ = NK_EXHAUSTED;
  bool swept_ = false, searching_ = false, found_ = false;
  size_t search_bytes_ = 0;
  std::optional<Board> board_;     // as line logic leaves it
  std::optional<Board> narrowed_;  // and with the assumptions
  std::optional<Board> certain_;
  std::optional<Variables> variables_;
  std::unique_ptr<Search> search_;

  // What the budget leaves after the boards and `bytes` more, if anything.
  size_t spare(size_t bytes) const {
    uint64_t budget = uint64_t(std::max(0, choices.megabytes)) << 20;
    uint64_t needed = uint64_t(bytes) + (assumed_ ? 3 : 2) * Board::bytes(puzzle_);
    return size_t(std::min<uint64_t>(budget - std::min(budget, needed), SIZE_MAX));
  }

  void drop_search() {
    search_.reset();
    variables_.reset();
  }

  int end(int status) {
    stage_ = Stage::Over;
    return last_word_ = status;
  }

  int step() {
    switch (stage_) {
      case Stage::Start: return start();
      case Stage::Sweeping: return sweep();
      case Stage::Swept: return take_assumptions();
      case Stage::Narrowing: return narrow();
      case Stage::Stalled: return search_ ? begin_search() : number_variables();
      case Stage::Numbered: return begin_search();
      case Stage::Searching: return search_on();
      case Stage::Over: break;
    }
    return last_word_;
  }

  int start() {
    if (!spare(0)) return end(NK_OUT_OF_MEMORY);
    board_.emplace(puzzle_);
    for (int line = 0; line < puzzle_.line_count(); line++)
      if (puzzle_.lines[line].slack < 0) {
        sweeps_->failed_line = line;
        return end(NK_EXHAUSTED);
      }
    if (!puzzle_.totals_agree() || (puzzle_.givens && board_->has_impossible_cell()))
      return end(NK_EXHAUSTED);
    sweeps_->limit = choices.max_sweeps;
    stage_ = Stage::Sweeping;
    return NK_PAUSED;
  }

  int sweep() {
    switch (sweeps_->run(*board_, work_)) {
      case Sweeps::Outcome::Paused: return NK_PAUSED;
      case Sweeps::Outcome::Failed: return end(NK_EXHAUSTED);
      case Sweeps::Outcome::Limit: return end(NK_SWEEP_LIMIT);
      case Sweeps::Outcome::Settled: break;
    }
    swept_ = true;
    return take_assumptions();
  }

  int take_assumptions() {
    if (!assumed_) return conclude(*board_);
    narrowed_ = board_;
    narrowed_->keep_only(*assumed_);
    narrowing_.emplace(puzzle_);
    work_.charge(uint64_t(2) * puzzle_.cells() * puzzle_.colors);
    stage_ = Stage::Narrowing;
    return narrowed_->has_impossible_cell() ? end(NK_EXHAUSTED) : NK_PAUSED;
  }

  int narrow() {
    const Sweeps::Outcome outcome = narrowing_->run(*narrowed_, work_);
    if (outcome == Sweeps::Outcome::Paused) return NK_PAUSED;
    return outcome == Sweeps::Outcome::Settled ? conclude(*narrowed_) : end(NK_EXHAUSTED);
  }

  // Line logic has nothing to add to `board`.
  int conclude(const Board& board) {
    if (board.open_cells()) {
      stage_ = Stage::Stalled;
      return NK_STALLED;
    }
    end(NK_EXHAUSTED);
    return NK_FOUND;
  }

  int number_variables() {
    search_bytes_ = Search::bytes(puzzle_, Variables::count_for(puzzle_, *board_));
    if (spare(search_bytes_) < (1 << 20)) return end(NK_OUT_OF_MEMORY);
    variables_.emplace(puzzle_, *board_);
    work_.charge(uint64_t(5) * puzzle_.cells() * puzzle_.colors);
    stage_ = Stage::Numbered;
    return NK_PAUSED;
  }

  int begin_search() {
    const bool fresh = !search_;
    if (fresh)
      search_ = std::make_unique<Search>(puzzle_, *board_, *variables_, work_, choices,
                                         spare(search_bytes_));
    if (assumed_ || !fresh) search_->assume(assumed_literals(), assumed_ ? *narrowed_ : *board_);
    certain_ = board_;
    searching_ = true;
    found_ = false;
    stage_ = Stage::Searching;
    return NK_PAUSED;
  }

  std::vector<Literal> assumed_literals() const {
    std::vector<Literal> literals;
    if (!assumed_) return literals;
    for (const auto& open : variables_->cells) {
      const int cell = puzzle_.cell(open.row, open.column);
      for_each_bit(open.options, [&](int color) {
        if (!assumed_->allows(cell, color)) literals.push_back(variables_->without(cell, color));
      });
    }
    return literals;
  }

  int search_on() {
    switch (search_->run()) {
      case Search::Outcome::Paused: return NK_PAUSED;
      case Search::Outcome::Exhausted: return end(NK_EXHAUSTED);
      case Search::Outcome::Found: break;
    }
    // What is deduced from here on assumes that this solution is ruled out.
    certain();
    found_ = true;
    return NK_FOUND;
  }
};

}  // namespace nonokit
