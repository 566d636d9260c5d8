// A line as a player sees it: the blocks that are left to place, the runs among them, and how far
// the crosses let each block slide.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "lines/board.hpp"

namespace nonokit {

class LineView {
 public:
  // Neighbouring cells that are known to have one colour.
  struct Run {
    int start, end, color;
  };
  // A block's first cell, when it is pushed to either end.
  struct Range {
    int first, last;
  };

  const std::span<const Block> blocks;
  const int size;
  std::vector<Word> options;
  // A block is done if only decided cells lie between it and an end of the line. The blocks from
  // `first_block` up to `end_block` are left to place, and the runs and ranges are about them.
  int first_block = 0, end_block = int(blocks.size());
  std::vector<Run> runs;
  std::vector<Range> ranges;
  // If they do not, the marks break the clue, and the ranges mean nothing. Nor do they for a clue
  // with a blot or a cap, whose runs say too little about its blocks.
  bool blocks_fit;

  LineView(const Puzzle& puzzle, const Board& board, int line)
      : blocks(puzzle.lines[line].blocks), size(puzzle.lines[line].size) {
    for (int position = 0; position < size; position++)
      options.push_back(board.options(puzzle.cell(line, position)));
    blocks_fit = puzzle.lines[line].plain && find_runs() && push_blocks();
  }

  bool is_open(int position) const { return !std::has_single_bit(options[position]); }
  bool may_take(int position, int color) const { return options[position] >> color & 1; }

  // How many more cells the clue fills than are known to be filled. A blot may fill any number.
  int64_t unfilled() const {
    int64_t missing = 0;
    for (const Block& block : blocks) missing += block.blotted ? size + 1 : block.length;
    for (int position = 0; position < size; position++) missing -= !may_take(position, blank);
    return missing;
  }

  bool can_cover(int block, const Run& run) const {
    if (blocks[block].color != run.color) return false;
    const int first = std::max(ranges[block].first, run.end - blocks[block].length);
    for (int start = first; start <= std::min(ranges[block].last, run.start); start++)
      if (fits(block, start)) return true;
    return false;
  }

 private:
  int start_ = 0, end_ = size;  // The blocks that are left lie from `start_` up to `end_`.

  // False if the line has more runs that are done than it has blocks.
  bool find_runs() {
    int first_open = 0, last_open = size - 1;
    while (first_open < size && !is_open(first_open)) first_open++;
    while (last_open >= 0 && !is_open(last_open)) last_open--;
    int after_last = size;
    for (int start = 0, end = 0; start < size; start = end) {
      while (end < size && options[end] == options[start]) end++;
      if (is_open(start) || may_take(start, blank)) continue;
      if (end >= first_open && start <= last_open + 1) {
        runs.push_back({start, end, std::countr_zero(options[start])});
      } else if (first_block == end_block) {
        return false;
      } else if (end < first_open) {
        start_ = end + blocks[first_block++].gap;
      } else {
        end_block--;
        after_last = std::min(after_last, start);
      }
    }
    end_ = after_last;
    return true;
  }

  bool fits(int block, int start) const {
    for (int position = start; position < start + blocks[block].length; position++)
      if (!may_take(position, blocks[block].color)) return false;
    return true;
  }

  // Pushes the blocks to both ends, so that none lies on a cross. False if they do not fit.
  bool push_blocks() {
    ranges.resize(blocks.size());
    auto extent = [&](int block) { return blocks[block].length + blocks[block].gap; };
    for (int block = first_block, start = start_; block < end_block; start += extent(block++)) {
      while (start + extent(block) <= end_ && !fits(block, start)) start++;
      if (start + extent(block) > end_) return false;
      ranges[block].first = start;
    }
    for (int block = end_block - 1, start = end_; block >= first_block; block--) {
      start -= extent(block);
      while (!fits(block, start)) start--;
      ranges[block].last = start;
    }
    return true;
  }
};

}  // namespace nonokit
