// Puzzles too large for brute force. Each is made from a picture, which must be among its
// solutions, and different searches must agree on the rest.
#include <algorithm>
#include <cfenv>
#include <mutex>
#include <thread>
#include <utility>

#include "driver.hpp"

namespace {

// Most of these need search, and have few enough solutions to list.
Puzzle listable_puzzle(Random& random) {
  const bool color = random.percent(30);
  return random_puzzle(random, 15, 14, color ? 2 : 1, color ? 36 : 42);
}

// Up to two solutions, or nothing if the budget ends before the verdict is known.
std::optional<std::set<Cells>> settle(Solver& solver, int budget) {
  std::set<Cells> found;
  while (solver.spent < budget) {
    const int status = solver.run(1000);
    CHECK(status <= NK_EXHAUSTED);
    if (status == NK_FOUND) CHECK(found.insert(solver.solution()).second);
    if (status == NK_EXHAUSTED || found.size() == 2) return found;
  }
  return std::nullopt;
}

// Two threads pass on what they learn. Only together do their solutions count.
std::set<Cells> race(const Puzzle& puzzle, size_t wanted, size_t& numbers_told) {
  std::mutex mutex;
  std::set<Cells> found;
  std::vector<int32_t> mail[2];
  bool over = false;
  auto run = [&](int racer) {
    Solver solver(puzzle);
    nk_set(solver, NK_RACER, racer);
    std::vector<int32_t> told(1 << 16), heard;
    while (true) {
      const int status = solver.run(200);
      CHECK(status <= NK_EXHAUSTED);
      const Cells solution = status == NK_FOUND ? solver.solution() : Cells();
      const int length = nk_export_clauses(solver, told.data(), int32_t(told.size()));
      {
        std::lock_guard lock(mutex);
        if (status == NK_FOUND) found.insert(solution);
        over = over || status == NK_EXHAUSTED || found.size() >= wanted;
        if (over) return;
        mail[1 - racer].insert(mail[1 - racer].end(), told.begin(), told.begin() + length);
        numbers_told += length;
        heard = std::exchange(mail[racer], {});
      }
      nk_import_clauses(solver, heard.data(), int32_t(heard.size()));
    }
  };
  std::thread other(run, 1);
  run(0);
  other.join();
  return found;
}

// Swapping the clues of rows leaves the totals equal, and seldom leaves a solution.
Puzzle scrambled_puzzle(Random& random, int side) {
  Puzzle puzzle = random_puzzle(random, side, side, 1, 44);
  for (int i = 0; i < side / 2; i++)
    std::swap(puzzle.clues[i], puzzle.clues[random.between(i, side - 1)]);
  return puzzle;
}

}  // namespace

TEST(different_seeds_list_the_same_solutions) {
  for_seeds(15, [](Random& random) {
    const Puzzle puzzle = listable_puzzle(random);
    const auto found = distinct(Solver(puzzle, 1).solutions(1000));
    if (found.size() == 1000) return;
    CHECK(found.contains(puzzle.goal));
    CHECK(distinct(Solver(puzzle, 2).solutions()) == found);
  });
}

TEST(long_searches_never_rule_out_the_picture) {
  int wanted = 2;  // which searches are long is down to luck
  for_seeds(40, [&](Random& random) {
    if (wanted == 0) return;
    const bool color = random.percent(25);
    const Puzzle puzzle = random_puzzle(random, 54, 50, color ? 2 : 1, color ? 36 : 45);
    Solver solver(puzzle);
    nk_set(solver, NK_MEGABYTES, 16);
    const auto found = settle(solver, 200'000);
    if (found && found->size() < 2) CHECK(found->contains(puzzle.goal));
    CHECK(allows(solver.certain(), puzzle.goal));
    wanted -= solver.spent > 100'000;
  });
  CHECK(wanted == 0);  // or these puzzles no longer reach restarts and forgetting
}

TEST(tournament_puzzles_are_solved) {
  for_seeds(50, [](Random& random) {
    const Puzzle puzzle = random_puzzle(random, 25, 25, 1, random.between(35, 50));
    CHECK(Solver(puzzle, random.between(0, 1)).solutions(1).size() == 1);
  });
}

TEST(beliefs_stay_out_of_the_slow_denormal_range) {
  for_seeds(10, [](Random& random) {
    const Puzzle puzzle = random_puzzle(random, 40, 40, random.between(1, 2), 35);
    Solver solver(puzzle);
    std::feclearexcept(FE_UNDERFLOW);
    settle(solver, 1000);
    CHECK(nk_get(solver, NK_DIVES) > 0 && !std::fetestexcept(FE_UNDERFLOW));
  });
}

TEST(slicing_changes_neither_solutions_nor_work) {
  for_seeds(8, [](Random& random) {
    const Puzzle puzzle = random_puzzle(random, 28, 24, random.between(1, 2), 40);
    const int seed = random.between(0, 1);
    Solver whole(puzzle, seed);
    const auto expected = whole.solutions(10, INT32_MAX);
    for (int slice : {1, 37}) {
      Solver sliced(puzzle, seed);
      CHECK(sliced.solutions(10, slice) == expected);
      CHECK(sliced.spent == whole.spent);
    }
  });
}

TEST(racers_agree_with_one_solver) {
  size_t numbers_told = 0;
  for_seeds(8, [&](Random& random) {
    const Puzzle puzzle =
        random.percent(50) ? scrambled_puzzle(random, 36) : random_puzzle(random, 40, 40, 1, 45);
    Solver alone(puzzle);
    if (const auto found = settle(alone, 50'000))
      CHECK(std::min<size_t>(race(puzzle, 2, numbers_told).size(), 2) == found->size());
  });
  current_case = std::to_string(numbers_told) + " numbers told";
  CHECK(numbers_told > 100);
}

TEST(a_cell_that_is_heard_of_while_beliefs_freeze_is_not_guessed_too) {
  for_seeds(10, [](Random& random) {
    const Puzzle puzzle = random_puzzle(random, 20, 20, 1, 40);
    size_t found = 0;
    for (int32_t literal : {0, 1}) {
      Solver solver(puzzle, 1);
      while (nk_get(solver, NK_DIVES) == 0) CHECK(solver.run(1) <= NK_STALLED);
      CHECK(solver.run(40) == NK_PAUSED);
      const int32_t unit[] = {1, 1, literal};
      nk_import_clauses(solver, unit, 3);
      found += solver.solutions(1).size();
    }
    CHECK(found > 0);
  });
}
