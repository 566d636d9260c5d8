// Small puzzles of every kind: the core must list exactly the solutions that brute force finds.
#include "driver.hpp"

namespace {

Puzzle small_puzzle(Random& random, int longest_side, int colors) {
  int width = random.between(1, longest_side), height = random.between(1, longest_side);
  Puzzle puzzle = random_puzzle(random, width, height, colors, random.between(20, 60));
  // Swapping two rows' clues keeps the totals equal, and often leaves no solution.
  if (random.percent(30)) std::swap(puzzle.clues[0], puzzle.clues[height - 1]);
  return puzzle;
}

void compare(const Puzzle& puzzle, Random& random) {
  Solver solver(puzzle, random.between(0, 1000));
  const std::set<Cells> expected = brute_force(puzzle);
  CHECK(distinct(solver.solutions()) == expected);
  CHECK(solver.news() == NK_EXHAUSTED);
  const auto certain = solver.certain();
  for (const Cells& solution : expected) CHECK(allows(certain, solution));
}

}  // namespace

TEST(black_and_white_equals_brute_force) {
  for_seeds(1000, [](Random& random) { compare(small_puzzle(random, 7, 1), random); });
}

TEST(color_equals_brute_force) {
  for_seeds(1000,
            [](Random& random) { compare(small_puzzle(random, 6, random.between(2, 4)), random); });
}

TEST(the_most_colors_equal_brute_force) {
  for_seeds(100, [](Random& random) {
    Cells goal = random_puzzle(random, 5, 5, 2, 35).goal;
    for (uint8_t& cell : goal) cell = cell == 2 ? NK_MAX_COLORS : cell * 32;
    compare(Puzzle(5, 5, NK_MAX_COLORS, goal), random);
  });
}

TEST(withheld_clues_equal_brute_force) {
  for_seeds(500, [](Random& random) {
    Puzzle puzzle = small_puzzle(random, 4, random.between(1, 2));
    for (int i = random.between(1, 3); i > 0; i--)
      puzzle.clues[random.between(0, puzzle.width + puzzle.height - 1)].reset();
    compare(puzzle, random);
  });
}

TEST(given_cells_equal_brute_force) {
  for_seeds(1000, [](Random& random) {
    Puzzle puzzle = small_puzzle(random, 6, random.between(1, 3));
    for (uint64_t& options : puzzle.options)
      if (random.percent(8)) options = random.between(1, int(puzzle.anything()));
    compare(puzzle, random);
  });
}

TEST(every_permutation_is_counted_once) {
  Cells diagonal(7 * 7);
  for (int i = 0; i < 7; i++) diagonal[8 * i] = 1;
  const Puzzle puzzle(7, 7, 1, diagonal);
  CHECK(distinct(Solver(puzzle).solutions()).size() == 5040);
}
