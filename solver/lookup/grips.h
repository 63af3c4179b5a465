// How a lookup holds the puzzle, and which rotations may follow its strings.
#pragma once

#include "puzzle/legality.h"

namespace twistbook {

class Grips {
 public:
  explicit Grips(const MoveSet& moves);

  const Legality& legality() const { return legality_; }
  /// Whether the moves can make a rotation, so that a string may end in several ways.
  bool can_rotate() const { return can_rotate_; }
  /// Whether every way of holding the puzzle gives the same lengths.
  bool are_alike() const { return are_alike_; }
  /// The rotations after which the moves can perform exactly `effect`.
  std::vector<const Symmetry*> closings_of(const Effect& effect) const;
  /// How to hold the puzzle, so that if possible no rotation need follow.
  const Symmetry& best_for(const Effect& effect) const;

 private:
  const Puzzle& puzzle_;
  Legality legality_;
  bool can_rotate_;
  bool are_alike_;
};

/// The moves that leave the held piece alone, if each of the others is one of them and a rotation.
/// They then give the same lengths, with only one closing rotation to try.
std::optional<MoveSet> moves_holding_frame(const MoveSet& moves);

}  // namespace twistbook
