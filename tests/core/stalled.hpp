// A puzzle as the search would meet it, for tests of the search's parts.
#pragma once

#include "driver.hpp"
#include "lines/sweeps.hpp"

struct Stalled {
  nonokit::Puzzle puzzle;
  nonokit::Board board;
  nonokit::Work work;
  bool settled;

  explicit Stalled(const Puzzle& source)
      : puzzle(*nonokit::Puzzle::decode(source.numbers())), board(puzzle) {
    work.allow(1 << 30);
    settled = nonokit::Sweeps(puzzle).run(board, work) == nonokit::Sweeps::Outcome::Settled;
  }
};
