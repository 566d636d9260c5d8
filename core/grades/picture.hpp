// The four levels on the clues of a black-and-white picture, for a caller that tries one small edit
// after another.
//
// The picture meets its own clues, so no line can fail, and all that there is to keep of a line is
// which of its cells are known. An edit changes only two clues, so most lines pass through the same
// states as in the tries before. What the rules made of each state is remembered.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "grades/levels.hpp"

namespace nonokit {

class PictureLogic : private Geometry {
 public:
  // No side may be longer than NK_MAX_PICTURE_SIDE.
  explicit PictureLogic(Geometry geometry)
      : Geometry(std::move(geometry)), cells_(cells()), memory_(std::bit_ceil(8u * cells())) {
    rows_.count = columns_.size = height;
    columns_.count = rows_.size = width;
  }

  // As nk_try_picture.
  int try_levels(const uint8_t* picture, int highest, int32_t* counts, int32_t* stuck) {
    begin(picture);
    Word stuck_by_row[NK_MAX_PICTURE_SIDE]{};
    for (int level = NK_EASY; level <= highest; level++) {
      if (open_cells_) deduce(level);
      counts[level] = open_cells_;
      if (open_cells_) std::copy_n(rows_.open, height, stuck_by_row);
    }
    int listed = 0;
    for (int row = 0; row < height; row++)
      for_each_bit(stuck_by_row[row], [&](int column) { stuck[listed++] = row * width + column; });
    return listed;
  }

 private:
  // All the rows, or all the columns.
  struct Lines {
    int count = 0, size = 0;
    Word filled[NK_MAX_PICTURE_SIDE]{}, open[NK_MAX_PICTURE_SIDE]{};
    Word unfinished = 0;  // the lines that had open cells when they were last settled

    void forget() {
      std::fill_n(open, count, bit<Word>(size) - 1);
      unfinished = bit<Word>(count) - 1;
    }
  };
  struct Remembered {
    Word question;  // the filled cells, then a bit that marks the line's end, and the level on top
    Word open_before, open_after;
  };
  static constexpr int ink = 1, colors = 2;
  static constexpr int level_shift = 62;
  static_assert(NK_MAX_PICTURE_SIDE < level_shift);

  Cells cells_;
  Lines rows_, columns_;
  int open_cells_ = 0;
  std::vector<Remembered> memory_;  // a hash table in which a new entry replaces the old one
  LevelLogic logic_;
  std::vector<Word> masks_ = std::vector<Word>(colors);

  // Starts again, with no cell known.
  void begin(const uint8_t* picture) {
    for (int row = 0; row < height; row++) {
      const int first = cell(row, 0);
      if (std::memcmp(&cells_[first], picture + first, width) == 0) continue;
      for (int column = 0; column < width; column++)
        if (bool(picture[first + column]) != bool(cells_[first + column])) flip(row, column);
    }
    rows_.forget();
    columns_.forget();
    open_cells_ = cells();
  }

  void flip(int row, int column) {
    cells_[cell(row, column)] ^= 1;
    rows_.filled[row] ^= bit<Word>(column);
    columns_.filled[column] ^= bit<Word>(row);
  }

  // Applies a level's rules until they have nothing to add.
  void deduce(int level) {
    settle(level, rows_, columns_, rows_.unfinished);
    for (Word columns = columns_.unfinished; columns;) {
      const Word rows = settle(level, columns_, rows_, columns);
      columns = settle(level, rows_, columns_, rows);
    }
  }

  // Settles a set of lines. Returns the crossing lines that have news.
  Word settle(int level, Lines& own, Lines& crossing, Word lines) {
    Word news = 0;
    int decided_cells = 0;
    for_each_bit(lines, [&](int line) {
      const Word left = recall(level, own.size, own.filled[line], own.open[line]);
      const Word decided = std::exchange(own.open[line], left) ^ left;
      news |= decided;
      own.unfinished &= ~(Word(!left) << line);
      for_each_bit(decided, [&](int position) {
        crossing.open[position] ^= bit<Word>(line);
        decided_cells++;
      });
    });
    open_cells_ -= decided_cells;
    return news;
  }

  // As `left_open`, from memory if it can be.
  Word recall(int level, int size, Word filled, Word open) {
    if (is_finished(filled, open)) return 0;
    const Word question = filled | bit<Word>(size) | Word(level) << level_shift;
    constexpr Word golden_ratio = 0x9e3779b97f4a7c15;
    const Word hash = (question * golden_ratio + open) * golden_ratio;
    Remembered& entry = memory_[hash >> (64 - std::countr_zero(memory_.size()))];
    if (entry.question != question || entry.open_before != open)
      entry = {question, open, left_open(level, size, filled, open)};
    return entry.open_after;
  }

  // The cells of one line that stay open, however often a level is applied to it.
  Word left_open(int level, int size, Word filled, Word open) {
    Block blocks[(NK_MAX_PICTURE_SIDE + 1) / 2];
    const Line line = line_of(size, filled, blocks);
    const Word blanks = ~filled & (bit<Word>(size) - 1);
    masks_[blank] = blanks | open;
    masks_[ink] = filled | open;
    const Word* kept = logic_.settle(level, line, masks_.data(), colors);
    // What a level decides never moves its own two placings, so applying it again could only find
    // that the line is finished.
    const Word left = kept[blank] & kept[ink];
    return is_finished(filled, left) ? 0 : left;
  }

  // Whether every filled cell of a line is known, or every blank. Each level then knows the rest.
  static bool is_finished(Word filled, Word open) { return !(open & filled) || !(open & ~filled); }

  // The line with the clue of these filled cells. Its blocks are kept in `blocks`.
  static Line line_of(int size, Word filled, Block* blocks) {
    Line line{.size = size, .blocks = {}, .slack = size, .colors = filled ? 0b11u : 0b01u};
    size_t count = 0;
    while (filled) {
      filled >>= std::countr_zero(filled);
      const int length = std::countr_one(filled);
      filled >>= length;
      const bool gap = filled != 0;
      blocks[count++] = {length, ink, gap};
      line.slack -= length + gap;
    }
    line.blocks = {blocks, count};
    return line;
  }
};

}  // namespace nonokit
