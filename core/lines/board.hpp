// What each cell may still be, kept in the masks of each line through it.
#pragma once

#include <cassert>
#include <utility>
#include <vector>

#include "lines/line.hpp"
#include "lines/puzzle.hpp"

namespace nonokit {

// One colour of one cell.
struct Option {
  int16_t row, column, color;
};

class Board : private Geometry {
 public:
  using Geometry::for_each_crossing;

  explicit Board(const Puzzle& puzzle)
      : Geometry(puzzle),
        colors_(puzzle.colors),
        row_words_(mask_words(puzzle.width)),
        column_words_(mask_words(puzzle.height)),
        words_(bytes(puzzle) / sizeof(Word)) {
    for (int line = 0; line < puzzle.line_count(); line++) {
      const int size = puzzle.lines[line].size, count = words(line);
      Word* mask = &words_[at(line, 0)];
      for (int color = 0; color < colors_; color++, mask += count) {
        std::fill_n(mask, size / 64, ~Word(0));
        mask[size / 64] = (Word(1) << (size % 64)) - 1;
      }
    }
    if (hexagon) blank_the_outside();
    if (puzzle.givens) keep_only(*puzzle.givens);
  }

  Board(const Puzzle& puzzle, const std::optional<Planes>& assumed) : Board(puzzle) {
    if (assumed) keep_only(*assumed);
  }

  static size_t bytes(const Puzzle& puzzle) {
    const size_t rows = puzzle.height * mask_words(puzzle.width);
    const size_t others =
        puzzle.hexagon ? puzzle.hexagon->slant_words() : puzzle.width * mask_words(puzzle.height);
    return (rows + others) * puzzle.colors * sizeof(Word);
  }

  // A line's masks, one colour after another.
  const Word* masks(int line) const { return &words_[at(line, 0)]; }
  int words(int line) const {
    if (is_slant(line)) [[unlikely]]
      return mask_words(hexagon->size(line));
    return is_row(line) ? row_words_ : column_words_;
  }

  Option option(int line, int position, int color) const {
    return {int16_t(row_at(line, position)), int16_t(column_at(line, position)), int16_t(color)};
  }

  bool allows(Option o) const { return has_bit(&words_[in_row(o.row, o.color)], o.column); }
  void remove(Option o) {
    clear_bit(&words_[in_row(o.row, o.color)], o.column);
    if (hexagon) [[unlikely]]
      return copy_to_slants(o);
    clear_bit(&words_[in_column(o.column, o.color)], o.row);
  }
  void restore(Option o) {
    assert(!allows(o));
    set_bit(&words_[in_row(o.row, o.color)], o.column);
    if (hexagon) [[unlikely]]
      return copy_to_slants(o);
    set_bit(&words_[in_column(o.column, o.color)], o.row);
  }

  void keep_only(const Planes& planes) {
    for (int color = 0; color < colors_; color++)
      planes.for_each_lacking(color,
                              [&](int cell) { remove(option(cell / width, cell % width, color)); });
  }

  // Removes from one line what `kept` lacks. Passes each crossing line that changes to `changed`.
  template <class Action> void narrow(int line, const Word* kept, Action changed) {
    if (hexagon)
      return for_each_lost(line, masks(line), kept, [&](int position, int color) {
        remove(option(line, position, color));
        for_each_crossing(line, position, changed);
      });
    const int count = words(line), first = crossing(line, 0), crossing_words = words(first);
    const int stride = colors_ * crossing_words, bit = place(line);
    Word *own = &words_[at(line, 0)], *crossings = &words_[at(first, 0)];
    for (int w = 0; w < count; w++) {
      Word touched = 0;
      for (int color = 0; color < colors_; color++) {
        const Word lost = own[color * count + w] & ~kept[color * count + w];
        Word* across = crossings + color * crossing_words;
        own[color * count + w] ^= lost;
        touched |= lost;
        for_each_bit(lost, [&](int i) { clear_bit(across + (64 * w + i) * stride, bit); });
      }
      for_each_bit(touched, [&](int i) { changed(first + 64 * w + i); });
    }
  }

  // In a rectangle, replaces one line's masks, and leaves the crossing lines behind until `mirror`.
  void replace(int line, const Word* kept) {
    std::copy_n(kept, colors_ * words(line), &words_[at(line, 0)]);
  }

  // Copies one colour of up to 64 lines, from `first` to `end`, into the `crossings` lines that
  // cross them. Passes each crossing line that changes to `changed`.
  template <class Action>
  void mirror(int first, int end, int crossings, int color, Action changed) {
    const int first_crossing = crossing(first, 0);
    const int own_stride = colors_ * words(first), stride = colors_ * words(first_crossing);
    const Word* own = &words_[at(first, color)];
    Word* across = &words_[at(first_crossing, color) + place(first) / 64];
    for (int w = 0; 64 * w < crossings; w++) {
      std::array<Word, 64> square{};
      for (int i = 0; i < end - first; i++) square[i] = own[i * own_stride + w];
      transpose(square);
      for (int i = 64 * w; i < std::min(64 * w + 64, crossings); i++)
        if (std::exchange(across[i * stride], square[i % 64]) != square[i % 64])
          changed(first_crossing + i);
    }
  }

  // The colours that a cell may take, as a bit each.
  Word options(int row, int column) const {
    Word found = 0;
    for (int color = 0; color < colors_; color++)
      found |= Word(allows(option(row, column, color))) << color;
    return found;
  }

  Word options(int cell) const { return options(cell / width, cell % width); }

  // Calls action(position, color) for each cell of a line that has only one option.
  template <class Action> void for_each_decided(int line, Action action) const {
    const Word* own = masks(line);
    for (int w = 0, count = words(line); w < count; w++) {
      const Word decided = ~choice(own + w, count, colors_).open;
      for (int color = 0; color < colors_; color++)
        for_each_bit(own[color * count + w] & decided, [&](int i) { action(64 * w + i, color); });
    }
  }

  Cells cells() const {
    Cells grid(Geometry::cells(), NK_UNDECIDED);
    for (int row = 0; row < height; row++)
      for_each_decided(row, [&](int column, int color) { grid[cell(row, column)] = color; });
    return grid;
  }

  // Of one word of a line: the cells that have any option, and those that have several.
  struct Choice {
    Word any, open;
  };
  Choice choice(int line, int w) const { return choice(masks(line) + w, words(line), colors_); }
  // The same for any masks, given that word of the first one, and how many words each has.
  static Choice choice(const Word* first, int words_each, int colors) {
    Choice found{};
    for (int color = 0; color < colors; color++) {
      const Word mask = first[color * words_each];
      found.open |= found.any & mask;
      found.any |= mask;
    }
    return found;
  }

  // How many cells may still take more than one colour.
  int open_cells() const { return count(&Choice::open); }
  int open_cells(int line) const { return count(line, &Choice::open); }
  // Line logic would overlook a cell with no option where two withheld lines cross.
  bool has_impossible_cell() const { return count(&Choice::any) < Geometry::cells(); }

  // Calls action(position, color) for each bit of a line's masks `from` that `kept` lacks.
  template <class Action>
  void for_each_lost(int line, const Word* from, const Word* kept, Action action) const {
    const int count = words(line);
    for (int color = 0; color < colors_; color++)
      for (int w = 0; w < count; w++)
        for_each_bit(*from++ & ~*kept++, [&](int i) { action(64 * w + i, color); });
  }

 private:
  int colors_, row_words_, column_words_;
  std::vector<Word> words_;

  [[gnu::noinline]] void blank_the_outside() {
    for (int row = 0; row < height; row++)
      for (int column = 0; column < width; column++)
        for (int color = 1; color < colors_ && !hexagon->has(row, column); color++)
          clear_bit(&words_[in_row(row, color)], column);
  }

  // Makes a cell's slanting lines agree with its row.
  [[gnu::noinline]] void copy_to_slants(Option o) {
    if (!hexagon->has(o.row, o.column)) return;
    for (const auto [line, position] : hexagon->slants(o.row, o.column))
      (allows(o) ? set_bit : clear_bit)(&words_[at(line, o.color)], position);
  }

  int count(int line, Word Choice::* kind) const { return count(masks(line), words(line), kind); }
  int count(const Word* own, int words_each, Word Choice::* kind) const {
    int cells = 0;
    for (int w = 0; w < words_each; w++)
      cells += count_bits(choice(own + w, words_each, colors_).*kind);
    return cells;
  }
  int count(Word Choice::* kind) const {
    int cells = 0;
    for (int row = 0; row < height; row++)
      cells += count(&words_[in_row(row, 0)], row_words_, kind);
    return cells;
  }

  int in_row(int row, int color) const { return (row * colors_ + color) * row_words_; }
  int in_column(int column, int color) const {
    return in_row(height, 0) + (column * colors_ + color) * column_words_;
  }
  int at(int line, int color) const {
    if (is_slant(line)) [[unlikely]]
      return in_row(height, 0) + hexagon->words_before(line) * colors_ + color * words(line);
    return is_row(line) ? in_row(line, color) : in_column(place(line), color);
  }
};

}  // namespace nonokit
