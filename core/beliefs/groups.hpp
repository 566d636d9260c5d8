// The lines that have open cells, in groups that fill a vector, and the messages between them.
//
// A round updates every group of rows, and then every group of columns.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "beliefs/line_group.hpp"
#include "beliefs/messages.hpp"
#include "beliefs/processor.hpp"
#include "beliefs/random.hpp"
#include "lines/board.hpp"
#include "lines/work.hpp"

namespace nonokit {

class Groups {
 public:
  // Where a line keeps its numbers for one colour of one cell: a message's number * lanes + a lane.
  using Slot = uint32_t;

  Groups(const Puzzle& puzzle, const Board& start, Work& work, int width = vector_width())
      : puzzle_(puzzle), start_(start), work_(work), width_(width) {}

  static size_t bytes(const Puzzle& puzzle) {
    const size_t longest = std::max(puzzle.width, puzzle.height) + 4;
    // The masks of a group's states take at most two vectors for each message.
    return most_messages(puzzle) * (sizeof(Message) + 4 * sizeof(Lanes)) +
           longest * (longest + puzzle.colors) * sizeof(Lanes);
  }

  // Lays out one more group. False if there is none left.
  bool add() {
    if (slots_.empty()) order_lines();
    if (placed_ == order_.size()) return false;
    const bool rows = puzzle_.is_row(order_[placed_]);
    auto lines = std::span(order_).subspan(placed_, (rows ? open_rows_ : order_.size()) - placed_);
    const size_t groups_left = (lines.size() + lanes - 1) / lanes;
    lines = lines.first((lines.size() + groups_left - 1) / groups_left);
    const int size = puzzle_.lines[lines[0]].size, colors = puzzle_.colors;
    Group group{LineGroup(puzzle_, lines), rows, int(lines.size()), messages_.size(), {}};
    group.places.fill(rows ? puzzle_.height : puzzle_.width);
    messages_.resize(group.first + (size + 1) * colors, {Lanes::all(1), {}, {}, Lanes::all(1)});
    chances_.resize(messages_.size());
    for (size_t lane = 0; lane < lines.size(); lane++) {
      const int line = lines[lane];
      slots_[line] = Slot(group.first * lanes + lane);
      group.places[lane] = puzzle_.place(line);
      for (int color = 0; color < colors; color++) {
        const Word* mask = start_.masks(line) + color * start_.words(line);
        for (int i = 0; i < size; i++) bias(slot(line, i, color)) = has_bit(mask, i);
      }
    }
    scratch_.resize(std::max(scratch_.size(), group.lines.scratch_size()));
    placed_ += lines.size();
    row_groups_ += rows;
    work_.charge(4 * group.lines.cost());
    groups_.push_back(std::move(group));
    return true;
  }

  Slot slot(int line, int position, int color) const {
    return slots_[line] + (position * puzzle_.colors + color) * lanes;
  }

  void reset(bool afresh, Random& random) {
    for (float& generator : noise_.lane) generator = std::bit_cast<float>(random.bits() | 1);
    next_ = 0;
    if (!afresh) return;
    for (Message& message : messages_) {
      for (float& weight : message.bias.lane) weight = weight > 0;
      message.log_odds = message.extra_odds = {};
      message.sent = Lanes::all(1);
    }
    work_.charge(10 * messages_.size());
  }

  // A colour that stays possible keeps its bias.
  void allow(Slot in_row, Slot in_column, bool possible) {
    bias(in_row) = possible;
    float& weight = bias(in_column);
    weight = (weight + float(weight == 0)) * float(possible);
  }

  // Updates one group. True if that ends a round.
  bool update_next(const RoundSettings& round_settings) {
    if (next_ == 0) disputes_ = {};
    run_on_lanes(Update{*this, groups_[next_], round_settings}, width_);
    work_.charge(groups_[next_].lines.cost());
    next_ = (next_ + 1) % groups_.size();
    return next_ == 0;
  }

  // These two are as the last round left them. A belief is in proportion to the colour's chance.
  float belief(Slot in_column) const { return chances_[in_column / lanes].lane[in_column % lanes]; }
  float dispute() const { return std::ranges::max(disputes_.lane) / Pack<4>::doubling; }

 private:
  struct Group {
    LineGroup lines;
    bool rows;
    int count;     // of the lanes in use
    size_t first;  // its messages are at [first + position * colors + color]
    // Where its lines cross the others. An unused lane has the spare place just past their end.
    std::array<int, lanes> places;
  };

  struct Update {
    Groups& groups;
    const Group& group;
    const RoundSettings& round_settings;

    template <class Vector> [[gnu::always_inline]] void run() const {
      if (group.lines.is_plain()) groups.update<Vector, true>(group, round_settings);
      else groups.update<Vector, false>(group, round_settings);
    }
  };

  const Puzzle& puzzle_;
  const Board& start_;
  Work& work_;
  const int width_;
  std::vector<int> order_;   // the lines with open cells, rows first
  std::vector<Slot> slots_;  // where each of those lines' numbers begin
  std::vector<Group> groups_;
  std::vector<Message> messages_;
  std::vector<Lanes> chances_;             // one for each message
  std::vector<Lanes> incoming_, scratch_;  // for the group in hand
  Lanes noise_{}, disputes_{};
  size_t open_rows_ = 0, placed_ = 0, row_groups_ = 0, next_ = 0;

  static size_t most_messages(const Puzzle& puzzle) {
    return (2 * size_t(puzzle.cells()) / lanes + 2 * puzzle.line_count()) * puzzle.colors;
  }

  float& bias(Slot slot) { return messages_[slot / lanes].bias.lane[slot % lanes]; }

  // Lines with like slack go together, since a group works on every state that any lane needs.
  void order_lines() {
    slots_.resize(puzzle_.line_count());
    for (int line = 0; line < puzzle_.line_count(); line++) {
      if (start_.open_cells(line)) order_.push_back(line);
      if (puzzle_.is_row(line)) open_rows_ = order_.size();
    }
    std::ranges::sort(order_, {}, [&](int line) {
      return std::tuple(!puzzle_.is_row(line), puzzle_.lines[line].slack, line);
    });
    incoming_.assign((std::max(puzzle_.width, puzzle_.height) + 1) * puzzle_.colors, Lanes::all(1));
    messages_.reserve(most_messages(puzzle_));
    chances_.reserve(messages_.capacity());
  }

  // `Plain` is as LineGroup has it.
  template <class Vector, bool Plain>
  [[gnu::always_inline]] void update(const Group& group, const RoundSettings& round_settings) {
    const int colors = Plain ? 2 : puzzle_.colors;
    const int end = colors * (group.rows ? puzzle_.width : puzzle_.height);
    const std::span<const Group> all(groups_);
    for (const Group& crossing : group.rows ? all.subspan(row_groups_) : all.first(row_groups_))
      receive(group, crossing, colors);

    Message* messages = &messages_[group.first];
    const Vector* incoming = reinterpret_cast<Vector*>(incoming_.data());
    // The rows' chances are not kept, so they share one place, which stays in the cache.
    Vector* chances = reinterpret_cast<Vector*>(&chances_[group.rows ? 0 : group.first]);
    for (int i = 0; i < end; i++)
      chances[i] = incoming[i] * reinterpret_cast<Vector&>(messages[i].bias);
    group.lines.update<Vector, Plain>(chances, scratch_.data());

    MessageUpdate<Vector> sender(round_settings, noise_);
    if (group.rows) {
      for (int i = 0; i < end; i += colors)
        sender.template send<false>(colors, messages + i, incoming + i, chances + i);
      return;
    }
    for (int i = 0; i < end; i += colors)
      sender.template send<true>(colors, messages + i, incoming + i, chances + i);
    reinterpret_cast<Vector&>(noise_) = sender.noise;
    Lanes disputes;
    reinterpret_cast<Vector&>(disputes) = sender.dispute;
    for (int lane = 0; lane < group.count; lane++)
      disputes_.lane[lane] = std::max(disputes_.lane[lane], disputes.lane[lane]);
  }

  // Takes in the messages of `crossing` about the cells that it shares with `group`. Where no group
  // crosses, the cells are known, and any old number will do.
  [[gnu::always_inline]] void receive(const Group& group, const Group& crossing, int colors) {
    for (int color = 1; color < colors; color++) {
      const Message* messages = &messages_[crossing.first + color];
      Lanes* incoming = &incoming_[color];
      for (int own = 0; own < group.count; own += 4)
        for (int other = 0; other < crossing.count; other += 4) {
          const float* from[4];
          float* to[4];
          for (int i = 0; i < 4; i++) {
            from[i] = messages[group.places[own + i] * colors].sent.lane + other;
            to[i] = incoming[crossing.places[other + i] * colors].lane + own;
          }
          transpose_four(from, to);
        }
    }
  }
};

}  // namespace nonokit
