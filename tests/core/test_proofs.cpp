// Weighing and block starts join a search only once it is long, so they are tested directly too.
#include "proofs/starts.hpp"
#include "proofs/weighing.hpp"
#include "stalled.hpp"

namespace {

// Whether weighing rules out every solution, or every one but `kept`.
bool weighing_refutes(Stalled& stalled, int rounds, const Puzzle* kept = nullptr) {
  std::optional<nonokit::Board> solution;
  if (kept) {
    solution.emplace(stalled.puzzle);
    for (int cell = 0; cell < stalled.puzzle.cells(); cell++)
      for (int color = 0; color <= kept->colors; color++)
        if (color != kept->goal[cell])
          solution->remove(solution->option(cell / kept->width, cell % kept->width, color));
  }
  nonokit::Weighing weighing(stalled.puzzle, stalled.board, solution, stalled.work);
  for (int step = 0; step < rounds * stalled.puzzle.line_count(); step++)
    if (weighing.step()) return true;
  return false;
}

Puzzle loose_puzzle(Random& random, int longest_side) {
  int width = random.between(3, longest_side), height = random.between(3, longest_side);
  Puzzle puzzle =
      random_puzzle(random, width, height, random.between(1, 3), random.between(15, 45));
  if (random.percent(20)) puzzle.clues[random.between(0, width + height - 1)].reset();
  for (size_t i = 0; i < puzzle.goal.size(); i++)
    if (random.percent(4)) puzzle.options[i] &= random.bits() | uint64_t(1) << puzzle.goal[i];
  return puzzle;
}

using Clauses = std::vector<std::vector<nonokit::Literal>>;

// How many ways there are to set the variables after `values` so that every clause holds.
int extensions(const Clauses& clauses, std::vector<bool>& values, size_t variables) {
  auto is_false = [&](int literal) {
    return size_t(literal / 2) < values.size() && values[literal / 2] == literal % 2;
  };
  for (const auto& clause : clauses)
    if (std::ranges::all_of(clause, is_false)) return 0;
  if (values.size() == variables) return 1;
  int count = 0;
  for (bool value : {false, true}) {
    values.push_back(value);
    count += extensions(clauses, values, variables);
    values.pop_back();
  }
  return count;
}

}  // namespace

TEST(weighing_never_refutes_a_puzzle_with_a_solution) {
  for_seeds(400, [](Random& random) {
    Stalled stalled(loose_puzzle(random, 12));
    CHECK(stalled.settled);
    CHECK(!weighing_refutes(stalled, 60));
  });
}

TEST(weighing_calls_a_solution_the_only_one_only_if_it_is) {
  int proofs = 0, ambiguous = 0;
  for_seeds(1200, [&](Random& random) {
    const int width = random.between(5, 9), colors = random.between(1, 2);
    const Puzzle source = random_puzzle(random, width, 7, colors, 35);
    Stalled stalled(source);
    if (!stalled.board.open_cells()) return;
    const bool unique = Solver(source).solutions(2).size() == 1;
    const bool proved = weighing_refutes(stalled, unique ? 500 : 30, &source);
    CHECK(unique || !proved);
    proofs += proved;
    ambiguous += !unique;
  });
  CHECK(proofs > 5 && ambiguous > 100);
}

TEST(weighing_refutes_columns_that_ask_too_much_of_the_rows) {
  // Three neighbouring columns want 4 cells each. Two rows can give 2 each, and seven can give 1.
  for (int color = 1; color <= 2; color++) {
    const int32_t one = 1 + ((color - 1) << NK_COLOR_SHIFT);
    Puzzle puzzle(9, 9, color, Cells(81));
    for (int i = 0; i < 9; i++) {
      puzzle.clues[i] = Clue(i < 2 ? 3 : 1, one);
      puzzle.clues[9 + i] = i < 3 ? std::optional(Clue(4, one)) : std::nullopt;
    }
    Stalled stalled(puzzle);
    CHECK(stalled.settled);
    CHECK(weighing_refutes(stalled, 20'000));
  }
}

TEST(each_solution_has_exactly_one_set_of_block_starts) {
  int with_starts = 0;
  for_seeds(200, [&](Random& random) {
    const Puzzle source = loose_puzzle(random, 5);
    Stalled stalled(source);
    nonokit::Variables variables(stalled.puzzle, stalled.board);
    nonokit::Starts starts(stalled.puzzle, stalled.board, variables);
    Clauses clauses;
    starts.encode(variables.count(), [&](const auto& clause) { clauses.push_back(clause); });
    with_starts += starts.count() > 0;
    for (const Cells& solution : brute_force(source)) {
      std::vector<bool> values;
      for (int v = 0; v < variables.count(); v++) {
        nonokit::Option taken = variables.removes(2 * v + 1);
        values.push_back(solution[taken.row * source.width + taken.column] == taken.color);
      }
      CHECK(extensions(clauses, values, variables.count() + starts.count()) == 1);
    }
  });
  CHECK(with_starts > 50);
}
