// A wrong explanation seldom changes a small puzzle's verdict, so explanations are tested directly.
// The judge is line logic, which works on blocks and knows nothing of the automaton.
#include "learning/causes.hpp"
#include "learning/ranking.hpp"
#include "stalled.hpp"

namespace {

using nonokit::Literal;

// A search that guesses and goes back at random, and learns nothing.
struct Wander : Stalled {
  nonokit::Variables variables{puzzle, board};
  nonokit::Trail trail{variables, board};
  nonokit::Clauses clauses;
  nonokit::Propagation propagation{puzzle, variables, trail, clauses, work};
  std::vector<uint8_t> cheap;

  explicit Wander(const Puzzle& source) : Stalled(source), cheap(variables.count()) {
    trail.resize(variables.count());
    clauses.resize(variables.count());
  }

  // Passes each literal that it takes back to `undone`, and calls look(failed) after each guess.
  template <class Undone, class Look> void go(Random& random, int steps, Undone undone, Look look) {
    while (steps-- > 0 && !trail.complete()) {
      Literal guess;
      do guess = random.between(0, 2 * variables.count() - 1);
      while (!trail.is_open(guess));
      trail.open_level();
      trail.push(guess, nonokit::decided);
      const bool failed = propagation.run() == nonokit::Propagation::Outcome::Conflict;
      cheap[nonokit::variable(guess)] ^= 1;
      look(failed);
      if (!failed && !trail.complete()) continue;
      trail.backtrack(random.between(0, trail.level() - 1), undone);
      propagation.rewind();
    }
  }

  // Whether a line has an arrangement in which none of the literals holds.
  bool fits(int line, std::span<const Literal> literals) {
    nonokit::Board narrowed = board;
    for (Literal literal : literals) narrowed.remove(variables.removes(nonokit::negation(literal)));
    if (forced) {
      const nonokit::Option kept = variables.removes(*forced);
      for (int16_t color = 0; color < puzzle.colors; color++)
        if (color != kept.color) narrowed.remove({kept.row, kept.column, color});
    }
    return nonokit::LineLogic().settle(puzzle.lines[line], narrowed.masks(line), puzzle.colors);
  }
  std::optional<Literal> forced;  // `fits` assumes its opposite too

  bool set_by_line(Literal literal) const { return trail.of(literal).reason < nonokit::sibling; }
  std::span<const Literal> latest() const {
    return std::span(trail.literals).subspan(trail.end_of(trail.level() - 1));
  }

  void check_minimal(int line, std::vector<Literal> causes) {
    CHECK(!fits(line, causes));
    for (Literal& cause : causes) {
      std::swap(cause, causes[0]);
      CHECK(fits(line, std::span(causes).subspan(1)));
    }
  }
  void check_earlier(Literal literal, std::span<const Literal> causes) const {
    for (Literal cause : causes)
      CHECK(trail.is_false(cause) && trail.of(cause).order < trail.of(literal).order);
  }
};

}  // namespace

TEST(explanations_are_sound_and_minimal) {
  int deductions = 0, failures = 0;
  for_seeds(30, [&](Random& random) {
    const int width = random.percent(30) ? random.between(60, 260) : random.between(5, 40);
    Wander wander(random_puzzle(random, width, 9, random.between(1, 3), random.between(25, 45)));
    nonokit::Blame explanation(wander.puzzle, wander.board, wander.variables, wander.trail,
                               wander.work);
    auto look = [&](bool failed) {
      for (Literal literal : wander.latest()) {
        if (!wander.set_by_line(literal)) continue;
        const int line = nonokit::line_of(wander.trail.of(literal).reason);
        std::vector<Literal> causes;
        explanation.explain(line, literal, wander.cheap, causes);
        wander.forced = literal;
        wander.check_earlier(literal, causes);
        wander.check_minimal(line, causes);
        deductions++;
      }
      if (!failed || wander.propagation.conflict == nonokit::sibling) return;
      const int line = nonokit::line_of(wander.propagation.conflict);
      std::vector<Literal> causes;
      explanation.explain(line, nonokit::Blame::failure, wander.cheap, causes);
      wander.forced.reset();
      wander.check_minimal(line, causes);
      failures++;
    };
    wander.go(random, 60, [](Literal) {}, look);
  });
  CHECK(deductions > 2000 && failures > 50);
}

TEST(recalled_explanations_still_apply) {
  for_seeds(10, [](Random& random) {
    Wander wander(random_puzzle(random, 14, 12, 1, 33));
    nonokit::Causes causes(wander.puzzle, wander.board, wander.variables, wander.trail,
                           wander.clauses, wander.cheap, wander.work);
    causes.resize(wander.variables.count());
    auto look = [&](bool) {
      for (Literal literal : wander.latest()) {
        if (!wander.set_by_line(literal)) continue;
        const auto found = causes.of(literal);
        wander.check_earlier(literal, found);
        // It may first have come from the cell's other line.
        const nonokit::Option option = wander.variables.removes(literal);
        wander.forced = literal;
        CHECK(!wander.fits(option.row, found) ||
              !wander.fits(wander.puzzle.height + option.column, found));
      }
    };
    wander.go(random, 200, [&](Literal l) { causes.release(nonokit::variable(l)); }, look);
  });
}

TEST(paths_are_the_same_after_the_store_overflows) {
  Random random(1);
  Stalled stalled(random_puzzle(random, 300, 300, 1, 50));
  nonokit::PathStore store(stalled.puzzle, stalled.board, stalled.work);
  auto live_in_middle = [&](int line) {
    std::vector<nonokit::Word> live(32);
    store.with_paths(line, [&](auto paths) { nonokit::merge(live.data(), paths.live(150)); });
    return live;
  };
  const auto before = live_in_middle(0);
  for (int line = 1; line < 600; line++) live_in_middle(line);
  const uint64_t ticks = stalled.work.ticks;
  CHECK(live_in_middle(0) == before && before != std::vector<nonokit::Word>(32));
  CHECK(stalled.work.ticks > ticks);  // or nothing was dropped
}

TEST(the_best_variable_has_the_highest_open_rank) {
  for (int side : {3, 4, 5, 16, 17, 70}) {
    Random random(side);
    Puzzle free = random_puzzle(random, side, side, 1, 50);
    for (auto& clue : free.clues) clue.reset();
    Wander wander(free);
    std::vector<int64_t> ranks(side * side);
    nonokit::Ranking ranking;
    ranking.reset(side * side);
    auto rank = [&](Literal l) {
      const int v = nonokit::variable(l);
      ranking.set(v, ranks[v] = random.between(0, 500));
    };
    for (int v = 0; v < side * side; v++) rank(2 * v);
    for (int step = 0; step < 600; step++) {
      int64_t highest = 0;
      for (int v = 0; v < side * side; v++)
        if (wander.trail.is_open(2 * v)) highest = std::max(highest, ranks[v]);
      const int best = ranking.best(wander.trail);
      CHECK(wander.trail.is_open(2 * best) && ranks[best] == highest);
      wander.trail.open_level();
      wander.trail.push(2 * best, nonokit::decided);
      if (wander.trail.complete() || random.percent(3))
        wander.trail.backtrack(random.between(0, wander.trail.level() - 1), rank);
    }
  }
}
