// The crosses that many players never draw, because they see them at a glance: those in a finished
// line, around and between finished blocks, and in gaps that are too short for any block.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "lines/board.hpp"

namespace nonokit {

class ObviousCrosses {
 public:
  ObviousCrosses(const Puzzle& puzzle, const Board& board, int line)
      : blocks_(puzzle.lines[line].blocks), size_(puzzle.lines[line].size), crossed_(size_) {
    for (int position = 0; position < size_; position++)
      options_.push_back(board.options(puzzle.cell(line, position)));
    if (is_finished()) {
      cross(0, size_);
    } else if (find_runs() && push_blocks()) {
      cross_around_finished_blocks();
      cross_short_gaps();
    }
  }

  // Whether an undecided cell is one of them.
  bool has(int position) const {
    return crossed_[position] && is_open(position) && may_take(position, blank);
  }

 private:
  // Neighbouring cells that are known to have one colour.
  struct Run {
    int start, end, color;
  };
  // A block's first cell, when it is pushed to either end.
  struct Range {
    int first, last;
  };

  const std::span<const Block> blocks_;
  const int size_;
  std::vector<Word> options_;
  std::vector<bool> crossed_;
  // A block is done if only decided cells lie between it and an end of the line. These are about
  // the others, which lie from `start_` up to `end_`.
  int first_block_ = 0, end_block_ = int(blocks_.size());
  int start_ = 0, end_ = size_;
  std::vector<Run> runs_;
  std::vector<Range> ranges_;

  bool is_open(int position) const { return !std::has_single_bit(options_[position]); }
  bool may_take(int position, int color) const { return options_[position] >> color & 1; }

  void cross(int start, int end) {
    for (int position = std::max(start, 0); position < std::min(end, size_); position++)
      crossed_[position] = true;
  }

  bool is_finished() const {
    int64_t missing = 0;
    for (const Block& block : blocks_) missing += block.length;
    for (int position = 0; position < size_; position++) missing -= !may_take(position, blank);
    return missing == 0;
  }

  // False if the line has more runs that are done than it has blocks.
  bool find_runs() {
    int first_open = 0, last_open = size_ - 1;
    while (first_open < size_ && !is_open(first_open)) first_open++;
    while (last_open >= 0 && !is_open(last_open)) last_open--;
    int after_last = size_;
    for (int start = 0, end = 0; start < size_; start = end) {
      while (end < size_ && options_[end] == options_[start]) end++;
      if (is_open(start) || may_take(start, blank)) continue;
      if (end >= first_open && start <= last_open + 1) {
        runs_.push_back({start, end, std::countr_zero(options_[start])});
      } else if (first_block_ == end_block_) {
        return false;
      } else if (end < first_open) {
        start_ = end + blocks_[first_block_++].gap;
      } else {
        end_block_--;
        after_last = std::min(after_last, start);
      }
    }
    end_ = after_last;
    return true;
  }

  bool fits(int block, int start) const {
    for (int position = start; position < start + blocks_[block].length; position++)
      if (!may_take(position, blocks_[block].color)) return false;
    return true;
  }

  // Pushes the blocks to both ends, so that none lies on a cross. False if they do not fit.
  bool push_blocks() {
    ranges_.resize(blocks_.size());
    auto extent = [&](int block) { return blocks_[block].length + blocks_[block].gap; };
    for (int block = first_block_, start = start_; block < end_block_; start += extent(block++)) {
      while (start + extent(block) <= end_ && !fits(block, start)) start++;
      if (start + extent(block) > end_) return false;
      ranges_[block].first = start;
    }
    for (int block = end_block_ - 1, start = end_; block >= first_block_; block--) {
      start -= extent(block);
      while (!fits(block, start)) start--;
      ranges_[block].last = start;
    }
    return true;
  }

  bool can_cover(int block, const Run& run) const {
    if (blocks_[block].color != run.color) return false;
    const int first = std::max(ranges_[block].first, run.end - blocks_[block].length);
    for (int start = first; start <= std::min(ranges_[block].last, run.start); start++)
      if (fits(block, start)) return true;
    return false;
  }

  void cross_around_finished_blocks() {
    const auto left = blocks_.subspan(first_block_, end_block_ - first_block_);
    // With several colours left, the cell beside a block might belong to another block.
    const bool one_color =
        std::ranges::all_of(left, [&](const Block& block) { return block.color == left[0].color; });
    std::vector<const Run*> placed(blocks_.size());
    for (const Run& run : runs_) {
      std::vector<int> owners;
      for (int block = first_block_; block < end_block_; block++)
        if (can_cover(block, run)) owners.push_back(block);
      auto is_as_long = [&](int block) { return blocks_[block].length == run.end - run.start; };
      if (owners.empty() || !std::ranges::all_of(owners, is_as_long)) continue;
      if (one_color) cross(run.start - 1, run.end + 1);
      if (owners.size() == 1) placed[owners[0]] = &run;
    }
    for (int after = first_block_; after <= end_block_; after++) {
      const bool at_start = after == first_block_, at_end = after == end_block_;
      if ((at_start || placed[after - 1]) && (at_end || placed[after]))
        cross(at_start ? 0 : placed[after - 1]->end, at_end ? size_ : placed[after]->start);
    }
  }

  void cross_short_gaps() {
    int shortest = size_ + 1;
    for (int block = first_block_; block < end_block_; block++)
      shortest = std::min(shortest, blocks_[block].length);
    for (int start = 0, end = 0; start < size_; start = ++end) {
      while (end < size_ && options_[end] != Word(1) << blank) end++;
      if (end - start < shortest) cross(start, end);
    }
  }
};

}  // namespace nonokit
