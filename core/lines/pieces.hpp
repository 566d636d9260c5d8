// Complete line logic for a clue that has blots or caps.
//
// The two passes are those of LineLogic. But a blot's end does not follow from its start, so both
// are tracked, and no blank can lie between the pieces of one block.
#pragma once

#include <vector>

#include "lines/places.hpp"
#include "lines/puzzle.hpp"

namespace nonokit {

class PieceLogic {
 public:
  // As LineLogic::settle. The clue must have room in the line.
  [[gnu::noinline]] const Word* settle(const Line& line, const Word* masks, int colors) {
    words_ = mask_words(line.size);
    used_.assign(colors * words_, 0);
    extents_.assign(2 * line.blocks.size() * words_, 0);
    const bool fits =
        with_bits(line.size + 1, [&]<class Bits>(Bits) { return arrange<Bits>(line, masks); });
    return fits ? used_.data() : nullptr;
  }

  // After that: where a piece starts in some arrangement, and the places just past its end.
  template <class Bits> Bits starts_of(int piece) const {
    return load<Bits>(&extents_[2 * piece * words_]);
  }
  template <class Bits> Bits ends_of(int piece) const {
    return load<Bits>(&extents_[(2 * piece + 1) * words_]);
  }

 private:
  template <class Bits> struct Reach {
    Bits reached;  // up to which the pieces before, and blanks, can fill the line
    Bits fitting;  // those of them where this piece fits
    Bits ending;   // the places just past its end, from those
  };

  int words_ = 0;
  std::vector<Word> used_, extents_;
  Scratch<Reach> scratch_;

  template <class Bits> bool arrange(const Line& line, const Word* masks) {
    const int count = int(line.blocks.size());
    const Bits blanks = load<Bits>(masks), end = bit<Bits>(line.size);
    Reach<Bits>* reach = scratch_.take<Reach<Bits>>(count);

    Bits ahead = slide_right(Bits(1), blanks);
    for (int j = 0; j < count; j++) {
      const Block& piece = line.blocks[j];
      const Bits room = load<Bits>(masks + piece.color * words_);
      reach[j].reached = ahead;
      reach[j].fitting = ahead & starts(room, piece.length);
      ahead = reach[j].fitting << piece.length;
      reach[j].ending = ahead = piece.blotted ? slide_right(ahead, room) : ahead;
      if (piece.gap) ahead = (ahead & blanks) << 1;
      if (!piece.glued) ahead = slide_right(ahead, blanks);
    }
    if (!(ahead & end)) return false;

    const SlideLeft<Bits> slide_left(blanks);
    Bits behind = slide_left(end), gaps = ahead & behind >> 1;
    for (int j = count - 1; j >= 0; j--) {
      const Block& piece = line.blocks[j];
      Word* own = &used_[piece.color * words_];
      behind = reach[j].ending & (piece.gap ? behind >> 1 & blanks : behind);
      merge(&extents_[(2 * j + 1) * words_], behind);
      if (piece.gap) gaps |= behind;
      if (piece.blotted) {
        const Bits further = reach[j].ending & load<Bits>(masks + piece.color * words_);
        behind = SlideLeft<Bits>(further)(behind);
        merge(own, further & behind >> 1);
      }
      behind = reach[j].fitting & behind >> piece.length;
      merge(&extents_[2 * j * words_], behind);
      merge(own, cover(behind, piece.length));
      if (j > 0 && line.blocks[j - 1].glued) continue;
      behind = slide_left(behind);
      gaps |= reach[j].reached & behind >> 1;
    }
    merge(used_.data(), gaps & blanks);
    return true;
  }
};

}  // namespace nonokit
