// A line's clue, from the numbers that nonokit.h gives its blocks. The gap rule is here.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "lines/bits.hpp"
#include "nonokit.h"

namespace nonokit {

constexpr int blank = 0;
constexpr int black = 1, first_cap = 2, caps = 4;  // The colours of a puzzle with glued triangles.

// A block with caps is held as several of these, its pieces: one for each cap, and one for its full
// cells if it has any.
struct Block {
  int length, color;
  bool gap = false;      // whether a blank must follow
  bool glued = false;    // whether the next is a piece of the same block, and so follows at once
  bool blotted = false;  // whether it may be longer than its length, which is then 1

  bool operator==(const Block&) const = default;
};

// A row, a column or a slanting line, with its clue.
struct Line {
  int size = 0;
  bool withheld = false;
  bool plain = true;  // whether it has no blot and no cap
  std::span<const Block> blocks;
  int slack = 0;    // how far the packed blocks can slide; negative if they do not fit
  Word colors = 1;  // the colours in the clue, and blank
  Word blots = 0;   // the colours that have a blot in it
};

// Takes one line's blocks in order, and appends them to a store.
class ClueReader {
 public:
  // The caps that open a block, as a bit each. The others close one.
  static constexpr unsigned row_openers = 0b1001, column_openers = 0b0011, no_caps = 0;

  ClueReader(int size, int colors, unsigned openers, std::vector<Block>& store)
      : colors_(colors), openers_(openers), store_(store), first_(store.size()) {
    line_.size = size;
  }

  bool is_empty() const { return store_.size() == first_; }

  // False if the number does not describe a block of this line.
  [[gnu::always_inline]] bool take(int code) {
    const int length = code & ((1 << NK_COLOR_SHIFT) - 1), color = (code >> NK_COLOR_SHIFT) + 1;
    if (length == 0 || color >= colors_) return false;
    if (length > NK_BLOT) [[unlikely]]
      return color == black && take_capped(length & NK_BLOT, length >> NK_CAP_SHIFT);
    begin_block(color);
    add(length == NK_BLOT ? 1 : length, color);
    if (length == NK_BLOT) [[unlikely]] {
      store_.back().blotted = true;
      line_.blots |= Word(1) << color;
      line_.plain = false;
    }
    return true;
  }

  // A row of a triddler has fewer `cells` than its size.
  Line finish(int cells) {
    line_.blocks = std::span(store_).subspan(first_);
    line_.slack = room_ > cells ? -1 : line_.size - int(room_);
    return line_;
  }

 private:
  const int colors_;
  const unsigned openers_;
  std::vector<Block>& store_;
  const size_t first_;
  Line line_;
  int64_t room_ = 0;      // how many cells the blocks need
  int open_end_ = blank;  // the colour that the last block ends in, unless that is a closing cap

  // Blocks may touch if their colours differ, or if a cap lies where they meet.
  void begin_block(int color) {
    if (std::exchange(open_end_, color) != color) return;
    store_.back().gap = true;
    room_++;
  }

  [[gnu::always_inline]] void add(int length, int color) {
    // A block that is made first and then copied takes much longer to store.
    Block& block = store_.emplace_back();
    block.length = length;
    block.color = color;
    room_ += length;
    line_.colors |= Word(1) << color;
  }

  bool take_capped(int length, unsigned cap_set) {
    const unsigned opening = cap_set & openers_, closing = cap_set & ~openers_;
    const int full_cells = length - std::popcount(cap_set);
    if (openers_ == no_caps || length == NK_BLOT || full_cells < 0) return false;
    if (std::popcount(opening) > 1 || std::popcount(closing) > 1) return false;
    if (!opening) begin_block(black);
    const size_t first_piece = store_.size();
    if (opening) add(1, first_cap + std::countr_zero(opening));
    if (full_cells) add(full_cells, black);
    if (closing) add(1, first_cap + std::countr_zero(closing));
    for (size_t piece = first_piece; piece + 1 < store_.size(); piece++) store_[piece].glued = true;
    open_end_ = closing ? blank : black;
    line_.plain = false;
    return true;
  }
};

}  // namespace nonokit
