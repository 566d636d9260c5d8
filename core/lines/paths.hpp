// Each line's automaton on bits: a set of states is one number, and all of them move at once.
//
// A cell's live states are those on some path through the whole line, as line logic left it. So a
// question about a few cells can start from the live states at the first of them, and stop at the
// last.
#pragma once

#include <algorithm>
#include <vector>

#include "lines/automaton.hpp"
#include "lines/board.hpp"
#include "lines/work.hpp"

namespace nonokit {

// One line's sets of states, which lie end to end: each colour's, the jumping, the staying, and
// each cell's live.
template <class Bits> class Paths {
 public:
  static constexpr int words = (sizeof(Bits) + 7) / 8;

  Paths(const Word* sets, int colors)
      : sets_(sets),
        live_(sets + (colors + 2) * words),
        stays_(of(colors + 1)),
        jumps_(of(colors)) {}

  Bits of(int color) const { return load<Bits>(sets_ + color * words); }
  Bits live(int position) const { return load<Bits>(live_ + position * words); }

  // The states that the next cell can be in, and those that the one before can.
  Bits after(Bits states) const { return states << 1 | (states & stays_) | (states & jumps_) << 2; }
  Bits before(Bits states) const {
    return states >> 1 | (states & stays_) | (states >> 2 & jumps_);
  }

 private:
  const Word *sets_, *live_;
  Bits stays_, jumps_;
};

// Makes a line's paths when they are first asked for, and keeps them while there is room.
class PathStore {
 public:
  PathStore(const Puzzle& puzzle, const Board& start, Work& work)
      : puzzle_(puzzle), start_(start), work_(work), lines_(puzzle.line_count()) {}

  static size_t bytes(const Puzzle& puzzle) {
    size_t sets = puzzle.directions() * size_t(puzzle.cells()) +
                  size_t(puzzle.line_count()) * (puzzle.colors + 2);
    size_t words = words_for(2 * puzzle.longest_line() + 1);
    return std::min(sets * words, most_words) * sizeof(Word);
  }

  // Calls action(paths), with the narrowest `Bits` that holds the line's states.
  template <class Action> void with_paths(int line, Action action) {
    Entry& entry = lines_[line];
    const bool fresh = entry.sets.empty();
    if (fresh) lay_out(line);
    with_bits(entry.states, [&]<class Bits>(Bits) {
      const Paths<Bits> paths(entry.sets.data(), puzzle_.colors);
      if (fresh) find_live(line, paths);
      action(paths);
    });
  }

 private:
  static constexpr size_t most_words = 1 << 19;
  struct Entry {
    int states = 0;
    std::vector<Word> sets;
  };

  const Puzzle& puzzle_;
  const Board& start_;
  Work& work_;
  std::vector<Entry> lines_;
  size_t stored_ = 0;  // in words

  void lay_out(int line) {
    const std::vector<State> states = states_of(puzzle_.lines[line]);
    const int count = int(states.size()), words = words_for(count);
    const size_t size = (puzzle_.colors + 2 + puzzle_.lines[line].size) * words;
    if ((stored_ += size) > most_words) {
      for (Entry& entry : lines_) entry = Entry();
      stored_ = size;
    }
    Entry& entry = lines_[line] = {count, std::vector<Word>(size)};
    for (int state = 0; state < count; state++) {
      set_bit(&entry.sets[states[state].color * words], state);
      if (states[state].jumps) set_bit(&entry.sets[puzzle_.colors * words], state);
      if (states[state].stays) set_bit(&entry.sets[(puzzle_.colors + 1) * words], state);
    }
    work_.charge(100 + 10 * (size - words));
  }

  template <class Bits> void find_live(int line, const Paths<Bits>& paths) {
    const int size = puzzle_.lines[line].size;
    Word* live = &lines_[line].sets[(puzzle_.colors + 2) * paths.words];
    Bits states = 3;
    for (int i = 0; i < size; i++) {
      Bits allowed = 0;
      for_each_bit(puzzle_.lines[line].colors, [&](int color) {
        allowed |= only_if(start_.allows(start_.option(line, i, color)), paths.of(color));
      });
      merge(live + i * paths.words, states &= allowed);
      states = paths.after(states);
    }
    states = Bits(3) << std::max(0, lines_[line].states - 2);
    for (int i = size - 1; i >= 0; i--) {
      states &= paths.live(i);
      std::fill_n(live + i * paths.words, paths.words, 0);
      merge(live + i * paths.words, states);
      states = paths.before(states);
    }
  }
};

}  // namespace nonokit
