// How hard it is to follow a move on one line, beside the other moves of its level.
//
// The core knows no techniques, so it counts what a player has to keep in mind. A move is easy if
// it is about few blocks, and then if few runs lie about. What it marks only breaks ties.
#pragma once

#include <algorithm>
#include <compare>
#include <vector>

#include "nonokit.h"
#include "questions/line_view.hpp"

namespace nonokit {

class Difficulty {
 public:
  // A cell of the line that the move marks.
  struct Mark {
    int position, color;
  };

  Difficulty(const LineView& view, int level, const std::vector<Mark>& marks)
      : blocks_(level == NK_EASY ? blocks_to_count(view, marks) : blocks_to_place(view, marks)),
        runs_(level == NK_EASY ? 0 : int(view.runs.size())),
        minus_marks_(-int(marks.size())) {}

  auto operator<=>(const Difficulty&) const = default;

 private:
  double blocks_;
  int runs_, minus_marks_;

  // The easy level only adds up the clue. If that leaves no cell to fill, no block slides at all.
  // Otherwise the sum is plainest where the overlap is large, so the marks share its blocks.
  static double blocks_to_count(const LineView& view, const std::vector<Mark>& marks) {
    const auto painted =
        std::ranges::count_if(marks, [](Mark mark) { return mark.color != blank; });
    if (painted >= view.unfilled()) return 0;
    return double(view.blocks.size()) / double(marks.size());
  }

  // The other blocks do not matter if the outermost one cannot get clear of the outermost run, and
  // a mark lies within its reach or beyond it.
  static int blocks_to_place(const LineView& view, const std::vector<Mark>& marks) {
    const int left = view.end_block - view.first_block;
    if (left < 2 || view.runs.empty() || !view.blocks_fit) return left;
    const int first = view.first_block, last = view.end_block - 1;
    const int first_length = view.blocks[first].length, last_length = view.blocks[last].length;
    const int run_start = view.runs.front().start, run_end = view.runs.back().end;
    const bool held_at_start = run_start <= view.ranges[first].first + first_length &&
                               marks.front().position <= run_start + first_length;
    const bool held_at_end =
        run_end >= view.ranges[last].last && marks.back().position >= run_end - last_length - 1;
    return held_at_start || held_at_end ? 1 : left;
  }
};

}  // namespace nonokit
