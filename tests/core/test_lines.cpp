// Line logic on one long line, whose crossing clues are withheld, against every arrangement.
#include "driver.hpp"

namespace {

// Few blocks with much slack, or many with little, so that the arrangements can be listed.
Cells random_line(Random& random, int size, int colors) {
  const bool loose = random.percent(50);
  const int blocks = !loose ? random.between(4, 14) : size > 70 ? 2 : 3;
  Cells line;
  for (int j = 0; j < blocks; j++) {
    int color = random.between(1, colors);
    if (j > 0 && line.back() == color) line.push_back(0);
    line.push_back(color);
  }
  const int slack = random.between(0, loose ? std::min(size - 5, 140) : 2);
  while (int(line.size()) < size - slack) {
    auto place = line.begin() + random.between(0, int(line.size()) - 1);
    if (uint8_t color = *place) line.insert(place, color);
  }
  while (int(line.size()) < size) {
    int i = random.between(0, int(line.size()));
    if (i == 0 || i == int(line.size()) || line[i - 1] != line[i] || !line[i])
      line.insert(line.begin() + i, 0);
  }
  return line;
}

void compare(Random& random, int size) {
  const int colors = random.between(1, 3);
  const bool across = random.percent(50);
  const Cells goal = random_line(random, size, colors);
  Puzzle puzzle(across ? size : 1, across ? 1 : size, colors, goal);
  puzzle.clues.assign(size + 1, std::nullopt);
  puzzle.clues[across ? 0 : size] = clue_of(goal);
  for (int count = random.between(0, 6); count > 0; count--) {
    int i = random.between(0, size - 1);
    puzzle.options[i] = random.between(1, int(puzzle.anything()));
    if (random.percent(80)) puzzle.options[i] |= 1 << goal[i];
  }

  std::vector<uint64_t> expected(size);
  int fitting = 0;
  for (const Cells& line : arrangements(clue_of(goal), size)) {
    if (!allows(puzzle.options, line)) continue;
    fitting++;
    for (int i = 0; i < size; i++) expected[i] |= 1 << line[i];
  }
  Solver solver(puzzle);
  CHECK(solver.news() == (fitting == 0 ? NK_EXHAUSTED : fitting == 1 ? NK_FOUND : NK_STALLED));
  if (fitting == 0) return CHECK(nk_get(solver, NK_FAILED_LINE) >= 0);
  CHECK(solver.certain() == expected);
  CHECK(int(distinct(solver.solutions(20)).size()) == (fitting == 1 ? 0 : std::min(fitting, 20)));
}

}  // namespace

TEST(line_logic_is_complete_around_the_word_sizes) {
  for (int size : {30, 31, 32, 33, 62, 63, 64, 65, 126, 127, 128, 129, 255, 256, 257})
    for_seeds(12, [&](Random& random) {
      current_case += ", size " + std::to_string(size);
      compare(random, size);
    });
}

TEST(line_logic_is_complete_on_the_longest_lines) {
  for_seeds(12, [](Random& random) {
    compare(random, random.percent(50) ? NK_MAX_SIDE : random.between(511, 513));
  });
}
