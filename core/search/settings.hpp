// Every number that steers the search. They change how soon it answers, and never the verdict.
#pragma once

#include <cstdint>

#include "beliefs/dive.hpp"

namespace nonokit::settings {

// Dives. On a speckled grid the beliefs are frozen and melted again and again, from where they
// were, and guessing starts only once no line disputes them. A large grid is mostly loose enough
// for a wary dive, which guesses in smaller batches. On a picture the beliefs are left to settle: a
// steady dive comes first, then calm and warm ones by turns, and gentle ones in a turn of learning.
//       rounds | damping, max odds, reinforcement, noise | tries | batch, sure | conflicts | afresh
constexpr DiveStyle bold_dive{22, {0, 10, .58f, 1.2f}, 18, .6f, 0, 8, false};
constexpr DiveStyle wary_dive{22, {0, 10, .3f, 1.2f}, 0, .2f, 0, 64, true};
constexpr DiveStyle steady_dive{16, {.16f, 23, 0, .05f}, 0, .2f, 0, 10, true};
constexpr DiveStyle calm_dive{40, {.16f, 17, 0, .6f}, 0, .09f, 0, 10, true};
constexpr DiveStyle warm_dive{32, {.06f, 20, .4f, 1.2f}, 1, .25f, 0, 8, false};
constexpr DiveStyle gentle_dive{10, {.5f, 16, 0, .5f}, 0, .1f, 0, 40, true};
// Guesses made together include those that the others imply, which slows a listing of solutions.
constexpr DiveStyle hasty_dive{22, bold_dive.round_settings, 18, 1, 0x1p-12f, 8, false};
// A bold dive freezes more slowly, with fewer tries, in proportion to the open cells above this.
constexpr size_t bold_cells = 600, slowest_freezing = 6;
constexpr size_t large_cells = 2000;  // open ones, from which every fourth dive is wary
constexpr int wary_every = 4;

// How the search treats one kind of grid.
struct Strategy {
  int first_dive_after;  // conflicts
  int early_dives;
  // Guessing by activity gets this percentage of the work that the dives take.
  int early_share, share, share_in_turn;
  // Of each `cycle` dives, those from `turn_from` on are a turn of learning, if the learnt clauses'
  // usual glue is below the limit.
  int cycle, turn_from;
  double early_glue_limit, glue_limit;
};

constexpr Strategy speckled{.first_dive_after = 0,
                            .early_dives = 12,
                            .early_share = 2,
                            .share = 60,
                            .share_in_turn = 600,
                            .cycle = 6,
                            .turn_from = 5,
                            .early_glue_limit = 20,
                            .glue_limit = 45};
// A picture's gaps often close after a few conflicts, before beliefs would even be set up.
constexpr Strategy picture{.first_dive_after = 40,
                           .early_dives = 8,
                           .early_share = 230,
                           .share = 800,
                           .share_in_turn = 1200,
                           .cycle = 24,
                           .turn_from = 12,
                           .early_glue_limit = 60,
                           .glue_limit = 60};

// Random grids have many short blocks, and little structure for clauses to capture. A line drawing
// has short blocks too, but fewer. A grid is speckled if it is below both of these.
constexpr double speckled_block_length = 2.25, speckled_cells_for_a_block = 3;
constexpr int glue_memory = 4096;  // conflicts, over which the usual glue is a mean

// After a solution, the next usually lies beside it, where the saved colours already point.
constexpr int dive_after_solution = 200, starts_after_solution = 300;  // conflicts
constexpr int proving_share = 500, proving_share_with_starts = 4000;   // percent, as above
constexpr int restart_every = 100;                                     // conflicts, with starts
constexpr int starts_without_dives = 300;                              // conflicts

// Forgetting: how many conflicts lie between, and the glue up to which a clause is always kept.
constexpr int first_forgetting = 2000, forgetting_growth = 100, rarest_forgetting = 30'000;
constexpr int tight_glue = 3, tight_glue_with_starts = 6;
constexpr size_t most_clause_bytes = 16 << 20;
constexpr int shared_glue = 8;       // the most, for a clause that is sent to other racers
constexpr size_t most_unread = 200;  // numbers from them, beyond which it restarts to take them in

// Weighing begins after this many ticks without a solution, or after the first. It gets one part in
// so many, unless it looks like succeeding.
constexpr uint64_t weighing_after = 20'000'000;
constexpr int weighing_one_in = 16;

}  // namespace nonokit::settings
