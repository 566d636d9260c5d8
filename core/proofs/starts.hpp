// Extra variables that say "this block starts at or before this cell", and the clauses that tie
// them to the cells.
//
// They deduce nothing that line logic does not, and they slow propagation down. But one learnt
// clause about starts can stand for a great many about cells, which makes long proofs far shorter.
// A line with a blot gets none, since its starts do not say where its blocks end.
#pragma once

#include <initializer_list>
#include <vector>

#include "learning/variables.hpp"

namespace nonokit {

class Starts {
 public:
  static constexpr size_t bytes_each = 600;  // for a variable and its clauses, roughly

  Starts(const Puzzle& puzzle, const Board& start, const Variables& variables)
      : puzzle_(puzzle), start_(start), variables_(variables), wanted_(puzzle.line_count()) {
    for (const auto& cell : variables.cells)
      puzzle.for_each_line_through(cell.row, cell.column,
                                   [&](int line) { wanted_[line] = !puzzle.lines[line].blots; });
    for (int line = 0; line < puzzle.line_count(); line++)
      if (wanted_[line]) count_ += puzzle.lines[line].blocks.size() * puzzle.lines[line].slack;
  }

  size_t count() const { return count_; }

  // Numbers the new variables from `first`, and passes each clause to `add`.
  template <class Add> void encode(int first, Add add) const {
    std::vector<Literal> clause;
    auto require = [&](std::initializer_list<Literal> literals) {
      clause.clear();
      for (Literal literal : literals) {
        if (literal == always) return;
        if (literal != never) clause.push_back(literal);
      }
      add(clause);
    };
    for (int line = 0; line < puzzle_.line_count(); line++) {
      if (!wanted_[line] || puzzle_.lines[line].withheld) continue;
      encode_line(line, first, require);
      first += int(puzzle_.lines[line].blocks.size()) * puzzle_.lines[line].slack;
    }
  }

 private:
  static constexpr Literal always = -2, never = -1;  // each the other's negation

  const Puzzle& puzzle_;
  const Board& start_;
  const Variables& variables_;
  std::vector<char> wanted_;
  size_t count_ = 0;

  Literal takes(int line, int position, int color) const {
    Option option = start_.option(line, position, color);
    if (!start_.allows(option)) return never;
    if (std::has_single_bit(start_.options(option.row, option.column))) return always;
    return negation(variables_.without(puzzle_.cell(line, position), color));
  }

  template <class Require> void encode_line(int number, int first, Require require) const {
    const Line& line = puzzle_.lines[number];
    const int count = int(line.blocks.size()), slack = line.slack;
    // Block j is at most `shift` cells from where it would be with all the blocks packed left.
    auto within = [&](int j, int shift) {
      if (j < 0 || j == count) return j < 0 ? always : never;
      return shift < 0 ? never : shift >= slack ? always : 2 * (first + j * slack + shift);
    };
    auto beyond = [&](int j, int shift) { return negation(within(j, shift)); };
    for (int j = 0, packed = 0, ended = 0; j <= count; j++) {
      // A cell after the end of one block and before the start of the next is blank.
      for (int i = ended; i < std::min(line.size, packed + slack); i++)
        require({beyond(j - 1, i - ended), within(j, i - packed), takes(number, i, blank)});
      if (j == count) break;
      const auto [length, color, gap, glued, blotted] = line.blocks[j];
      for (int shift = 0; shift < slack; shift++) {
        require({beyond(j, shift), within(j, shift + 1)});
        require({beyond(j, shift), within(j - 1, shift)});
        if (glued) require({beyond(j, shift), within(j + 1, shift)});
      }
      for (int i = 0; i < slack + length; i++)
        require({beyond(j, i), within(j, i - length), takes(number, packed + i, color)});
      ended = packed + length;
      packed = ended + gap;
    }
  }
};

}  // namespace nonokit
