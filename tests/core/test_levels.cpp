// The levels and lookahead, against brute force. The Python tests hold each rule to its wording.
#include <span>
#include <utility>

#include "driver.hpp"

namespace {

int deduce(Solver& solver, int level, int slice) {
  int status;
  while ((status = nk_deduce(solver, level, slice)) == NK_PAUSED) continue;
  return status;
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

TEST(a_picture_under_edit_is_stuck_where_a_fresh_solver_is) {
  for_seeds(40, [](Random& random) {
    const int sides[] = {1, 2, 5, 8, 12, 31, 32, NK_MAX_PICTURE_SIDE};
    int width = sides[random.between(0, 7)], height = sides[random.between(0, 4)];
    if (random.percent(50)) std::swap(width, height);
    Cells cells = random_puzzle(random, width, height, 1, random.between(40, 75)).goal;
    nk_picture* picture = nk_new_picture(width, height);
    for (int edit = 0; edit < 10; edit++) {
      cells[random.between(0, width * height - 1)] ^= 1;
      const int highest = random.between(NK_EASY, NK_EXPERT);
      std::vector<int32_t> found(NK_EXPERT + 1 + cells.size()), stuck;
      const int listed = nk_try_picture(picture, cells.data(), highest, found.data());
      const Puzzle puzzle(width, height, 1, cells);
      Solver solver(puzzle);
      for (int level = NK_EASY; level <= highest; level++) {
        if (deduce(solver, level, 10000) == NK_STALLED) stuck.clear();
        CHECK(found[level] == nk_get(solver, NK_OPEN));
        const std::vector<uint64_t> options = solver.options(NK_DEDUCED);
        for (int cell = 0; cell < width * height; cell++)
          if (options[cell] == puzzle.anything()) stuck.push_back(cell);
      }
      CHECK(std::ranges::equal(stuck, std::span(found).subspan(NK_EXPERT + 1, listed)));
    }
    nk_free_picture(picture);
  });
}

TEST(a_picture_of_no_cells_or_too_many_is_refused) {
  CHECK(!nk_new_picture(0, 5) && !nk_new_picture(5, -1));
  CHECK(!nk_new_picture(NK_MAX_PICTURE_SIDE + 1, 5) && !nk_new_picture(5, INT32_MAX));
}
