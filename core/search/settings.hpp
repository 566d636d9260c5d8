// Every number that steers the search. They change how soon it answers, and never the verdict.
#pragma once

#include <cstdint>

#include "beliefs/dive.hpp"

namespace nonokit::settings {

// Dives. Most puzzles yield to the first, so its two styles are cheap. After that no one style
// wins. Bold dives shake the last beliefs hard and give up soon, which suits speckled grids. Calm
// ones let the beliefs settle, which suits pictures. Gentle ones go with long turns of learning.
//                          rounds: opening, later | batch | conflicts | noise | damping | afresh
constexpr DiveStyle hasty_dive{8, 2, .2f, 8, 0, .1f, true};
constexpr DiveStyle steady_dive{16, 2, .17f, 16, 0, .1f, true};
constexpr DiveStyle bold_dive{27, 2, .09f, 11, .8f, .06f, false};
constexpr DiveStyle gentle_dive{10, 2, .1f, 40, .17f, .5f, true};
constexpr DiveStyle calm_dive{25, 2, .07f, 4, .07f, .12f, true};
constexpr float seeded_noise = .02f;  // in the first dive, so that a seed changes it

// How the search treats one kind of grid.
struct Temper {
  DiveStyle first_dive;
  int first_dive_after;  // conflicts
  int calm_every;        // dives; the others are bold
  // Guessing by activity gets this percentage of the work that the dives take.
  int early_share, share, share_in_turn;
  // Of each `cycle` dives, those from `turn_from` on are a turn of learning, if the learnt clauses'
  // usual glue is below the limit.
  int cycle, turn_from;
  double early_glue_limit, glue_limit;
};
constexpr int early_dives = 40;

constexpr Temper speckled{.first_dive = hasty_dive,
                          .first_dive_after = 0,
                          .calm_every = 40,
                          .early_share = 5,
                          .share = 40,
                          .share_in_turn = 3000,
                          .cycle = 12,
                          .turn_from = 11,
                          .early_glue_limit = 20,
                          .glue_limit = 45};
// A picture's gaps often close after a few conflicts, before beliefs would even be set up.
constexpr Temper picture{.first_dive = steady_dive,
                         .first_dive_after = 40,
                         .calm_every = 2,
                         .early_share = 230,
                         .share = 230,
                         .share_in_turn = 1200,
                         .cycle = 80,
                         .turn_from = 40,
                         .early_glue_limit = 30,
                         .glue_limit = 30};

// Random grids have many short blocks, and little structure for clauses to capture. A line drawing
// has short blocks too, but fewer. A grid is speckled if it is below both of these.
constexpr double speckled_block_length = 2.25, speckled_cells_for_a_block = 3;
constexpr int glue_memory = 4096;  // conflicts, over which the usual glue is a mean

// After a solution, the next usually lies beside it, where the saved colours already point.
constexpr int dive_after_solution = 200, starts_after_solution = 300;  // conflicts
constexpr int proving_share = 500, proving_share_with_starts = 4000;   // percent, as above
constexpr int restart_every = 100;                                     // conflicts, with starts

// Forgetting: how many conflicts lie between, and the glue up to which a clause is always kept.
constexpr int first_forgetting = 2000, forgetting_growth = 100, rarest_forgetting = 30'000;
constexpr int tight_glue = 3, tight_glue_with_starts = 6;
constexpr size_t most_clause_bytes = 16 << 20;
constexpr int shared_glue = 8;  // the most, for a clause that is told to other racers

// Weighing begins after this many ticks without a solution, and gets one part in so many.
constexpr uint64_t weighing_after = 20'000'000, weighing_one_in = 16;

}  // namespace nonokit::settings
