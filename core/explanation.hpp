// Why a line forced a cell, or failed: a set of its known cells from which none can be dropped.
//
// Lines give no reasons as they propagate, since few are ever needed. When learning asks, the
// opposite of the deduction is assumed, and each known fact is dropped in turn if the line stays
// impossible without it. The automaton makes that test one AND: of the states that the cells
// before can lead to, and those from which the cells after can lead to the end.
#pragma once

#include <algorithm>
#include <vector>

#include "automaton.hpp"
#include "trail.hpp"
#include "work.hpp"

namespace nonokit {

class Explanation {
 public:
  static constexpr Literal failure = -1;

  Explanation(const Puzzle& puzzle, const Board& start, const Variables& variables,
              const Trail& trail, Work& work)
      : puzzle_(puzzle),
        start_(start),
        variables_(variables),
        trail_(trail),
        work_(work),
        automata_(puzzle.line_count()) {}

  // Appends to `out` the false literals that made `line` force `forced`, or fail. Variables marked
  // in `cheap` are already in the clause being learnt, so they are the last to be dropped.
  void explain(int line, Literal forced, const std::vector<uint8_t>& cheap,
               std::vector<Literal>& out) {
    if (automata_[line].masks.empty()) build(line);
    with_bits(automata_[line].states, [&]<class Bits>(Bits) {
      const int size = puzzle_.lines[line].size;
      Cell<Bits>* cells = scratch_.take<Cell<Bits>>(size);
      int pivot = gather(line, forced, cheap, cells);
      keep_needed(line, pivot, cells, out);
    });
  }

 private:
  // Sets of states: those of each colour, then those that jump, then those where reading may end.
  struct Automaton {
    int states = 0, words = 0;
    std::vector<Word> masks;
    template <class Bits> Bits get(int set) const { return load<Bits>(&masks[set * words]); }
  };

  // Facts since the latest guess are dropped first, then earlier ones, then cheap ones.
  enum Turn { recent_turn, early_turn, cheap_turn, turns };

  // Sets of states for one cell.
  template <class Bits> struct Cell {
    Bits allowed;
    Bits doubted[turns];  // those ruled out by facts that may be dropped
    Bits ahead, behind;   // those that the cells before it permit, and the cells after it
  };

  const Puzzle& puzzle_;
  const Board& start_;
  const Variables& variables_;
  const Trail& trail_;
  Work& work_;
  std::vector<Automaton> automata_;
  Scratch<Cell> scratch_;

  void build(int line) {
    std::vector<State> states = states_of(puzzle_.lines[line]);
    Automaton& automaton = automata_[line];
    int count = automaton.states = int(states.size());
    automaton.words = words_for(count);
    automaton.masks.assign((puzzle_.colors + 2) * automaton.words, 0);
    auto add = [&](int set, int state) { set_bit(&automaton.masks[set * automaton.words], state); };
    for (int state = 0; state < count; state++) {
      add(states[state].color, state);
      if (states[state].jumps) add(puzzle_.colors, state);
      if (state >= count - 2) add(puzzle_.colors + 1, state);
    }
  }

  // Sets the cells as they stood when the deduction was made, with its opposite assumed.
  // Returns where the deduction was.
  template <class Bits>
  int gather(int line, Literal forced, const std::vector<uint8_t>& cheap, Cell<Bits>* cells) {
    const Automaton& automaton = automata_[line];
    const int size = puzzle_.lines[line].size, words = start_.words(line);
    const int before = forced == failure ? INT32_MAX : trail_.of(forced).order;
    const int certain = int(trail_.end_of(0));
    const int recent = int(trail_.end_of(std::max(0, trail_.level() - 1)));
    const int first = puzzle_.cell(line, 0), stride = puzzle_.cell(line, 1) - first;
    for (int i = 0; i < size; i++) {
      cells[i].allowed = ~Bits(0);
      std::ranges::fill(cells[i].doubted, Bits(0));
    }
    for_each_bit(puzzle_.lines[line].colors, [&](int color) {
      const Bits states = automaton.get<Bits>(color);
      const Word* then = start_.masks(line) + color * words;
      const Word* now = trail_.board.masks(line) + color * words;
      for (int w = 0; 64 * w < size; w++) {
        Cell<Bits>* group = cells + 64 * w;
        Word inside = ~Word(0) >> std::max(0, 64 * (w + 1) - size);
        for_each_bit(inside & ~then[w], [&](int i) { group[i].allowed &= ~states; });
        for_each_bit(then[w] & ~now[w], [&](int i) {
          Literal fact = variables_.without(first + (64 * w + i) * stride, color);
          int order = trail_.of(fact).order;
          group[i].allowed &= ~only_if(order < before, states);
          group[i].doubted[cheap[variable(fact)] ? int(cheap_turn) : order < recent] |=
              only_if((order < before) & (order >= certain), states);
        });
      }
    });
    work_.charge(100 + 16 * size * automaton.words);
    if (forced == failure) return size / 2;
    Option option = variables_.removes(forced);
    int pivot = puzzle_.is_row(line) ? option.column : option.row;
    cells[pivot] = {automaton.get<Bits>(option.color), {0, 0, 0}, 0, 0};
    return pivot;
  }

  // Drops facts from both ends towards the pivot, so those that stay lie close together.
  template <class Bits>
  void keep_needed(int line, int pivot, Cell<Bits>* cells, std::vector<Literal>& out) {
    const Automaton& automaton = automata_[line];
    const int size = puzzle_.lines[line].size;
    const Bits stays = automaton.get<Bits>(blank), jumps = automaton.get<Bits>(puzzle_.colors);
    const Bits first = 3, last = automaton.get<Bits>(puzzle_.colors + 1);

    auto drop = [&](int i, int turn) {
      Bits dropped = cells[i].doubted[turn];
      if (Bits escapes = cells[i].ahead & cells[i].behind & dropped)
        for_each_bit(puzzle_.lines[line].colors, [&](int color) {
          const Bits states = automaton.get<Bits>(color);
          if (!(escapes & states)) return;
          out.push_back(negation(variables_.without(puzzle_.cell(line, i), color)));
          dropped &= ~states;
        });
      cells[i].allowed |= dropped;
    };
    auto rightwards = [&](int turn, int drop_until) {
      Bits states = first;
      for (int i = 0; i < size; i++) {
        cells[i].ahead = states;
        if (i < drop_until) drop(i, turn);
        states &= cells[i].allowed;
        states = states << 1 | (states & stays) | (states & jumps) << 2;
      }
    };
    auto leftwards = [&](int turn, int drop_from, int stop) {
      Bits states = last;
      for (int i = size - 1; i >= stop; i--) {
        cells[i].behind = states;
        if (i >= drop_from) drop(i, turn);
        states &= cells[i].allowed;
        states = states >> 1 | (states & stays) | (states >> 2 & jumps);
      }
    };
    leftwards(0, size, 0);
    for (int turn = 0; turn < turns; turn++) {
      rightwards(turn, pivot);
      leftwards(turn, pivot, turn + 1 < turns ? 0 : pivot);
    }
  }
};

}  // namespace nonokit
