// The C interface, as a thin shell around Solver. Nothing may escape from it as an exception.
#include "nonokit.h"

#include <cstdlib>
#include <exception>
#include <new>

#include "checker.hpp"
#include "grades/deduction.hpp"
#include "grades/picture.hpp"
#include "lines/parts.hpp"
#include "questions/grading.hpp"
#include "questions/line_check.hpp"
#include "questions/marks.hpp"
#include "questions/move.hpp"
#include "questions/varying.hpp"
#include "solver.hpp"

using namespace nonokit;

struct nk_solver {
  std::optional<Solver> solver;        // empty after a bad puzzle, or once memory has run out
  std::optional<Deduction> deduction;  // of the solver's puzzle
  std::array<std::unique_ptr<Question>, NK_QUESTIONS> questions;
  int32_t fault = NK_BAD_PUZZLE;
  int32_t spent = 0;

  // Forgets all that depends on the clues and the assumptions, apart from the solver's own.
  void forget() {
    deduction.reset();
    questions = {};
  }
};

struct nk_picture {
  PictureLogic logic;
};

namespace {

// The budget keeps memory in bounds. This catches a machine that has less than the budget.
template <class Action> bool with_memory(Action action) {
#ifdef __cpp_exceptions
  // A thread's first exception allocates its bookkeeping, and aborts if it cannot. Do that now.
  [[maybe_unused]] volatile int unwinding = std::uncaught_exceptions();
  try {
    action();
  } catch (const std::bad_alloc&) {
    return false;
  }
#else
  action();
#endif
  return true;
}

template <class Action> void with_solver(nk_solver* handle, Action action) {
  if (!handle->solver || with_memory([&] { action(*handle->solver); })) return;
  handle->forget();
  handle->solver.reset();
  handle->fault = NK_OUT_OF_MEMORY;
}

// Calls action(puzzle, board) for one of the grids. At first only the given cells are known.
template <class Action> void with_board(nk_solver* handle, int32_t grid, Action action) {
  with_solver(handle, [&](Solver& solver) {
    const Board* board = grid == NK_SOLUTION  ? solver.solution()
                         : grid == NK_CERTAIN ? solver.certain()
                         : handle->deduction  ? &handle->deduction->board()
                                              : nullptr;
    if (board) action(solver.puzzle(), *board);
    else action(solver.puzzle(), Board(solver.puzzle()));
  });
}

Question* asked(const nk_solver* handle, int32_t question) {
  return 0 <= question && question < NK_QUESTIONS ? handle->questions[question].get() : nullptr;
}

std::unique_ptr<Question> question_for(Solver& solver, int32_t question,
                                       const std::vector<Cells>& solutions) {
  switch (question) {
    case NK_GRADING:
    case NK_TRACED_GRADING:
      return std::make_unique<Grading>(solver.puzzle(), solver.assumed(),
                                       question == NK_TRACED_GRADING);
    case NK_MARK_CHECK: return std::make_unique<MarkCheck>(solver, solutions);
    case NK_NEXT_MOVE:
    case NK_NEXT_PAINTING:
    case NK_NEXT_UNOBVIOUS:
      return std::make_unique<NextMove>(solver.puzzle(), solver.assumed(), question);
    case NK_LINE_CHECK: return std::make_unique<LineCheck>(solver.puzzle(), solver.assumed());
    default: return solutions.empty() ? nullptr : std::make_unique<Varying>(solver, solutions);
  }
}

// Adds the cells of one word of a row to a plane, from the cell `first` on.
void write_cells(Word cells, int first, uint32_t* plane) {
  for_each_bit(cells, [&](int i) { plane[(first + i) / 32] |= uint32_t(1) << ((first + i) % 32); });
}

int slice_of(int32_t work) { return std::clamp(work, 0, 1 << 30); }

int32_t capped(int64_t count) { return int32_t(std::min<int64_t>(count, INT32_MAX)); }

}  // namespace

nk_solver* nk_new(const int32_t* numbers, int32_t length) {
  std::unique_ptr<nk_solver> handle;
  bool made = with_memory([&] {
    handle = std::make_unique<nk_solver>();
    if (auto puzzle = Puzzle::decode({numbers, size_t(std::max(0, length))}))
      handle->solver.emplace(std::move(*puzzle));
  });
  return made ? handle.release() : nullptr;
}

void nk_free(nk_solver* handle) { delete handle; }

void nk_change_clues(nk_solver* handle, const int32_t* changes, int32_t length) {
  handle->forget();
  bool valid = true;
  with_solver(handle, [&](Solver& solver) {
    valid = solver.change_clues({changes, size_t(std::max(0, length))});
  });
  if (!valid) handle->solver.reset();
}

void nk_assume(nk_solver* handle, const uint32_t* planes) {
  handle->forget();
  with_solver(handle, [&](Solver& solver) {
    if (planes) solver.assume(Planes(planes, solver.puzzle().cells(), solver.puzzle().colors));
    else solver.assume(std::nullopt);
  });
}

void nk_set(nk_solver* handle, int32_t setting, int32_t value) {
  if (!handle->solver) return;
  Choices& choices = handle->solver->choices;
  switch (setting) {
    case NK_SEED: choices.seed = uint32_t(value); break;
    case NK_MAX_SWEEPS: choices.max_sweeps = value; break;
    case NK_MEGABYTES: choices.megabytes = value; break;
    case NK_RACER: choices.racer = std::max(0, value); break;
    case NK_HASTY: choices.hasty = value != 0; break;
  }
}

int32_t nk_get(const nk_solver* handle, int32_t figure) {
  if (!handle->solver) return -1;
  const Sweeps& sweeps = handle->solver->sweeps();
  const Search* search = handle->solver->search();
  const Statistics counts = search ? search->statistics : Statistics{};
  switch (figure) {
    case NK_SPENT: return handle->spent;
    case NK_FAILED_LINE: return handle->solver->failed_line();
    case NK_SWEEPS: return sweeps.count;
    case NK_FIRST_SWEEP: return sweeps.first_sweep;
    case NK_OPEN: return handle->deduction ? handle->deduction->board().open_cells() : -1;
    case NK_TIGHTEST: return handle->deduction ? handle->deduction->tightest() : -1;
    case NK_DECISIONS: return capped(counts.decisions);
    case NK_CONFLICTS: return capped(counts.conflicts);
    case NK_DIVES: return capped(counts.dives);
    case NK_LEARNT: return search ? search->learnt_clauses() : 0;
    default: return -1;
  }
}

int32_t nk_run(nk_solver* handle, int32_t work) {
  int32_t status = NK_PAUSED;
  with_solver(handle, [&](Solver& solver) {
    uint64_t before = solver.work().units();
    status = solver.run(slice_of(work));
    handle->spent = int32_t(solver.work().units() - before);
  });
  return handle->solver ? status : handle->fault;
}

void nk_begin_deducing(nk_solver* handle, int32_t together) {
  with_solver(handle, [&](Solver& solver) {
    handle->deduction.emplace(solver.puzzle(), solver.assumed(), together);
  });
}

int32_t nk_deduce(nk_solver* handle, int32_t level, int32_t work) {
  if (!handle->deduction) nk_begin_deducing(handle, false);
  int32_t status = NK_PAUSED;
  with_solver(handle, [&](Solver&) {
    Deduction& deduction = *handle->deduction;
    uint64_t before = deduction.work().units();
    status = deduction.run(std::clamp<int>(level, NK_EASY, NK_SURVEY), slice_of(work));
    handle->spent = int32_t(deduction.work().units() - before);
  });
  return handle->solver ? status : handle->fault;
}

int32_t nk_refuted(const nk_solver* handle, int32_t* out) {
  if (!handle->deduction) return 0;
  for (const auto& [rounds, moves, option] : handle->deduction->refuted())
    for (int32_t number : {option.row, option.column, option.color}) *out++ = number;
  return int32_t(handle->deduction->refuted().size());
}

void nk_parts(nk_solver* handle, int32_t* out) {
  with_board(handle, NK_DEDUCED,
             [&](const Puzzle& puzzle, const Board& board) { find_parts(puzzle, board, out); });
}

void nk_ask(nk_solver* handle, int32_t question, const uint32_t* solutions, int32_t count) {
  if (question < 0 || question >= NK_QUESTIONS) return;
  with_solver(handle, [&](Solver& solver) {
    const int cells = solver.puzzle().cells(), colors = solver.puzzle().colors;
    std::vector<Cells> known;
    for (int i = 0; i < count; i++, solutions += colors * Planes::words_each(cells))
      known.push_back(Planes(solutions, cells, colors).cells());
    handle->questions[question] = question_for(solver, question, known);
  });
}

int32_t nk_work_on(nk_solver* handle, int32_t question, int32_t work) {
  int32_t status = NK_BAD_PUZZLE;
  with_solver(handle, [&](Solver&) {
    Question* open = asked(handle, question);
    if (!open) return;
    const uint64_t before = open->work().units();
    status = open->run(slice_of(work));
    handle->spent = int32_t(open->work().units() - before);
  });
  return handle->solver ? status : handle->fault;
}

int32_t nk_answer(nk_solver* handle, int32_t question, int32_t list, int32_t* out,
                  int32_t capacity) {
  int32_t length = 0;
  with_solver(handle, [&](Solver&) {
    const Question* open = asked(handle, question);
    const Numbers numbers = open ? open->answer(list) : Numbers();
    length = int32_t(numbers.size());
    std::copy_n(numbers.begin(), std::clamp(capacity, 0, length), out);
  });
  return length;
}

void nk_cells(nk_solver* handle, int32_t grid, uint8_t* out) {
  with_board(handle, grid,
             [&](const Puzzle&, const Board& board) { std::ranges::copy(board.cells(), out); });
}

void nk_open_cells(nk_solver* handle, int32_t grid, uint32_t* out) {
  with_board(handle, grid, [&](const Puzzle& puzzle, const Board& board) {
    std::fill_n(out, Planes::words_each(puzzle.cells()), 0);
    for (int row = 0; row < puzzle.height; row++)
      for (int w = 0; w < board.words(row); w++)
        write_cells(board.choice(row, w).open, puzzle.cell(row, 64 * w), out);
  });
}

void nk_planes(nk_solver* handle, int32_t grid, uint32_t* out) {
  with_board(handle, grid, [&](const Puzzle& puzzle, const Board& board) {
    const size_t words = Planes::words_each(puzzle.cells());
    std::fill_n(out, puzzle.colors * words, 0);
    for (int row = 0; row < puzzle.height; row++)
      for (int color = 0; color < puzzle.colors; color++)
        for (int w = 0; w < board.words(row); w++)
          write_cells(board.masks(row)[color * board.words(row) + w], puzzle.cell(row, 64 * w),
                      out + color * words);
  });
}

int32_t nk_export_clauses(nk_solver* handle, int32_t* out, int32_t capacity) {
  int32_t length = 0;
  with_solver(handle, [&](Solver& solver) {
    if (!solver.search()) return;
    std::vector<int32_t> clauses = solver.search()->outbox.collect();
    // A clause that is cut short here is ignored by the solver that imports it.
    length = std::clamp(capacity, 0, int32_t(clauses.size()));
    std::copy_n(clauses.begin(), length, out);
  });
  return length;
}

void nk_import_clauses(nk_solver* handle, const int32_t* clauses, int32_t length) {
  with_solver(handle, [&](Solver& solver) {
    if (!solver.search()) return;
    Mailbox::read({clauses, size_t(std::max(0, length))},
                  [&](auto clause, int glue) { solver.search()->inbox.post(clause, glue); });
  });
}

nk_picture* nk_new_picture(int32_t width, int32_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > NK_MAX_PICTURE_SIDE) return nullptr;
  nk_picture* picture = nullptr;
  with_memory([&] { picture = new nk_picture{PictureLogic({width, height})}; });
  return picture;
}

void nk_free_picture(nk_picture* picture) { delete picture; }

int32_t nk_try_picture(nk_picture* picture, const uint8_t* cells, int32_t highest, int32_t* out) {
  int32_t listed = -1;
  with_memory([&] {
    const int level = std::clamp<int>(highest, NK_EASY, NK_EXPERT);
    listed = picture->logic.try_levels(cells, level, out, out + NK_EXPERT + 1);
  });
  return listed;
}

int32_t nk_meets_clues(const uint32_t* cells, int32_t width, int32_t height,
                       const uint32_t* lengths, const uint32_t* letters, int32_t count) {
  return Checker({lengths, size_t(std::max(0, count))}, letters).accepts(cells, width, height);
}

int32_t nk_meets_triddler_clues(const uint32_t* cells, int32_t width, int32_t height,
                                int32_t rising, int32_t bend, const uint32_t* lengths,
                                const uint32_t* letters, int32_t count) {
  bool meets = false;
  with_memory([&] {
    Checker checker({lengths, size_t(std::max(0, count))}, letters);
    meets = checker.accepts(cells, width, height, rising, bend);
  });
  return meets;
}

void* nk_allocate(int32_t bytes) { return std::malloc(size_t(std::max(1, bytes))); }
void nk_release(void* buffer) { std::free(buffer); }
