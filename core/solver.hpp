// One solve from start to end: totals, line logic, and only then the search and its memory.
#pragma once

#include <memory>
#include <optional>

#include "lines/sweeps.hpp"
#include "search/search.hpp"

namespace nonokit {

// What nk_set chooses.
struct Choices {
  uint32_t seed = 0;
  int racer = 0, max_sweeps = -1, megabytes = 1024;
};

class Solver {
 public:
  Choices choices;

  explicit Solver(Puzzle puzzle) : puzzle_(std::move(puzzle)), sweeps_(puzzle_) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const Sweeps& sweeps() const { return sweeps_; }
  const Work& work() const { return work_; }
  Search* search() const { return search_.get(); }

  // Answers as nk_run does.
  int run(int units) {
    work_.allow(units);
    int status = NK_PAUSED;
    while (status == NK_PAUSED && !work_.paused()) status = step();
    return status;
  }

  // As nk_differ.
  void differ(const uint8_t* colors) {
    if (stage_ != Stage::Searching || !search_->at_solution()) return;
    std::vector<Literal> clause;
    for (const auto& open : variables_->cells) {
      int cell = puzzle_.cell(open.row, open.column), color = colors[cell];
      if (color < puzzle_.colors && (open.options >> color & 1))
        clause.push_back(variables_->without(cell, color));
    }
    if (!search_->demand(clause)) end(NK_EXHAUSTED);
  }

  // These two are null if nothing has been worked out.
  const Board* solution() { return search_ ? &search_->board() : certain(); }
  const Board* certain() {
    if (!board_ || !search_) return board_ ? &*board_ : nullptr;
    if (!found_) search_->narrow(*certain_);
    return &*certain_;
  }

 private:
  enum class Stage { Start, Sweeping, Stalled, Numbered, Searching, Over };

  Puzzle puzzle_;
  Work work_;
  Sweeps sweeps_;
  Stage stage_ = Stage::Start;
  int last_word_ = NK_EXHAUSTED;
  bool found_ = false;
  size_t search_bytes_ = 0;
  std::optional<Board> board_;  // as line logic leaves it
  std::optional<Board> certain_;
  std::optional<Variables> variables_;
  std::unique_ptr<Search> search_;

  // What the budget leaves after the boards and `bytes` more, if anything.
  size_t spare(size_t bytes) const {
    uint64_t budget = uint64_t(std::max(0, choices.megabytes)) << 20;
    uint64_t needed = uint64_t(bytes) + 2 * Board::bytes(puzzle_);
    return size_t(std::min<uint64_t>(budget - std::min(budget, needed), SIZE_MAX));
  }

  int end(int status) {
    stage_ = Stage::Over;
    return last_word_ = status;
  }

  int step() {
    switch (stage_) {
      case Stage::Start: return start();
      case Stage::Sweeping: return sweep();
      case Stage::Stalled: return number_variables();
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
        sweeps_.failed_line = line;
        return end(NK_EXHAUSTED);
      }
    if (!puzzle_.totals_agree()) return end(NK_EXHAUSTED);
    sweeps_.limit = choices.max_sweeps;
    stage_ = Stage::Sweeping;
    return NK_PAUSED;
  }

  int sweep() {
    switch (sweeps_.run(*board_, work_)) {
      case Sweeps::Outcome::Paused: return NK_PAUSED;
      case Sweeps::Outcome::Failed: return end(NK_EXHAUSTED);
      case Sweeps::Outcome::Limit: return end(NK_SWEEP_LIMIT);
      case Sweeps::Outcome::Settled: break;
    }
    stage_ = board_->open_cells() ? Stage::Stalled : Stage::Over;
    return stage_ == Stage::Stalled ? NK_STALLED : NK_FOUND;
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
    certain_ = board_;
    search_ = std::make_unique<Search>(puzzle_, *board_, *variables_, work_, choices.seed,
                                       choices.racer, spare(search_bytes_));
    stage_ = Stage::Searching;
    return NK_PAUSED;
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
