// How long a practised player typically takes. docs/hints.md#minutes explains the formula.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "grades/easiest.hpp"

namespace nonokit {

class Minutes {
 public:
  enum Measure {
    Stretches,       // of undecided cells in the lines that move, counted again for each level up
    Strokes,         // the runs of cells that those moves paint
    Rounds,          // of moves, each of which the player has to find
    Numbers,         // the different ones in each clue, unless the clue repeats its neighbour
    SlidingLines,    // those whose blocks have room to slide
    Cells,           // of the grid
    LookaheadLines,  // the lines that line logic leaves unfinished, if lookahead finishes them
    SearchLines,     // and if it does not
    MeasureCount
  };

  std::array<int64_t, MeasureCount> measures{};

  Minutes(const Puzzle& puzzle, const Easiest& solve, int grade) {
    for (int level = NK_EASY; level <= NK_EXPERT; level++) {
      measures[Stretches] += (1 + level) * solve.tallies[level].stretches;
      measures[Strokes] += solve.tallies[level].strokes;
      measures[Rounds] += solve.tallies[level].rounds;
    }
    measure_clues(puzzle);
    measures[Cells] = puzzle.cells();
    measures[grade == NK_SEARCH ? SearchLines : LookaheadLines] = solve.left().steps;
  }

  double estimate() const {
    double load = 0;
    for (int measure = 0; measure < MeasureCount; measure++)
      load += weights[measure] * double(measures[measure]);
    return std::pow(load, load_power) / std::pow(double(measures[Cells] + extra_cells), size_power);
  }

 private:
  // `python -m bench minutes` fits these. The same load takes less time in a larger grid.
  static constexpr std::array<double, MeasureCount> weights{0.0166, 0.0325,  0.152, 0.0892,
                                                            0.0648, 0.00762, 1.74,  2.63};
  static constexpr double load_power = 1.778, size_power = 0.6541;
  static constexpr int extra_cells = 200;

  void measure_clues(const Puzzle& puzzle) {
    std::vector<Word> seen(std::max(puzzle.width, puzzle.height) + 1);  // each length's colours
    for (int line = 0; line < puzzle.line_count(); line++) {
      const auto blocks = puzzle.lines[line].blocks;
      measures[SlidingLines] += !blocks.empty() && puzzle.lines[line].slack > 0;
      if (puzzle.place(line) > 0 && std::ranges::equal(blocks, puzzle.lines[line - 1].blocks))
        continue;
      for (const Block& block : blocks) seen[block.length] |= Word(1) << block.color;
      for (const Block& block : blocks)
        measures[Numbers] += count_bits(std::exchange(seen[block.length], 0));
    }
  }
};

}  // namespace nonokit
