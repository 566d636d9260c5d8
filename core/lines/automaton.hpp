// A clue as an automaton that reads a line one cell at a time.
//
// The clue "2 1" has the states  . # # . # .  Each cell moves on by one state, or stays in a blank
// one. The blank between blocks of different colours may also be jumped, a blot is one state
// in which it may stay, and no blank lies between the pieces of a block. Explanations run this on
// bits, and beliefs on probabilities.
#pragma once

#include <vector>

#include "lines/puzzle.hpp"

namespace nonokit {

struct State {
  int color;
  int earliest;  // the first cell that can be in this state; the leading blank's is -1
  bool jumps;    // whether the state after next can follow at once
  bool stays;    // whether the next cell can be in it too
};

// The first state is where reading starts. It may end in either of the last two.
inline std::vector<State> states_of(const Line& line) {
  std::vector<State> states;
  states.reserve(line.size + 2);
  states.push_back({blank, -1, false, true});
  int position = 0;
  for (const Block& block : line.blocks) {
    for (int i = 0; i < block.length; i++)
      states.push_back({block.color, position++, false, block.blotted});
    if (block.glued) continue;
    states.back().jumps = !block.gap && &block != &line.blocks.back();
    states.push_back({blank, position, false, true});
    position += block.gap;
  }
  return states;
}

}  // namespace nonokit
