// The clues, checked once as they come through the C interface.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "lines/geometry.hpp"
#include "lines/planes.hpp"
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

class Puzzle : public Geometry {
 public:
  int colors = 0;  // blank included
  std::vector<Line> lines;
  std::optional<Planes> givens;

  // Lines point into `blocks_` or `changed_`, which a move keeps in place and a copy would not.
  Puzzle(Puzzle&&) = default;
  Puzzle& operator=(Puzzle&&) = default;

  // Reads the numbers that nonokit.h describes.
  static std::optional<Puzzle> decode(std::span<const int32_t> numbers) {
    Puzzle puzzle;
    Reader reader{numbers};
    puzzle.read_geometry(reader);
    if (!reader.valid) return std::nullopt;
    puzzle.colors = reader.next(1, NK_MAX_COLORS) + 1;
    puzzle.blocks_.reserve((puzzle.may_have_caps() ? 3 : 1) * numbers.size());
    puzzle.lines.reserve(puzzle.line_count());
    for (int line = 0; line < puzzle.line_count(); line++)
      puzzle.lines.push_back(puzzle.read_line(reader, line, puzzle.blocks_));
    const size_t given_words =
        reader.next(0, 1) * puzzle.colors * Planes::words_each(puzzle.cells());
    if (!reader.valid || reader.rest.size() != given_words) return std::nullopt;
    if (given_words)
      puzzle.givens.emplace(reinterpret_cast<const uint32_t*>(reader.rest.data()), puzzle.cells(),
                            puzzle.colors);
    return puzzle;
  }

  // As nk_change_clues. False if the numbers do not describe clues.
  bool change_clues(std::span<const int32_t> numbers) {
    changed_.resize(line_count());
    Reader reader{numbers};
    while (reader.valid && !reader.rest.empty()) {
      const int line = reader.next(0, line_count() - 1);
      changed_[line].clear();
      lines[line] = read_line(reader, line, changed_[line]);
    }
    return reader.valid;
  }

  // The same clues with other given cells. This puzzle must outlive it, and keep its clues.
  Puzzle with_givens(Planes planes) const {
    Puzzle other;
    static_cast<Geometry&>(other) = *this;
    other.colors = colors;
    other.lines = lines;
    other.givens = std::move(planes);
    return other;
  }

  Word all_colors() const { return ~Word(0) >> (64 - colors); }

  bool has_blots() const { return std::ranges::any_of(lines, &Line::blots); }
  bool is_ordinary() const { return !hexagon && std::ranges::all_of(lines, &Line::plain); }

  // Whether the lines of each direction can have the same number of cells of each colour.
  bool totals_agree() const {
    std::array<std::array<int64_t, 3>, NK_MAX_COLORS + 1> least;
    std::fill_n(least.begin(), colors, std::array<int64_t, 3>{});
    std::array<Word, 3> blots{};
    for (int line = 0; line < line_count(); line++) {
      if (lines[line].withheld) return true;
      const int own = direction(line);
      blots[own] |= lines[line].blots;
      for (const Block& block : lines[line].blocks) least[block.color][own] += block.length;
    }
    for (int color = 1; color < colors; color++)
      for (int own = 0; own < directions(); own++)
        if (!(blots[own] >> color & 1) && least[color][own] < std::ranges::max(least[color]))
          return false;
    return true;
  }

 private:
  std::vector<Block> blocks_;                // of the clues as they came, with room for them all
  std::vector<std::vector<Block>> changed_;  // for each line, once any clue has changed

  Puzzle() = default;

  // Answers `least` for a number that is missing or out of range, so reading can go on safely.
  struct Reader {
    std::span<const int32_t> rest;
    bool valid = true;

    int32_t next(int32_t least = INT32_MIN, int32_t most = INT32_MAX) {
      valid = valid && !rest.empty() && least <= rest[0] && rest[0] <= most;
      if (!valid) return least;
      int32_t number = rest[0];
      rest = rest.subspan(1);
      return number;
    }
  };

  bool may_have_caps() const { return colors == first_cap + caps && !hexagon; }

  void read_geometry(Reader& reader) {
    width = reader.next(NK_TRIDDLER, NK_MAX_SIDE);
    const bool is_triddler = reader.valid && width == NK_TRIDDLER;
    height = reader.next(1, is_triddler ? NK_MAX_SIDE / 2 : NK_MAX_SIDE);
    if (!is_triddler) return;
    const int rising = reader.next(1, NK_MAX_SIDE / 2), falling = reader.next(1, NK_MAX_SIDE / 2);
    hexagon = std::make_shared<Hexagon>(height, rising, falling, reader.next(0, height));
    width = hexagon->width();
    reader.valid = reader.valid && hexagon->is_convex();
  }

  // Appends the clue's blocks to `store`.
  Line read_line(Reader& reader, int number, std::vector<Block>& store) const {
    Line line;
    line.size = line.slack = line_size(number);
    const size_t first = store.size();
    int open_end = blank;  // the colour that the last block ends in, unless that is a closing cap
    auto add = [&](Block block) {
      if (line.slack >= 0) line.slack -= block.length;
      line.colors |= Word(1) << block.color;
      store.push_back(block);
    };
    for (int code; (code = reader.next(0, NK_WITHHELD)) != NK_END;) {
      line.withheld = code == NK_WITHHELD && store.size() == first;
      if (line.withheld) break;
      const std::optional<Shape> shape = shape_of(code, number);
      if (!shape) reader.valid = false;
      if (!reader.valid) break;
      const auto [opening, body, closing] = *shape;
      if (open_end == body.color && !opening) {
        store.back().gap = true;
        line.slack -= line.slack >= 0;
      }
      if (opening) add({.length = 1, .color = opening, .glued = true});
      if (body.length) add(body);
      if (closing) add({.length = 1, .color = closing});
      store.back().glued = false;
      open_end = closing ? blank : body.color;
      line.plain &= !(opening || closing || body.blotted);
      line.blots |= Word(body.blotted) << body.color;
    }
    line.blocks = std::span(store).subspan(first);
    if (hexagon && line.size - line.slack > hexagon->size(number)) line.slack = -1;
    return line;
  }

  // A block's full cells, and the colours of its caps. A cap that it lacks is `blank`.
  struct Shape {
    int opening;
    Block body;
    int closing;
  };

  // Nothing if the number does not describe a block of that line.
  std::optional<Shape> shape_of(int code, int line) const {
    const int length = code & NK_BLOT, color = (code >> NK_COLOR_SHIFT) + 1;
    const unsigned cap_set = code >> NK_CAP_SHIFT & ((1 << caps) - 1);
    if (length == 0 || color >= colors) return std::nullopt;
    if (!cap_set) {
      const bool blotted = length == NK_BLOT;
      return Shape{
          blank, {.length = blotted ? 1 : length, .color = color, .blotted = blotted}, blank};
    }
    const unsigned openers = is_row(line) ? 0b1001 : 0b0011;
    const unsigned opening = cap_set & openers, closing = cap_set & ~openers;
    const int full_cells = length - std::popcount(cap_set);
    if (!may_have_caps() || color != black || length == NK_BLOT || full_cells < 0 ||
        opening == openers || std::popcount(closing) > 1)
      return std::nullopt;
    auto color_of = [](unsigned cap) { return cap ? first_cap + std::countr_zero(cap) : blank; };
    return Shape{color_of(opening),
                 {.length = full_cells, .color = black, .glued = true},
                 color_of(closing)};
  }
};

}  // namespace nonokit
