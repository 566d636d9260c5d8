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

  // The other blocks do not matter if it is plain which block covers a run, and that decides a
  // mark.
  static int blocks_to_place(const LineView& view, const std::vector<Mark>& marks) {
    const int left = view.end_block - view.first_block;
    if (left < 2 || !view.blocks_fit) return left;
    for (const LineView::Run& run : view.runs) {
      const int block = plain_owner(view, run);
      auto is_decided = [&](Mark mark) { return decides(view, block, run, mark); };
      if (block >= 0 && std::ranges::any_of(marks, is_decided)) return 1;
    }
    return left;
  }

  // An outermost block that cannot get clear of a run, or the only one that is long enough, or -1.
  static int plain_owner(const LineView& view, const LineView::Run& run) {
    const int first = view.first_block, last = view.end_block - 1;
    if (run.start <= view.ranges[first].first + view.blocks[first].length) return first;
    if (run.end >= view.ranges[last].last) return last;
    int owner = -1;
    for (int block = first; block <= last; block++) {
      if (view.blocks[block].color != run.color || view.blocks[block].length < run.end - run.start)
        continue;
      if (owner >= 0) return -1;
      owner = block;
    }
    return owner;
  }

  // Whether a block that covers a run always covers a marked cell, always ends just beside it, or
  // leaves it between itself and its end of the line.
  static bool decides(const LineView& view, int block, const LineView::Run& run, Mark mark) {
    const int length = view.blocks[block].length;
    const int first = std::max(view.ranges[block].first, run.end - length);
    const int last = std::min(view.ranges[block].last, run.start);
    const int beside = first == last;
    return (last - beside <= mark.position && mark.position < first + length + beside) ||
           (block == view.first_block && mark.position < first) ||
           (block == view.end_block - 1 && mark.position >= last + length);
  }
};

}  // namespace nonokit
