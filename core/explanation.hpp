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
      Bits* allowed = scratch_.take<Bits>(3 * puzzle_.lines[line].size);
      gather(line, forced, cheap, allowed);
      keep_needed(line, allowed, out);
    });
  }

 private:
  // Sets of states: those of each colour, then those that jump, then those where reading may end.
  struct Automaton {
    int states = 0, words = 0;
    std::vector<Word> masks;
    template <class Bits> Bits get(int set) const { return load<Bits>(&masks[set * words]); }
  };
  struct Fact {
    uint32_t rank;
    int16_t position, color;
  };

  const Puzzle& puzzle_;
  const Board& start_;
  const Variables& variables_;
  const Trail& trail_;
  Work& work_;
  std::vector<Automaton> automata_;
  std::vector<Fact> facts_;
  Scratch scratch_;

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

  // Sets the states that each cell allowed when the deduction was made, and lists the facts that
  // rest on a guess, in the order in which to try dropping them.
  template <class Bits>
  void gather(int line, Literal forced, const std::vector<uint8_t>& cheap, Bits* allowed) {
    const Automaton& automaton = automata_[line];
    const int size = puzzle_.lines[line].size, words = start_.words(line);
    for (int position = 0; position < size; position++) allowed[position] = 0;
    for_each_bit(puzzle_.lines[line].colors, [&](int color) {
      const Bits states = automaton.get<Bits>(color);
      const Word* mask = start_.masks(line) + color * words;
      for (int position = 0; position < size; position++)
        allowed[position] |= has_bit(mask, position) ? states : Bits(0);
    });

    int assumed = -1, before = INT32_MAX;
    if (forced != failure) {
      Option option = variables_.removes(forced);
      assumed = puzzle_.is_row(line) ? option.column : option.row;
      allowed[assumed] = automaton.get<Bits>(option.color);
      before = trail_.of(forced).order;
    }
    facts_.clear();
    auto note = [&](int position, int color) {
      Literal literal = variables_.without(puzzle_.cell(line, position), color);
      const auto& fact = trail_.of(literal);
      if (fact.order >= before || position == assumed) return;
      allowed[position] &= ~automaton.get<Bits>(color);
      if (fact.level == 0) return;
      // The latest go first, which leaves a clause that jumps far back.
      uint32_t rank = cheap[variable(literal)] ? ~uint32_t(fact.order) : INT32_MAX - fact.order;
      facts_.push_back({rank, int16_t(position), int16_t(color)});
    };
    start_.for_each_lost(line, start_.masks(line), trail_.board.masks(line), note);
    std::ranges::sort(facts_, {}, &Fact::rank);
    work_.charge(50 + 2 * size * automaton.words + 20 * facts_.size());
  }

  template <class Bits> void keep_needed(int line, Bits* allowed, std::vector<Literal>& out) {
    const Automaton& automaton = automata_[line];
    const int size = puzzle_.lines[line].size;
    const Bits stays = automaton.get<Bits>(blank), jumps = automaton.get<Bits>(puzzle_.colors);
    // ahead[i] is up to date through `left`, and behind[i] from `right` on.
    Bits *ahead = allowed + size, *behind = ahead + size;
    int left = 0, right = size - 1, steps = 0;
    ahead[left] = 3;
    behind[right] = automaton.get<Bits>(puzzle_.colors + 1);
    for (auto [rank, position, color] : facts_) {
      for (Bits s = ahead[left]; left < position; steps++) {
        s &= allowed[left];
        ahead[++left] = s = s << 1 | (s & stays) | (s & jumps) << 2;
      }
      for (Bits s = behind[right]; right > position; steps++) {
        s &= allowed[right];
        behind[--right] = s = s >> 1 | (s & stays) | (s >> 2 & jumps);
      }
      const Bits states = automaton.get<Bits>(color);
      if (ahead[position] & behind[position] & states) {
        out.push_back(negation(variables_.without(puzzle_.cell(line, position), color)));
      } else {
        allowed[position] |= states;
        left = right = position;
      }
    }
    work_.charge(uint64_t(2) * steps * automaton.words);
  }
};

}  // namespace nonokit
