// The C interface as the tests use it.
#pragma once

#include "harness.hpp"
#include "puzzles.hpp"

class Solver {
 public:
  int64_t spent = 0;

  // The puzzle must outlive the solver. With an odd seed it is hasty.
  explicit Solver(const Puzzle& puzzle, int seed = 0) : puzzle_(puzzle) {
    std::vector<int32_t> numbers = puzzle.numbers();
    handle_ = nk_new(numbers.data(), int32_t(numbers.size()));
    CHECK(handle_);
    nk_set(handle_, NK_SEED, seed);
    nk_set(handle_, NK_HASTY, seed % 2);
  }
  Solver(const Solver&) = delete;
  ~Solver() { nk_free(handle_); }

  operator nk_solver*() const { return handle_; }

  int run(int slice) {
    int status = nk_run(handle_, slice);
    spent += nk_get(handle_, NK_SPENT);
    return status;
  }

  int news(int slice = 10000) {
    int status;
    while ((status = run(slice)) == NK_PAUSED) continue;
    return status;
  }

  // The solution just found, checked against the puzzle.
  Cells solution() const {
    Cells cells(puzzle_.goal.size());
    nk_cells(handle_, NK_SOLUTION, cells.data());
    CHECK(puzzle_.accepts(cells));
    return cells;
  }

  // Each cell's options in one of the grids.
  std::vector<uint64_t> options(int grid) const {
    std::vector<uint32_t> words = puzzle_.planes();
    nk_planes(handle_, grid, words.data());
    std::vector<uint64_t> found(puzzle_.goal.size());
    for (int color = 0; color <= puzzle_.colors; color++)
      for (size_t i = 0; i < found.size(); i++)
        found[i] |= uint64_t(words[color * puzzle_.plane_words() + i / 32] >> (i % 32) & 1)
                    << color;
    return found;
  }
  std::vector<uint64_t> certain() const { return options(NK_CERTAIN); }

  // The solutions in the order found: all of them, or the first `most`.
  std::vector<Cells> solutions(size_t most = SIZE_MAX, int slice = 10000) {
    std::vector<Cells> found;
    for (int status; found.size() < most && (status = news(slice)) != NK_EXHAUSTED;) {
      CHECK(status == NK_FOUND || status == NK_STALLED);
      if (status == NK_FOUND) found.push_back(solution());
    }
    return found;
  }

 private:
  const Puzzle& puzzle_;
  nk_solver* handle_;
};

inline std::set<Cells> distinct(const std::vector<Cells>& grids) {
  std::set<Cells> all(grids.begin(), grids.end());
  CHECK(all.size() == grids.size());
  return all;
}

inline bool allows(const std::vector<uint64_t>& options, const Cells& grid) {
  for (size_t i = 0; i < grid.size(); i++)
    if (!(options[i] >> grid[i] & 1)) return false;
  return true;
}

// Calls test(random) for each seed below `count`, and names the seed if it fails.
template <class Body> void for_seeds(int count, Body test) {
  for (int seed = 0; seed < count; seed++) {
    current_case = "seed " + std::to_string(seed);
    Random random(seed);
    test(random);
  }
}
