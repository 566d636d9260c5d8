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
typedef struct nk_picture nk_picture;

enum { NK_MAX_SIDE = 1000, NK_MAX_COLORS = 63, NK_COLOR_SHIFT = 24, NK_UNDECIDED = 255 };
enum { NK_END = 0, NK_WITHHELD = NK_MAX_COLORS << NK_COLOR_SHIFT };
enum { NK_TRIDDLER = 0, NK_CAP_SHIFT = 20, NK_BLOT = (1 << NK_CAP_SHIFT) - 1 };
enum { NK_MAX_REFUTED = 16, NK_MAX_PICTURE_SIDE = 60 };

/* What nk_run answers. After the first three it can be run on. The others stand until the
 * assumptions or a clue change. */
enum {
  NK_PAUSED = 0,        /* the slice is used up */
  NK_STALLED = 1,       /* line logic can do no more; running on starts the search */
  NK_FOUND = 2,         /* a solution that was not found before */
  NK_EXHAUSTED = 3,     /* there is no further solution */
  NK_SWEEP_LIMIT = 4,   /* line logic needs more sweeps than NK_MAX_SWEEPS */
  NK_OUT_OF_MEMORY = 5, /* the memory budget, or the machine's memory, is too small */
  NK_BAD_PUZZLE = 6,    /* the numbers given do not describe a puzzle */
  NK_BAD_SOLUTION = 7   /* only from nk_work_on: a solution failed the checker */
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

/* Levels. Each has the rules of those before it. */
enum {
  NK_EASY = 0,
  NK_MEDIUM = 1,
  NK_HARD = 2,
  NK_EXPERT = 3,
  NK_LOOKAHEAD = 4,
  NK_SEARCH = 5, /* only as a grade */
  NK_SURVEY = 6  /* only for nk_deduce: expert, and then every guess is tried for nk_refuted */
};

/* Questions for nk_ask. Each is about the puzzle with the cells that are assumed.
 *
 * nk_work_on answers NK_FOUND once the answer is whole. Some questions first answer NK_STALLED at
 * a point where a caller may have enough, and can be run on from there. */
enum {
  /* For a puzzle with one solution. It stalls where line logic does, before any lookahead. */
  NK_GRADING = 0,
  NK_TRACED_GRADING = 1, /* the same, and it notes when each cell is decided */
  /* The assumed cells are a player's marks. It stalls once each has been checked by itself, if none
   * is wrong and yet they fail together. It leaves other cells assumed, so call nk_assume next. */
  NK_MARK_CHECK = 2,
  /* The next move from the assumed cells. NK_EXHAUSTED if it meets a clue that they break. */
  NK_NEXT_MOVE = 3,
  NK_NEXT_PAINTING = 4, /* the same, but crosses are only steps on the way to a cell to paint */
  /* The same once the obvious crosses are made. It is a painting if the player has no cross. */
  NK_NEXT_UNOBVIOUS = 5,
  /* The cells that differ between solutions. It needs at least one solution. If nk_run has just
   * found one, it goes on with that search, and needs all that the search has found. It stalls
   * once the quick searches are done. */
  NK_VARYING = 6,
  NK_LINE_CHECK = 7, /* how each line stands by itself, with the assumed cells as its marks */
  NK_QUESTIONS = 8
};

/* Lists for nk_answer. A cell is given as row * width + column. */
enum {
  /* Of a grading: the level, the effort's millions, the rest of the effort in tenths, and the
     minutes in hundredths, or -1 for a puzzle with blots or caps and for a triddler. */
  NK_GRADE = 0,
  /* Of a traced one. A round makes all the moves of the lowest level that has any. */
  NK_CELL_LEVELS = 1, /* for each cell, the lowest level that decides it, or -1 */
  NK_CELL_ROUNDS = 2, /* for each cell, the round that decides it, from 1, or else 0 */
  NK_ROUNDS = 3,      /* for each round: its level, the lines that move, the cells decided */
  /* Of a check of marks. */
  NK_FIT = 4,         /* one of the fits below, and 1 if every mark has been checked by itself */
  NK_WRONG_MARKS = 5, /* the cells whose marks no solution has */
  NK_CONFLICT = 6,    /* if there are none, cells whose marks no solution has together */
  /* Of a move. Once every block is painted there is none, and no cell counts as open. */
  NK_MOVE = 7,       /* its line or -1, its level, 1 for a painting, and the cells still open */
  NK_MOVE_CELLS = 8, /* each cell that it decides, and that cell's colour */
  NK_OBVIOUS = 9,    /* the cells that were crossed as obvious */
  NK_TURNS = 10,     /* for each move that leads up to it: its turn, its level and its line */
  /* Of the varying cells. */
  NK_VARYING_CELLS = 11,   /* those that were seen to differ between two solutions */
  NK_UNSETTLED_CELLS = 12, /* those that are not yet known either to differ or to be the same */
  /* Of a check of lines. A block is complete if it has one place, and is painted there. */
  NK_LINE_STATES = 13,     /* for each line, the sum of the states below that it has */
  NK_COMPLETE_BLOCKS = 14, /* for each of them, its line and its place in the clue */
  /* Of a grading again. */
  NK_MEASURES = 15 /* what its minutes come from, as questions/minutes.hpp lists them */
};

/* The states of a line. One whose clue is withheld has none. */
enum {
  NK_BROKEN = 1,   /* no arrangement has its marks, and then it has no other state */
  NK_FINISHED = 2, /* all its blocks are complete */
  NK_HAS_MOVE = 4  /* line logic decides another of its cells */
};

/* How a player's marks fit. */
enum {
  NK_UNCHECKED = 0, /* it is not known yet */
  NK_FITTING = 1,   /* one solution has them all */
  NK_MISTAKEN = 2,  /* no solution has them all */
  NK_UNSOLVABLE = 3 /* the puzzle has no solution, whatever is marked */
};

/* Copies a puzzle, given as `length` numbers:
 *
 *   width, height, the number of colours (1 for black and white);
 *   for each row and then each column, its clue: each block as length + ((colour - 1) <<
 *     NK_COLOR_SHIFT), and then NK_END; or for a withheld clue, only NK_WITHHELD;
 *   0, or 1 and the planes of the given cells.
 *
 * A blot has the length NK_BLOT. A puzzle with glued triangles has five colours: black, and the
 * caps U+25E2 to U+25E5. Its blocks are black, their lengths count their caps, and each adds the
 * set of its caps, a bit each, << NK_CAP_SHIFT. No puzzle has both blots and caps.
 *
 * In place of its width and height, a triddler has NK_TRIDDLER, its numbers of rows, of rising
 * lines and of falling lines, and how many rows lie above its left corner. Its clues come in that
 * order. Its width is one less than its slanting lines, and cells outside its hexagon are blank.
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
/* After NK_SURVEY: writes the row, column and colour of up to NK_MAX_REFUTED assumptions that
 * lead to a contradiction, the quickest first, and returns how many. */
NK_API int32_t nk_refuted(const nk_solver* solver, int32_t* out);
/* Sorts the open cells of nk_deduce's grid into parts, such that a solution is any choice of one
 * filling for each. Writes a number for each cell: the first cell of its part, or -1 if it is
 * known. */
NK_API void nk_parts(nk_solver* solver, int32_t* out);

/* Starts on a question. `solutions` holds the planes of `count` solutions that the caller knows,
 * which spare a check of marks some search. Changing a clue or an assumption drops the question. */
NK_API void nk_ask(nk_solver* solver, int32_t question, const uint32_t* solutions, int32_t count);
/* Works on it until there is news, or for about `work` units. Answers as nk_run does. */
NK_API int32_t nk_work_on(nk_solver* solver, int32_t question, int32_t work);
/* Writes up to `capacity` numbers of a list, as far as it is known, and returns its whole length.
 */
NK_API int32_t nk_answer(nk_solver* solver, int32_t question, int32_t list, int32_t* out,
                         int32_t capacity);

/* Writes a byte for each cell, row by row: its colour, or NK_UNDECIDED. */
NK_API void nk_cells(nk_solver* solver, int32_t grid, uint8_t* out);
/* Writes one plane: the cells of the grid that are undecided. */
NK_API void nk_open_cells(nk_solver* solver, int32_t grid, uint32_t* out);
/* Writes the grid's planes. */
NK_API void nk_planes(nk_solver* solver, int32_t grid, uint32_t* out);

/* Solvers that race on one puzzle can pass on the clauses that they learn. The first call writes at
 * most `capacity` numbers and returns how many, and the second takes them. They may rule out
 * solutions that their solver has reported, so the racers' solutions count only together. */
NK_API int32_t nk_export_clauses(nk_solver* solver, int32_t* out, int32_t capacity);
NK_API void nk_import_clauses(nk_solver* solver, const int32_t* clauses, int32_t length);

/* For trying many black-and-white pictures of one size, which is quickest if each is much like the
 * last. Returns null if a side is not from 1 to NK_MAX_PICTURE_SIDE, or if memory runs out. */
NK_API nk_picture* nk_new_picture(int32_t width, int32_t height);
NK_API void nk_free_picture(nk_picture* picture);
/* Applies each level up to `highest`, at most NK_EXPERT, to the clues of a picture. `cells` has a
 * byte for each cell, which is 0 for a blank. So small a grid needs no slices.
 *
 * `out` has room for NK_EXPERT + 1 numbers and then one for each cell. The first ones get how many
 * cells each level leaves open. The rest get, in order, the open cells of the highest level that
 * leaves any. Returns how many those are, or -1 if memory runs out. */
NK_API int32_t nk_try_picture(nk_picture* picture, const uint8_t* cells, int32_t highest,
                              int32_t* out);

/* Whether a grid meets its clues, by code that the solver does not share. `cells` are characters,
 * row by row, with '.' for blank. The clues of the rows and then the columns are `count` lengths,
 * each with a letter. After a line's blocks comes a length of 0, whose letter is '\n', or '?' if
 * the clue is withheld. A length has its blot or its caps as in nk_new, and caps go with '#'. */
NK_API int32_t nk_meets_clues(const uint32_t* cells, int32_t width, int32_t height,
                              const uint32_t* lengths, const uint32_t* letters, int32_t count);
/* The same for a triddler with so many rising lines, and so many rows above its left corner. A cell
 * outside its hexagon is ' '. */
NK_API int32_t nk_meets_triddler_clues(const uint32_t* cells, int32_t width, int32_t height,
                                       int32_t rising, int32_t bend, const uint32_t* lengths,
                                       const uint32_t* letters, int32_t count);

/* Buffers for callers that cannot reach the core's memory otherwise, as in WebAssembly. */
NK_API void* nk_allocate(int32_t bytes);
NK_API void nk_release(void* buffer);

#ifdef __cplusplus
}
#endif
#endif
