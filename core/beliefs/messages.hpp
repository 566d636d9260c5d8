// The messages of belief propagation: what a line sends to the lines that cross it, once it has
// each cell's chances.
//
// Left alone, beliefs settle on the average of many solutions, which is none of them. So they are
// reinforced: each cell gets a bias towards what it already believes, and some noise. As the
// reinforcement grows the cells choose one solution, and unlike guesses they can still change.
// Mostly a few are left on which row and column disagree. The cap on those two lines' messages then
// rises, until one of them finds another way.
#pragma once

#include "beliefs/lanes.hpp"

namespace nonokit {

// How one round goes. Odds are in bits: 10 means about a thousand to one.
struct RoundSettings {
  float damping;        // the share of a line's last message that it keeps
  float max_odds;       // the cap on a message about a cell that is not in dispute
  float reinforcement;  // the share of a cell's own odds that becomes its bias
  float noise;          // the most that is added to that, either way
};

// What one line keeps about one colour of one cell. All odds are against blank.
struct Message {
  Lanes bias;      // the cell's own weight: 0 if the colour is ruled out, and in a row otherwise 1
  Lanes log_odds;  // the line's odds, as a logarithm
  Lanes extra_odds;  // how far a dispute lets those pass `max_odds`
  Lanes sent;        // what the crossing line receives
};

template <class Vector> class MessageUpdate {
 public:
  Vector dispute = 0;  // in each lane, the most by which a row and a column contradict each other
  Vector noise;        // the state of its generators

  [[gnu::always_inline]] MessageUpdate(const RoundSettings& round_settings, const Lanes& generators)
      : noise(as(generators)),
        kept_(round_settings.damping),
        fresh_(1 - round_settings.damping),
        max_odds_(round_settings.max_odds * bit),
        reinforcement_(round_settings.reinforcement),
        noise_scale_(round_settings.noise * bit * 0x1p-31f) {}

  // Takes one cell's messages, those that came in, and its chances by this line alone. A column
  // also moves the cell's bias, and leaves in `chances` what both lines believe together.
  template <bool Column>
  [[gnu::always_inline]] void send(int colors, Message* messages, const Vector* incoming,
                                   Vector* chances) {
    Vector floor = chances[0];
    for (int c = 1; c < colors; c++) floor += chances[c];
    floor = floor * least_chance_ + tiny_;
    const Vector blank_chance = chances[0] + floor,
                 blank_possible = as(messages[0].bias).positive();
    for (int c = 1; c < colors; c++) {
      Vector &bias = as(messages[c].bias), &log_odds = as(messages[c].log_odds),
             &extra_odds = as(messages[c].extra_odds);
      const Vector odds = ((chances[c] + floor) / blank_chance).logarithm();
      log_odds = odds.within(max_odds_ + extra_odds) * fresh_ + log_odds * kept_;

      const Vector other = -incoming[c].logarithm(), possible = bias.positive();
      const Vector against = log_odds.at_most(other)
                                 .at_least(-log_odds.at_least(other))
                                 .only(possible.only(blank_possible));
      dispute = against.at_least(dispute);
      extra_odds =
          extra_odds * decay_ + (against + tolerance_).at_least(least_rise_).at_most(most_rise_);

      Vector sent = log_odds.exponential();
      if (Column) {
        chances[c] = incoming[c] * bias * sent;
        noise = noise.next_random();
        const Vector reinforced = chances[c].logarithm().within(most_reinforced_) * reinforcement_;
        const Vector new_bias = (reinforced + noise.as_integers() * noise_scale_).exponential();
        bias = new_bias.only(possible);
        sent = sent * new_bias;
      }
      as(messages[c].sent) = sent;
    }
    if (Column) chances[0] = as(messages[0].bias);
  }

 private:
  static constexpr float bit = Vector::doubling;

  const Vector kept_, fresh_, max_odds_, reinforcement_, noise_scale_;
  const Vector tiny_ = 1e-37f, least_chance_ = 0x1p-29f, most_reinforced_ = 2.5f * bit;
  // A dispute counts from 3.5 bits. It adds up to 2.4 in a round, and fades over some fifty.
  const Vector tolerance_ = -3.5f * bit, most_rise_ = 2.4f * bit, decay_ = .98f;
  const Vector least_rise_ = 1;  // with 0, it would fade into the slow denormal range

  [[gnu::always_inline]] static Vector& as(Lanes& each) { return reinterpret_cast<Vector&>(each); }
  [[gnu::always_inline]] static const Vector& as(const Lanes& each) {
    return reinterpret_cast<const Vector&>(each);
  }
};

}  // namespace nonokit
