// Blots, glued triangles and triddlers. The Python tests compare whole solves with brute force.
#include <memory>

#include "beliefs/line_group.hpp"
#include "driver.hpp"
#include "proofs/heaviest.hpp"
#include "variants.hpp"

namespace {

using Handle = std::unique_ptr<nk_solver, decltype(&nk_free)>;

Handle load(const std::vector<int32_t>& numbers) {
  return {nk_new(numbers.data(), int32_t(numbers.size())), nk_free};
}

std::set<Cells> solutions_of(const Variant& puzzle, int seed, size_t most) {
  const Handle solver = load(puzzle.numbers());
  nk_set(solver.get(), NK_SEED, seed);
  std::set<Cells> found;
  for (int status; found.size() < most && (status = nk_run(solver.get(), 1000)) != NK_EXHAUSTED;) {
    CHECK(status <= NK_FOUND);
    if (status != NK_FOUND) continue;
    Cells cells(puzzle.goal.size());
    nk_cells(solver.get(), NK_SOLUTION, cells.data());
    CHECK(puzzle.accepts(cells) && found.insert(cells).second);
  }
  return found;
}

std::vector<uint32_t> planes_of(const Variant& puzzle, Random& random, int percent_known) {
  const size_t words = (puzzle.goal.size() + 31) / 32;
  std::vector<uint32_t> planes((puzzle.colors + 1) * words);
  for (size_t cell = 0; cell < puzzle.goal.size(); cell++) {
    const bool known = random.percent(percent_known);
    for (int color = 0; color <= puzzle.colors; color++)
      planes[color * words + cell / 32] |= uint32_t(!known || color == puzzle.goal[cell])
                                           << cell % 32;
  }
  return planes;
}

std::vector<int32_t> answer_to(nk_solver* solver, int question, int list) {
  int status;
  while ((status = nk_work_on(solver, question, 1000)) <= NK_STALLED) continue;
  CHECK(status == NK_FOUND);
  std::vector<int32_t> numbers(nk_answer(solver, question, list, nullptr, 0));
  nk_answer(solver, question, list, numbers.data(), int32_t(numbers.size()));
  return numbers;
}

// Calls test(line, colours, arrangements, random) for the clue of a short row, with blots or caps.
template <class Body> void for_short_lines(Body test) {
  for (Kind kind : {Kind::Blots, Kind::Triangles})
    for_seeds(60, [&](Random& random) {
      const Variant source(kind, random, random.between(1, kind == Kind::Blots ? 6 : 4), 1, 55);
      std::vector<Cells> ways = every_line(source.width, source.colors);
      std::erase_if(ways, [&](const Cells& cells) { return !source.meets(0, cells); });
      test(*nonokit::Puzzle::decode(source.numbers()), ways, random);
    });
}

}  // namespace

TEST(the_heaviest_arrangement_of_blots_and_caps_is_that_of_brute_force) {
  for_short_lines([](const nonokit::Puzzle& puzzle, const auto& ways, Random& random) {
    std::vector<int64_t> weights(puzzle.colors * puzzle.width);
    for (int64_t& weight : weights) weight = random.between(-4, 4);
    auto weight_of = [&](const Cells& cells) {
      int64_t total = 0;
      for (int i = 0; i < puzzle.width; i++) total += weights[cells[i] * puzzle.width + i];
      return total;
    };
    nonokit::Heaviest heaviest;
    const int64_t most = heaviest.choose(puzzle.lines[0], puzzle.colors, weights.data());
    const Cells chosen(heaviest.chosen.begin(), heaviest.chosen.end());
    CHECK(std::ranges::count(ways, chosen) == 1 && weight_of(chosen) == most);
    for (const Cells& cells : ways) CHECK(weight_of(cells) <= most);
  });
}

TEST(the_chances_in_a_line_with_blots_or_caps_are_the_shares_of_its_arrangements) {
  using Vector = nonokit::Pack<4>;
  for_short_lines([](const nonokit::Puzzle& puzzle, const auto& ways, Random&) {
    const nonokit::LineGroup group(puzzle, std::array{0});
    if (group.is_plain()) return;
    std::vector<nonokit::Lanes> scratch(group.scratch_size());
    std::vector chances(puzzle.width * puzzle.colors, nonokit::Lanes::all(1));
    group.update<Vector, false>(reinterpret_cast<Vector*>(chances.data()), scratch.data());
    for (int i = 0; i < puzzle.width; i++) {
      auto chance = [&](int color) { return chances[i * puzzle.colors + color].lane[0]; };
      float total = 0;
      for (int color = 0; color < puzzle.colors; color++) total += chance(color);
      for (int color = 0; color < puzzle.colors; color++) {
        const auto count = std::ranges::count(ways, color, [&](auto& cells) { return cells[i]; });
        CHECK(std::abs(chance(color) / total - float(count) / float(ways.size())) < 1e-3);
      }
    }
  });
}

TEST(searches_of_a_variant_list_the_same_solutions_and_its_picture_among_them) {
  for (Kind kind : kinds) {
    int listed = 0;
    for_seeds(12, [&](Random& random) {
      const Variant puzzle(kind, random, 10, 10, kind == Kind::Blots ? 55 : 32);
      const std::set<Cells> found = solutions_of(puzzle, 0, 300);
      if (found.size() == 300) return;
      CHECK(found.contains(puzzle.goal) && found == solutions_of(puzzle, 1, 300));
      listed += found.size() > 1;
    });
    CHECK(listed > 0);
  }
}

TEST(every_question_about_a_variant_keeps_to_its_picture_around_the_word_sizes) {
  for (Kind kind : kinds)
    for (int width : {4, 31, 64, 130})
      for_seeds(3, [&](Random& random) {
        const Variant puzzle(kind, random, width, 3, 70);
        const Handle handle = load(puzzle.numbers());
        nk_solver* solver = handle.get();
        nk_assume(solver, planes_of(puzzle, random, 50).data());
        for (int question : {NK_NEXT_MOVE, NK_NEXT_PAINTING, NK_NEXT_UNOBVIOUS}) {
          nk_ask(solver, question, nullptr, 0);
          const std::vector<int32_t> cells = answer_to(solver, question, NK_MOVE_CELLS);
          for (size_t i = 0; i < cells.size(); i += 2) CHECK(puzzle.goal[cells[i]] == cells[i + 1]);
          for (int cell : answer_to(solver, question, NK_OBVIOUS)) CHECK(!puzzle.goal[cell]);
        }
        nk_ask(solver, NK_MARK_CHECK, nullptr, 0);
        CHECK(answer_to(solver, NK_MARK_CHECK, NK_FIT)[0] == NK_FITTING);

        nk_assume(solver, planes_of(puzzle, random, 100).data());
        nk_ask(solver, NK_LINE_CHECK, nullptr, 0);
        for (int state : answer_to(solver, NK_LINE_CHECK, NK_LINE_STATES))
          CHECK(state == NK_FINISHED);
        size_t blocks = 0;
        for (const auto& clue : puzzle.clues) blocks += clue->size();
        CHECK(answer_to(solver, NK_LINE_CHECK, NK_COMPLETE_BLOCKS).size() == 2 * blocks);
      });
}

TEST(any_one_wrong_number_in_a_variant_gets_an_answer) {
  for (Kind kind : kinds) {
    int refused = 0;
    for_seeds(300, [&](Random& random) {
      std::vector<int32_t> numbers = Variant(kind, random, 4, 3, 60).numbers();
      int32_t& number = numbers[random.between(0, int(numbers.size()) - 1)];
      number = random.percent(50) ? random.between(0, 6) : number ^ 1 << random.between(0, 30);
      const Handle solver = load(numbers);
      int status;
      while ((status = nk_run(solver.get(), 1000)) <= NK_STALLED) continue;
      CHECK(status == NK_FOUND || status == NK_EXHAUSTED || status == NK_BAD_PUZZLE);
      refused += status == NK_BAD_PUZZLE;
    });
    CHECK(refused > 50 && refused < 300);
  }
}
