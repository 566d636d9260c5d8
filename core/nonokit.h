/* The core's whole interface, for ctypes and for WebAssembly alike.
 *
 * Only 32-bit integers and buffers cross it. There is no global state and no thread: a solver
 * works in slices, so its caller owns the clock, cancellation and any parallelism. One solver
 * must not be used from two threads at once.
 *
 *   int32_t puzzle[] = {2, 1, 1,  1, 0,  1, 0,  0,  0};  // one row "1"; columns "1" and empty
 *   nk_solver* solver = nk_new(puzzle, 9);
 *   int32_t status;
 *   while ((status = nk_run(solver, 10000)) == NK_PAUSED || status == NK_STALLED) {}
 *   uint8_t cells[2];
 *   if (status == NK_FOUND) nk_cells(solver, NK_SOLUTION, cells);
 *   nk_free(solver);
 */
#ifndef NONOKIT_H
#define NONOKIT_H

#include <stdint.h>

#ifdef _WIN32
#define NK_API __declspec(dllexport)
#else
#define NK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct nk_solver nk_solver;

enum { NK_MAX_SIDE = 1000, NK_MAX_COLORS = 63, NK_COLOR_SHIFT = 24, NK_UNDECIDED = 255 };
enum { NK_END = 0, NK_WITHHELD = NK_MAX_COLORS << NK_COLOR_SHIFT };
enum { NK_MAX_REFUTED = 16, NK_TALLIES = 5 };

/* What nk_run answers. After the first three it can be run on. The others stand until the
 * assumptions or a clue change. */
enum {
  NK_PAUSED = 0,        /* the slice is used up */
  NK_STALLED = 1,       /* line logic can do no more; running on starts the search */
  NK_FOUND = 2,         /* a solution that was not found before */
  NK_EXHAUSTED = 3,     /* there is no further solution */
  NK_SWEEP_LIMIT = 4,   /* line logic needs more sweeps than NK_MAX_SWEEPS */
  NK_OUT_OF_MEMORY = 5, /* the memory budget, or the machine's memory, is too small */
  NK_BAD_PUZZLE = 6     /* the numbers given do not describe a puzzle */
};

/* Settings for nk_set, before the first nk_run. */
enum {
  NK_SEED = 0,
  NK_MAX_SWEEPS = 1, /* negative for no limit, the default */
  NK_MEGABYTES = 2,  /* the memory budget, 1024 by default */
  NK_RACER = 3,      /* this solver's number, from 0, among several on one puzzle */
  NK_HASTY = 4       /* 1 to find the first solution sooner, and any others later */
};

/* Figures for nk_get. */
enum {
  NK_SPENT = 0,       /* the work that the last call did */
  NK_FAILED_LINE = 1, /* the line that line logic could not fit (rows, then columns), or -1 */
  NK_SWEEPS = 2,      /* sweeps that decided something */
  NK_FIRST_SWEEP = 3, /* cells known after the first sweep */
  NK_OPEN = 4,        /* cells that nk_deduce has left undecided */
  NK_TIGHTEST = 5,    /* the fewest lines that offered nk_deduce a move in one round, or -1 */
  NK_DECISIONS = 6,   /* the search's guesses so far */
  NK_CONFLICTS = 7,   /* the conflicts that it has learnt from */
  NK_DIVES = 8,       /* the dives that it has begun */
  NK_LEARNT = 9       /* the learnt clauses that it holds now */
};

/* Grids for nk_cells and nk_planes. */
enum {
  NK_SOLUTION = 0, /* straight after NK_FOUND */
  NK_CERTAIN = 1,  /* what holds in every solution, as far as was known before the first */
  NK_DEDUCED = 2   /* what nk_deduce has worked out */
};

/* Levels for nk_deduce. Each has the rules of those before it. */
enum {
  NK_EASY = 0,
  NK_MEDIUM = 1,
  NK_HARD = 2,
  NK_EXPERT = 3,
  NK_LOOKAHEAD = 4,
  NK_SURVEY = 5,   /* expert, and then every assumption is tried for nk_refuted, but none is used */
  NK_EASIEST = 6,  /* expert, in rounds that each take the lowest level with a move, for nk_tally */
  NK_BY_ROUNDS = 7 /* the same, but it also pauses after each round */
};

/* Copies a puzzle, given as `length` numbers:
 *
 *   width, height, the number of colours (1 for black and white);
 *   for each row and then each column, its clue: each block as length + ((colour - 1) <<
 *     NK_COLOR_SHIFT), and then NK_END; or for a withheld clue, only NK_WITHHELD;
 *   0, or 1 and the planes of the given cells.
 *
 * Colour 0 is blank. Planes say what each cell may be. There is one for each colour, blank first,
 * of (width * height + 31) / 32 words. Its bit row * width + column is set if that cell may take
 * that colour.
 * Returns null only when memory runs out. */
NK_API nk_solver* nk_new(const int32_t* puzzle, int32_t length);
NK_API void nk_free(nk_solver* solver);

/* Replaces some clues. For each, the `length` numbers have its line (rows, then columns) and then
 * the clue as nk_new takes it. Running and deducing then start again. */
NK_API void nk_change_clues(nk_solver* solver, const int32_t* changes, int32_t length);
/* Confines the cells to these planes, in place of any earlier assumption. Null assumes nothing.
 * Running and deducing then start again, but line logic's work is kept. So is all that the search
 * has learnt, unless it has looked past a solution with nothing assumed, or has raced. */
NK_API void nk_assume(nk_solver* solver, const uint32_t* planes);

NK_API void nk_set(nk_solver* solver, int32_t setting, int32_t value);
NK_API int32_t nk_get(const nk_solver* solver, int32_t figure);

/* Works until there is news, or for about `work` units, each very roughly a microsecond.
 * How the work is sliced never changes what is found. */
NK_API int32_t nk_run(nk_solver* solver, int32_t work);

/* Starts deducing from the given and assumed cells, on a grid of its own that nk_run never touches.
 * With `together`, the lines of each round move at once, which is slower and measures NK_TIGHTEST.
 */
NK_API void nk_begin_deducing(nk_solver* solver, int32_t together);
/* Applies a level's rules until they have nothing to add, or for about `work` units. Answers
 * NK_PAUSED, NK_STALLED, NK_FOUND (the only solution) or NK_EXHAUSTED (a contradiction). A call
 * with another level goes on from the same grid. */
NK_API int32_t nk_deduce(nk_solver* solver, int32_t level, int32_t work);
/* What a level's rules, up to NK_EXPERT, would do if applied once to one line (rows, then columns)
 * of nk_deduce's grid. Writes a byte for each of the line's cells: the colour that they would newly
 * decide, or NK_UNDECIDED. Returns how many options the cells would lose, or -1 if the rules find
 * that the clue cannot be met. */
NK_API int32_t nk_offer(nk_solver* solver, int32_t level, int32_t line, uint8_t* out);
/* Makes that move. */
NK_API void nk_take(nk_solver* solver, int32_t level, int32_t line);
/* After NK_SURVEY: writes the row, column and colour of up to NK_MAX_REFUTED assumptions that
 * lead to a contradiction, the quickest first, and returns how many. */
NK_API int32_t nk_refuted(const nk_solver* solver, int32_t* out);
/* After NK_EASIEST, or any of its rounds: writes NK_TALLIES sets of four sums, one for the rounds
 * of each level up to expert. They count the lines that moved, those lines' blocks, their undecided
 * cells before the move, and the unfinished lines that had no move. The last set counts the lines
 * that are left unfinished, as if each had moved once more. Lines with a withheld clue never count.
 * NK_EASIEST does not check a line once it is finished, so it is for puzzles with a solution. */
NK_API void nk_tally(const nk_solver* solver, int32_t* out);
/* Sorts the open cells of nk_deduce's grid into parts, such that a solution is any choice of one
 * filling for each. Writes a number for each cell: the first cell of its part, or -1 if it is
 * known. */
NK_API void nk_parts(nk_solver* solver, int32_t* out);

/* Writes a byte for each cell, row by row: its colour, or NK_UNDECIDED. */
NK_API void nk_cells(nk_solver* solver, int32_t grid, uint8_t* out);
/* Writes the grid's planes. */
NK_API void nk_planes(nk_solver* solver, int32_t grid, uint32_t* out);

/* Straight after NK_FOUND. `planes` allow every solution so far. From now on a solution is found
 * only if it differs from them in a cell that they decide. A later call may decide fewer cells, but
 * not more. */
NK_API void nk_differ(nk_solver* solver, const uint32_t* planes);

/* Solvers that race on one puzzle can pass on what they learn. nk_tell writes at most `capacity`
 * numbers and returns how many; nk_hear takes them. What is told may rule out solutions that the
 * teller has reported, so the racers' solutions count only together. */
NK_API int32_t nk_tell(nk_solver* solver, int32_t* out, int32_t capacity);
NK_API void nk_hear(nk_solver* solver, const int32_t* told, int32_t length);

/* Whether a grid meets its clues, by code that the solver does not share. `cells` are characters,
 * row by row, with '.' for blank. The clues of the rows and then the columns are `count` lengths,
 * each with a letter. After a line's blocks comes a length of 0, whose letter is '\n', or '?' if
 * the clue is withheld. */
NK_API int32_t nk_meets_clues(const uint32_t* cells, int32_t width, int32_t height,
                              const uint32_t* lengths, const uint32_t* letters, int32_t count);

/* Buffers for callers that cannot reach the core's memory otherwise, as in WebAssembly. */
NK_API void* nk_allocate(int32_t bytes);
NK_API void nk_release(void* buffer);

#ifdef __cplusplus
}
#endif
#endif
