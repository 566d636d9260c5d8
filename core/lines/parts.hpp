// The open cells, sorted into parts that have no bearing on each other.
//
// A line ties its open cells together, except across a cell at which its automaton can be in only
// one state: any arrangement before that goes with any after it. So a solution is any choice of one
// filling for each part.
#pragma once

#include <algorithm>
#include <vector>

#include "lines/paths.hpp"

namespace nonokit {

// Writes a number for each cell: the first cell of its part, or -1 if it is known.
inline void find_parts(const Puzzle& puzzle, const Board& board, int32_t* part) {
  auto first_of = [&](int cell) {
    for (; part[cell] != cell; cell = part[cell]) part[cell] = part[part[cell]];
    return cell;
  };
  for (int cell = 0; cell < puzzle.cells(); cell++)
    part[cell] = std::has_single_bit(board.options(cell)) ? -1 : cell;

  Work work;
  PathStore store(puzzle, board, work);
  for (int line = 0; line < puzzle.line_count(); line++) {
    const Line& clue = puzzle.lines[line];
    if (clue.withheld || clue.slack < 0 || !board.open_cells(line)) continue;
    store.with_paths(line, [&]<class Bits>(const Paths<Bits>& paths) {
      for (int i = 0, last = -1; i < clue.size; i++) {
        const int cell = puzzle.cell(line, i);
        if (part[cell] < 0) {
          const Bits live = paths.live(i);
          if (!(live & (live + ~Bits(0)))) last = -1;
          continue;
        }
        if (last >= 0) {
          const int one = first_of(last), other = first_of(cell);
          part[std::max(one, other)] = std::min(one, other);
        }
        last = cell;
      }
    });
  }
  for (int cell = 0; cell < puzzle.cells(); cell++)
    if (part[cell] >= 0) part[cell] = first_of(cell);
}

// The cells of each part, with the smallest part first.
inline std::vector<std::vector<int>> parts_of(const Puzzle& puzzle, const Board& board) {
  std::vector<int32_t> first(puzzle.cells());
  find_parts(puzzle, board, first.data());
  std::vector<std::vector<int>> parts;
  std::vector<size_t> part_of_first(puzzle.cells());
  for (int cell = 0; cell < puzzle.cells(); cell++) {
    if (first[cell] == cell) {
      part_of_first[cell] = parts.size();
      parts.emplace_back();
    }
    if (first[cell] >= 0) parts[part_of_first[first[cell]]].push_back(cell);
  }
  std::ranges::stable_sort(parts, {}, [](const auto& part) { return part.size(); });
  return parts;
}

}  // namespace nonokit
