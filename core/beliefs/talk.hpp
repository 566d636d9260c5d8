// What a line tells the lines that cross it, once it has each cell's chances.
//
// Left alone, beliefs settle on the average of many solutions, which is none of them. So each cell
// is made to lean towards what it already believes, and is jostled. As the leaning grows the cells
// choose one solution, and unlike guesses they can still change their minds. Mostly a few are left
// on which row and column disagree. Those two lines may then speak ever louder, until one of them
// finds another way.
#pragma once

#include "beliefs/lanes.hpp"

namespace nonokit {

// How one round goes. Odds are in bits: 10 means about a thousand to one.
struct Tone {
  float damping;  // the share of what a line last said that it keeps
  float loudest;  // the most that a line says about a cell that is not in dispute
  float hold;     // the share of its own odds by which a cell leans
  float noise;    // the most that is added to that, either way
};

// What one line keeps about one colour of one cell. All odds are against blank.
struct Note {
  Lanes lean;    // the cell's own weight: 0 if the colour is ruled out, and in a row otherwise 1
  Lanes said;    // the line's odds, as a logarithm
  Lanes louder;  // how far a dispute lets those pass `loudest`
  Lanes sent;    // what the crossing line hears
};

template <class Vector> class Talk {
 public:
  Vector dispute = 0;  // in each lane, the most by which a row and a column contradict each other
  Vector noise;        // the state of its generators

  [[gnu::always_inline]] Talk(const Tone& tone, const Lanes& generators)
      : noise(as(generators)),
        kept_(tone.damping),
        fresh_(1 - tone.damping),
        loudest_(tone.loudest * bit),
        hold_(tone.hold),
        jostle_(tone.noise * bit * 0x1p-31f) {}

  // Takes one cell's notes, what was heard about it, and its chances by this line alone. A column
  // also moves the cell's lean, and leaves in `chances` what both lines believe together.
  template <bool Column>
  [[gnu::always_inline]] void about(int colors, Note* notes, const Vector* heard, Vector* chances) {
    Vector floor = chances[0];
    for (int c = 1; c < colors; c++) floor += chances[c];
    floor = floor * least_chance_ + tiny_;
    const Vector blank_chance = chances[0] + floor, blank_possible = as(notes[0].lean).positive();
    for (int c = 1; c < colors; c++) {
      Vector &lean = as(notes[c].lean), &said = as(notes[c].said), &louder = as(notes[c].louder);
      const Vector odds = ((chances[c] + floor) / blank_chance).logarithm();
      said = odds.within(loudest_ + louder) * fresh_ + said * kept_;

      const Vector other = -heard[c].logarithm(), possible = lean.positive();
      const Vector against =
          said.at_most(other).at_least(-said.at_least(other)).only(possible.only(blank_possible));
      dispute = against.at_least(dispute);
      louder = louder * calming_ + (against + tolerance_).at_least(least_rise_).at_most(most_rise_);

      Vector sent = said.exponential();
      if (Column) {
        chances[c] = heard[c] * lean * sent;
        noise = noise.next_random();
        const Vector held = chances[c].logarithm().within(most_held_) * hold_;
        const Vector leaning = (held + noise.as_integers() * jostle_).exponential();
        lean = leaning.only(possible);
        sent = sent * leaning;
      }
      as(notes[c].sent) = sent;
    }
    if (Column) chances[0] = as(notes[0].lean);
  }

 private:
  static constexpr float bit = Vector::doubling;

  const Vector kept_, fresh_, loudest_, hold_, jostle_;
  const Vector tiny_ = 1e-37f, least_chance_ = 0x1p-29f, most_held_ = 2.5f * bit;
  // A dispute counts from 3.5 bits. It adds up to 2.4 in a round, and fades over some fifty.
  const Vector tolerance_ = -3.5f * bit, most_rise_ = 2.4f * bit, calming_ = .98f;
  const Vector least_rise_ = 1;  // with 0, it would fade into the slow denormal range

  [[gnu::always_inline]] static Vector& as(Lanes& each) { return reinterpret_cast<Vector&>(each); }
  [[gnu::always_inline]] static const Vector& as(const Lanes& each) {
    return reinterpret_cast<const Vector&>(each);
  }
};

}  // namespace nonokit
