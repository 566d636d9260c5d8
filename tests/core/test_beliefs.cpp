// Beliefs only order the search, so no verdict would show it if they were wrong.
#include <cmath>

#include "beliefs/groups.hpp"
#include "stalled.hpp"

namespace {

// For each cell of the columns and each colour, its belief after some rounds.
std::vector<float> beliefs_after(Stalled& stalled, int rounds,
                                 nonokit::RoundSettings round_settings, int width) {
  const nonokit::Puzzle& puzzle = stalled.puzzle;
  nonokit::Groups groups(puzzle, stalled.board, stalled.work, width);
  nonokit::Random random(1);
  while (groups.add()) continue;
  groups.reset(true, random);
  while (rounds > 0) rounds -= groups.update_next(round_settings);
  std::vector<float> found;
  for (int cell = 0; cell < puzzle.cells(); cell++) {
    const int row = cell / puzzle.width, column = cell % puzzle.width;
    const bool open = !std::has_single_bit(stalled.board.options(row, column));
    for (int color = 0; color < puzzle.colors; color++)
      found.push_back(open ? groups.belief(groups.slot(puzzle.height + column, row, color)) : 0);
  }
  return found;
}

}  // namespace

TEST(beliefs_are_the_shares_of_the_solutions_when_only_rows_have_clues) {
  for_seeds(150, [](Random& random) {
    const int width = random.between(2, 7), colors = random.between(1, 2);
    Puzzle source = random_puzzle(random, width, 2, colors, 45);
    for (int column = 0; column < width; column++) source.clues[2 + column].reset();
    Stalled stalled(source);
    if (!stalled.board.open_cells()) return;
    const auto beliefs = beliefs_after(stalled, 1, {0, 29, 0, 0}, nonokit::vector_width());
    const std::vector<Cells> all = Solver(source).solutions();
    for (size_t cell = 0; cell < source.goal.size(); cell++) {
      const float* own = &beliefs[cell * (colors + 1)];
      float total = 0;
      for (int color = 0; color <= colors; color++) total += own[color];
      for (int color = 0; color <= colors && total > 0; color++) {
        const auto count = std::ranges::count(all, color, [&](auto& grid) { return grid[cell]; });
        CHECK(std::abs(own[color] / total - float(count) / float(all.size())) < 1e-3);
      }
    }
  });
}

TEST(beliefs_are_the_same_at_every_width_of_vector) {
  for_seeds(12, [](Random& random) {
    Stalled stalled(random_puzzle(random, random.between(10, 40), 21, random.between(1, 3), 35));
    const nonokit::RoundSettings round_settings{.1f, 10, .4f, 1};
    const auto narrow = beliefs_after(stalled, 12, round_settings, 4);
    for (int width = 8; width <= nonokit::vector_width(); width *= 2)
      CHECK(beliefs_after(stalled, 12, round_settings, width) == narrow);
  });
}
