// The levels and lookahead, against brute force. The Python tests hold each rule to its wording.
#include <utility>

#include "driver.hpp"

namespace {

int deduce(Solver& solver, int level, int slice) {
  int status;
  while ((status = nk_deduce(solver, level, slice)) == NK_PAUSED) continue;
  return status;
}

std::vector<int32_t> tallies(Solver& solver) {
  std::vector<int32_t> sums(4 * NK_TALLIES, -1);
  nk_tally(solver, sums.data());
  return sums;
}

}  // namespace

TEST(each_level_keeps_every_solution_however_it_is_sliced) {
  for_seeds(150, [](Random& random) {
    Puzzle puzzle = random_puzzle(random, 5, 5, random.between(1, 2), 45);
    if (random.percent(20)) std::swap(puzzle.clues[0], puzzle.clues[1]);
    const std::set<Cells> solutions = brute_force(puzzle);
    Solver sliced(puzzle);
    for (int level = NK_EASY; level <= NK_LOOKAHEAD; level++) {
      Solver afresh(puzzle);
      nk_begin_deducing(afresh, random.percent(50));
      const int status = deduce(sliced, level, 1), other = deduce(afresh, level, 10000);
      if (solutions.empty()) {
        CHECK(status != NK_FOUND && other != NK_FOUND);
        continue;
      }
      CHECK(status == other && status == (nk_get(sliced, NK_OPEN) ? NK_STALLED : NK_FOUND));
      const std::vector<uint64_t> known = sliced.options(NK_DEDUCED);
      CHECK(known == afresh.options(NK_DEDUCED));
      for (const Cells& grid : solutions) CHECK(allows(known, grid));
    }
  });
}

TEST(the_easiest_moves_reach_what_expert_logic_does_however_they_are_sliced) {
  int steps = 0;
  for (int size : {5, 31, 32, 63, 64, 127, 128, 256})
    for_seeds(10, [&](Random& random) {
      const Puzzle puzzle = random_puzzle(random, size, 4, random.between(1, 3), 70);
      Solver sliced(puzzle), whole(puzzle), expert(puzzle), paused(puzzle);
      const int status = deduce(expert, NK_EXPERT, 10000);
      CHECK(deduce(sliced, NK_EASIEST, 1) == status && deduce(whole, NK_EASIEST, 10000) == status);
      CHECK(sliced.options(NK_DEDUCED) == expert.options(NK_DEDUCED));
      const std::vector<int32_t> sums = tallies(sliced);
      CHECK(sums == tallies(whole));
      CHECK(deduce(paused, NK_BY_ROUNDS, 10000) == status && sums == tallies(paused));
      // Each cell that is left lies in a row and in a column.
      CHECK(sums[4 * (NK_TALLIES - 1) + 2] == 2 * nk_get(expert, NK_OPEN));
      CHECK(tallies(expert) == std::vector<int32_t>(4 * NK_TALLIES, 0));
      steps += sums[0];
    });
  CHECK(steps > 0);
}

TEST(offers_say_what_taking_them_does_and_add_up_to_their_level) {
  for (int size : {5, 63, 64, 130})
    for_seeds(8, [&](Random& random) {
      const Puzzle puzzle = random_puzzle(random, size, 4, random.between(1, 3), 70);
      const int level = random.between(NK_EASY, NK_EXPERT);
      Solver by_lines(puzzle), whole(puzzle);
      Cells offered(size);
      CHECK(nk_offer(by_lines, level, 4 + size, offered.data()) == -1);
      for (bool moved = true; std::exchange(moved, false);)
        for (int line = 0; line < 4 + size; line++) {
          const int lost = nk_offer(by_lines, level, line, offered.data());
          CHECK(lost >= 0);
          if (!lost) continue;
          Cells before(4 * size), after(4 * size);
          nk_cells(by_lines, NK_DEDUCED, before.data());
          nk_take(by_lines, level, line);
          nk_cells(by_lines, NK_DEDUCED, after.data());
          for (int i = 0; i < (line < 4 ? size : 4); i++) {
            const int cell = line < 4 ? line * size + i : i * size + line - 4;
            CHECK(offered[i] == (before[cell] == after[cell] ? int(NK_UNDECIDED) : after[cell]));
          }
          moved = true;
        }
      deduce(whole, level, 10000);
      CHECK(by_lines.options(NK_DEDUCED) == whole.options(NK_DEDUCED));
    });
}

TEST(a_survey_reports_only_assumptions_that_no_solution_has) {
  int reported = 0;
  for_seeds(150, [&](Random& random) {
    const Puzzle puzzle = random_puzzle(random, 6, 6, 1, 40);
    Solver solver(puzzle);
    deduce(solver, NK_SURVEY, 1);
    int32_t found[3 * NK_MAX_REFUTED];
    const int count = nk_refuted(solver, found);
    reported += count;
    for (const Cells& grid : count ? brute_force(puzzle) : std::set<Cells>())
      for (int i = 0; i < 3 * count; i += 3)
        CHECK(grid[6 * found[i] + found[i + 1]] != found[i + 2]);
  });
  CHECK(reported > 0);
}

TEST(the_levels_keep_the_picture_around_the_word_sizes) {
  for (int size : {31, 32, 63, 64, 127, 128, 256, int(NK_MAX_SIDE)})
    for_seeds(3, [&](Random& random) {
      const Puzzle puzzle = random_puzzle(random, size, 3, random.between(1, 2), 85);
      Solver solver(puzzle);
      for (int level = NK_EASY; level <= NK_EXPERT; level++) {
        CHECK(deduce(solver, level, 100) != NK_EXHAUSTED);
        CHECK(allows(solver.options(NK_DEDUCED), puzzle.goal));
      }
    });
}
