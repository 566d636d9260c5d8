// The crosses that many players never draw, because they see them at a glance: those in a finished
// line, around and between finished blocks, and in gaps that are too short for any block.
#pragma once

#include <algorithm>
#include <vector>

#include "questions/line_view.hpp"

namespace nonokit {

class ObviousCrosses {
 public:
  ObviousCrosses(const Puzzle& puzzle, const Board& board, int line)
      : view_(puzzle, board, line), crossed_(view_.size) {
    if (!view_.unfilled()) {
      cross(0, view_.size);
    } else if (view_.blocks_fit) {
      cross_around_finished_blocks();
      cross_short_gaps();
    }
  }

  // Whether an undecided cell is one of them.
  bool has(int position) const {
    return crossed_[position] && view_.is_open(position) && view_.may_take(position, blank);
  }

 private:
  using Run = LineView::Run;

  const LineView view_;
  std::vector<bool> crossed_;

  void cross(int start, int end) {
    for (int position = std::max(start, 0); position < std::min(end, view_.size); position++)
      crossed_[position] = true;
  }

  void cross_around_finished_blocks() {
    const auto left = view_.blocks.subspan(view_.first_block, view_.end_block - view_.first_block);
    // With several colours left, the cell beside a block might belong to another block.
    const bool one_color =
        std::ranges::all_of(left, [&](const Block& block) { return block.color == left[0].color; });
    std::vector<const Run*> placed(view_.blocks.size());
    for (const Run& run : view_.runs) {
      std::vector<int> owners;
      for (int block = view_.first_block; block < view_.end_block; block++)
        if (view_.can_cover(block, run)) owners.push_back(block);
      auto is_as_long = [&](int block) {
        return view_.blocks[block].length == run.end - run.start;
      };
      if (owners.empty() || !std::ranges::all_of(owners, is_as_long)) continue;
      if (one_color) cross(run.start - 1, run.end + 1);
      if (owners.size() == 1) placed[owners[0]] = &run;
    }
    for (int after = view_.first_block; after <= view_.end_block; after++) {
      const bool at_start = after == view_.first_block, at_end = after == view_.end_block;
      if ((at_start || placed[after - 1]) && (at_end || placed[after]))
        cross(at_start ? 0 : placed[after - 1]->end, at_end ? view_.size : placed[after]->start);
    }
  }

  void cross_short_gaps() {
    int shortest = view_.size + 1;
    for (int block = view_.first_block; block < view_.end_block; block++)
      shortest = std::min(shortest, view_.blocks[block].length);
    for (int start = 0, end = 0; start < view_.size; start = ++end) {
      while (end < view_.size && view_.options[end] != Word(1) << blank) end++;
      if (end - start < shortest) cross(start, end);
    }
  }
};

}  // namespace nonokit
