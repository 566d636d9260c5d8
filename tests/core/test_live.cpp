// One solver through many changes, against brute force and against solvers that start afresh.
#include "driver.hpp"

namespace {

// Confines a few cells, mostly to what the goal has there. `given` are the puzzle's own options.
void assume_some(Solver& solver, Puzzle& puzzle, const std::vector<uint64_t>& given, Random& random,
                 int most) {
  Puzzle assumed = puzzle;
  std::ranges::fill(assumed.options, puzzle.anything());
  const int count = random.between(0, most);
  for (int i = 0; i < count; i++) {
    const int cell = random.between(0, int(given.size()) - 1);
    const uint64_t any = uint64_t(1) << random.between(0, puzzle.colors);
    assumed.options[cell] = random.percent(70) ? uint64_t(1) << puzzle.goal[cell] : any;
    if (puzzle.colors > 1 && random.percent(30)) assumed.options[cell] |= any;
  }
  nk_assume(solver, count ? assumed.planes().data() : nullptr);
  for (size_t i = 0; i < given.size(); i++) puzzle.options[i] = given[i] & assumed.options[i];
}

}  // namespace

TEST(any_sequence_of_changes_agrees_with_brute_force) {
  for_seeds(300, [](Random& random) {
    Puzzle puzzle = random_puzzle(random, 5, 4, random.between(1, 2), 35);
    if (random.percent(30)) puzzle.options[3] = uint64_t(1) << puzzle.goal[3];
    const std::vector<uint64_t> given = puzzle.options;
    Solver solver(puzzle);
    for (int turn = 0; turn < 10; turn++) {
      if (random.percent(70)) {
        assume_some(solver, puzzle, given, random, 3);
      } else {
        const int line = random.percent(50) ? 0 : random.between(puzzle.height, 8);
        puzzle.clues[line] = clue_of(puzzle.cut(puzzle.goal, line));
        if (random.percent(30)) std::ranges::reverse(*puzzle.clues[line]);
        if (random.percent(40)) puzzle.clues[line].reset();
        Clue numbers = numbers_of(puzzle.clues[line]);
        numbers.insert(numbers.begin(), line);
        nk_change_clues(solver, numbers.data(), int32_t(numbers.size()));
      }
      const std::set<Cells> expected = brute_force(puzzle);
      while (nk_deduce(solver, NK_LOOKAHEAD, 1000) == NK_PAUSED) continue;
      for (const Cells& grid : expected) CHECK(allows(solver.options(NK_DEDUCED), grid));
      const size_t wanted = random.percent(50) ? SIZE_MAX : random.between(0, 2);
      CHECK(distinct(solver.solutions(wanted)).size() == std::min(wanted, expected.size()));
      for (const Cells& grid : expected) CHECK(allows(solver.certain(), grid));
    }
  });
}

TEST(a_search_that_is_interrupted_anywhere_takes_new_assumptions) {
  int refuted = 0;
  for_seeds(12, [&](Random& random) {
    Puzzle puzzle = random_puzzle(random, 20, 20, random.percent(25) ? 2 : 1, 36);
    const std::vector<uint64_t> given = puzzle.options;
    Solver solver(puzzle);
    for (int turn = 0; turn < 12; turn++) {
      assume_some(solver, puzzle, given, random, 6);
      for (int slices = random.between(0, 300); slices > 0; slices--)
        if (solver.run(1) > NK_STALLED) break;
      assume_some(solver, puzzle, given, random, 20);
      const size_t found = solver.solutions(1).size();
      CHECK(found == Solver(puzzle).solutions(1).size());
      refuted += !found;
    }
  });
  CHECK(refuted > 10);
}

TEST(what_is_learnt_outlasts_an_assumption) {
  int learners = 0;
  for_seeds(8, [&](Random& random) {
    Puzzle puzzle = random_puzzle(random, 25, 25, 1, 20);
    Solver solver(puzzle);
    CHECK(nk_get(solver, NK_DECISIONS) == 0);
    CHECK(solver.solutions(1).size() == 1);
    const int conflicts = nk_get(solver, NK_CONFLICTS), learnt = nk_get(solver, NK_LEARNT);
    CHECK(learnt <= conflicts);
    learners += learnt > 0;
    nk_assume(solver, puzzle.planes().data());
    CHECK(solver.solutions(1).size() == 1);
    CHECK(nk_get(solver, NK_CONFLICTS) == conflicts && nk_get(solver, NK_LEARNT) == learnt);
  });
  CHECK(learners > 0);
}

TEST(a_change_that_is_no_clue_is_refused) {
  const Puzzle puzzle(1, 1, 1, {1});
  for (const Clue& numbers : {Clue{-1, 0}, Clue{2, 0}, Clue{0}, Clue{0, 1}, Clue{0, 0, 1}}) {
    Solver solver(puzzle);
    nk_change_clues(solver, numbers.data(), int32_t(numbers.size()));
    CHECK(solver.news() == NK_BAD_PUZZLE);
  }
}
