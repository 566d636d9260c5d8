// Why a line forced a cell, or failed: a set of its known cells from which none can be dropped.
//
// Lines give no reasons as they propagate, since few are ever needed. When learning asks, the
// opposite of the deduction is assumed, and each known fact is dropped in turn if the line stays
// impossible without it. The automaton makes that test one AND: of the states that the cells
// before can lead to, and those from which the cells after can lead to the end.
#pragma once

#include <algorithm>
#include <vector>

#include "learning/trail.hpp"
#include "lines/paths.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Blame {
 public:
  static constexpr Literal failure = -1;

  Blame(const Puzzle& puzzle, const Board& start, const Variables& variables, const Trail& trail,
        Work& work)
      : puzzle_(puzzle),
        start_(start),
        variables_(variables),
        trail_(trail),
        work_(work),
        store_(puzzle, start, work) {}

  // Appends to `out` the false literals that made `line` force `forced`, or fail. Variables marked
  // in `cheap` are already in the clause being learnt, so they are the last to be dropped.
  void explain(int line, Literal forced, const std::vector<uint8_t>& cheap,
               std::vector<Literal>& out) {
    store_.with_paths(line, [&]<class Bits>(const Paths<Bits>& paths) {
      Cell<Bits>* cells = scratch_.take<Cell<Bits>>(puzzle_.lines[line].size);
      keep_needed(line, paths, gather(line, paths, forced, cheap, cells), cells, out);
    });
  }

 private:
  // Facts since the latest guess are dropped first, then earlier ones, then cheap ones.
  enum Turn { recent_turn, early_turn, cheap_turn, turns };

  // Sets of states for one cell.
  template <class Bits> struct Cell {
    Bits allowed;
    Bits doubted[turns];  // those ruled out by facts that may be dropped
    Bits ahead, behind;   // those that the cells before it permit, and the cells after it
  };

  // The cells that hold facts, and among them the deduction's.
  struct Stretch {
    int first, pivot, last;
  };

  const Puzzle& puzzle_;
  const Board& start_;
  const Variables& variables_;
  const Trail& trail_;
  Work& work_;
  PathStore store_;
  Scratch<Cell> scratch_;

  // From the first cell that the search has narrowed to the last.
  Stretch narrowed(int line) const {
    const int words = start_.words(line);
    const Word *then = start_.masks(line), *now = trail_.board.masks(line);
    int first = INT32_MAX, last = 0;
    for (int w = 0; w < words; w++) {
      Word lost = 0;
      for (int i = w; i < puzzle_.colors * words; i += words) lost |= then[i] & ~now[i];
      if (!lost) continue;
      first = std::min(first, 64 * w + std::countr_zero(lost));
      last = 64 * w + 63 - std::countl_zero(lost);
    }
    return {first, (first + last + 1) / 2, last};
  }

  // Sets the cells as they stood when the deduction was made, with its opposite assumed.
  template <class Bits>
  Stretch gather(int line, const Paths<Bits>& paths, Literal forced,
                 const std::vector<uint8_t>& cheap, Cell<Bits>* cells) {
    const int words = start_.words(line);
    const int before = forced == failure ? INT32_MAX : trail_.of(forced).order;
    const int certain = int(trail_.end_of(0));
    const int recent = int(trail_.end_of(std::max(0, trail_.level() - 1)));
    const Geometry::Walk walk = puzzle_.walk(line);
    auto [first, pivot, last] = narrowed(line);
    for (int i = first; i <= last; i++) {
      cells[i].allowed = paths.live(i);
      std::ranges::fill(cells[i].doubted, Bits(0));
    }
    work_.charge(70 + 5 * (last - first) * paths.words);
    const Option option = forced == failure ? Option() : variables_.removes(forced);
    if (forced != failure) pivot = puzzle_.position_of(line, option.row, option.column);

    Stretch stretch{pivot, pivot, pivot};
    for_each_bit(puzzle_.lines[line].colors, [&](int color) {
      const Bits states = paths.of(color);
      const Word* then = start_.masks(line) + color * words;
      const Word* now = trail_.board.masks(line) + color * words;
      for (int w = 0; w < words; w++)
        for_each_bit(then[w] & ~now[w], [&](int bit) {
          const int i = 64 * w + bit;
          const Literal fact = variables_.without(walk.cell(i), color);
          const int order = trail_.of(fact).order, known = order < before ? i : stretch.pivot;
          const Bits ruled_out = only_if(order < before, states & cells[i].allowed);
          cells[i].allowed &= ~ruled_out;
          cells[i].doubted[cheap[variable(fact)] ? int(cheap_turn) : order < recent] |=
              only_if(order >= certain, ruled_out);
          stretch.first = std::min(stretch.first, known);
          stretch.last = std::max(stretch.last, known);
        });
    });
    if (forced != failure)
      cells[pivot] = {paths.of(option.color) & paths.live(pivot), {0, 0, 0}, 0, 0};
    return stretch;
  }

  // Drops facts from both ends towards the pivot, so those that stay lie close together.
  template <class Bits>
  void keep_needed(int line, const Paths<Bits> paths, Stretch stretch, Cell<Bits>* cells,
                   std::vector<Literal>& out) {
    auto drop = [&](int i, int turn) {
      Bits dropped = cells[i].doubted[turn];
      if (Bits escapes = cells[i].ahead & cells[i].behind & dropped)
        for_each_bit(puzzle_.lines[line].colors, [&](int color) {
          if (!(escapes & paths.of(color))) return;
          out.push_back(negation(variables_.without(puzzle_.cell(line, i), color)));
          dropped &= ~paths.of(color);
        });
      cells[i].allowed |= dropped;
    };
    auto rightwards = [&](int turn, int drop_until) {
      Bits states = ~Bits(0);
      for (int i = stretch.first; i <= stretch.last; i++) {
        cells[i].ahead = states;
        if (i < drop_until) drop(i, turn);
        states = paths.after(states & cells[i].allowed);
      }
    };
    auto leftwards = [&](int turn, int drop_from, int stop) {
      Bits states = ~Bits(0);
      for (int i = stretch.last; i >= stop; i--) {
        cells[i].behind = states;
        if (i >= drop_from) drop(i, turn);
        states = paths.before(states & cells[i].allowed);
      }
    };
    work_.charge(11 * (stretch.last - stretch.first + 1) * paths.words);
    leftwards(0, stretch.last + 1, stretch.first);
    for (int turn = 0; turn < turns; turn++) {
      rightwards(turn, stretch.pivot);
      leftwards(turn, stretch.pivot, turn + 1 < turns ? stretch.first : stretch.pivot);
    }
  }
};

}  // namespace nonokit
