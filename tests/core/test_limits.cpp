// Numbers that are no puzzle, and the limits on sweeps and memory.
#include "driver.hpp"

namespace {

int first_news(const std::vector<int32_t>& numbers) {
  nk_solver* solver = nk_new(numbers.data(), int32_t(numbers.size()));
  int status;
  while ((status = nk_run(solver, 10000)) == NK_PAUSED) continue;
  nk_free(solver);
  return status;
}

}  // namespace

TEST(malformed_numbers_are_refused) {
  CHECK(first_news({1, 1, 1, 1, 0, 1, 0, 0}) == NK_FOUND);
  const std::pair<const char*, std::vector<int32_t>> cases[] = {
      {"nothing", {}},
      {"no width", {0, 1, 1, 0, 0}},
      {"too wide", {NK_MAX_SIDE + 1, 1, 1}},
      {"no colours", {1, 1, 0, 0, 0, 0}},
      {"too many colours", {1, 1, NK_MAX_COLORS + 1, 0, 0, 0}},
      {"a negative block", {1, 1, 1, -2, 0, 0}},
      {"a clue with no end", {1, 1, 1, 0, 1}},
      {"an empty block", {1, 1, 2, 1 << NK_COLOR_SHIFT, 0, 0, 0}},
      {"an unknown colour", {1, 1, 1, 1 + (1 << NK_COLOR_SHIFT), 0, 0, 0}},
      {"a withheld clue with a block", {1, 1, 1, 1, NK_WITHHELD, 0, 0}},
      {"too few planes", {1, 1, 1, 0, 0, 1, 1}},
      {"a number left over", {1, 1, 1, 0, 0, 0, 0}},
  };
  for (const auto& [name, numbers] : cases) {
    current_case = name;
    CHECK(first_news(numbers) == NK_BAD_PUZZLE);
  }
}

TEST(a_given_cell_with_no_option_leaves_no_solution) {
  CHECK(first_news({1, 1, 1, NK_WITHHELD, NK_WITHHELD, 1, 0, 0}) == NK_EXHAUSTED);
}

TEST(a_puzzle_cut_short_is_refused) {
  Random random(0);
  Puzzle puzzle = random_puzzle(random, 6, 5, 2, 50);
  puzzle.options[7] = 3;
  const auto numbers = puzzle.numbers();
  for (auto end = numbers.begin(); end != numbers.end(); ++end)
    CHECK(first_news({numbers.begin(), end}) == NK_BAD_PUZZLE);
}

TEST(any_one_wrong_number_gets_an_answer) {
  for_seeds(3000, [](Random& random) {
    const int32_t wrong[] = {INT32_MIN, -1, 0, 1, 2, 64, 1'000'000, 1 << NK_COLOR_SHIFT, INT32_MAX};
    Puzzle puzzle = random_puzzle(random, 5, 4, random.between(1, 3), 50);
    puzzle.options[7] = 1;
    if (random.percent(50)) puzzle.clues[0].reset();  // so that totals cannot settle it
    auto numbers = puzzle.numbers();
    int32_t& number = numbers[random.between(0, int(numbers.size()) - 1)];
    number = wrong[random.between(0, 8)];
    const int status = first_news(numbers);
    CHECK(status <= NK_EXHAUSTED || status == NK_BAD_PUZZLE);
  });
}

TEST(a_block_that_does_not_fit_names_its_line) {
  Puzzle puzzle(2, 2, 1, {1, 1, 0, 0});
  puzzle.clues[3] = Clue{1'000'000};
  Solver solver(puzzle);
  CHECK(solver.news() == NK_EXHAUSTED);
  CHECK(nk_get(solver, NK_FAILED_LINE) == 3);
}

TEST(the_sweep_limit_is_exact) {
  for_seeds(50, [](Random& random) {
    const Puzzle puzzle = random_puzzle(random, 15, 15, 1, 60);
    Solver unlimited(puzzle), enough(puzzle), too_few(puzzle);
    const int status = unlimited.news(), sweeps = nk_get(unlimited, NK_SWEEPS);
    nk_set(enough, NK_MAX_SWEEPS, sweeps);
    nk_set(too_few, NK_MAX_SWEEPS, sweeps - 1);
    CHECK(enough.news() == status);
    CHECK(too_few.news() == NK_SWEEP_LIMIT);
    CHECK(allows(too_few.certain(), puzzle.goal));
  });
}

TEST(too_little_memory_is_an_answer_and_final) {
  Random random(0);
  const Puzzle puzzle = random_puzzle(random, 300, 300, 1, 30);
  for (int megabytes : {0, 1, 4}) {
    Solver solver(puzzle);
    nk_set(solver, NK_MEGABYTES, megabytes);
    int status = solver.news();
    if (status == NK_STALLED) status = solver.news();
    CHECK(status == NK_OUT_OF_MEMORY);
    CHECK(solver.news() == NK_OUT_OF_MEMORY);
    CHECK(allows(solver.certain(), puzzle.goal));
  }
}
