// Slices as they look from the centres, so that one search serves every way of ending rotated.
#pragma once

#include <memory>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// A copy of a puzzle in which no move turns the centres: its M does what R L' does. Each of its
/// strings stands for one of the puzzle's own, which is as long and does the same but for a
/// rotation.
class HeldMoves {
 public:
  /// Whether some moves turn the centres, the moves are the same from every side, and no two then
  /// do the same.
  static bool can_hold(const MoveSet& moves);

  explicit HeldMoves(const MoveSet& moves);

  bool stands_for(const MoveSet& moves) const;
  const MoveSet& moves() const { return moves_; }
  /// Every piece home.
  const Goal& goal() const { return goal_; }
  /// The canonical string that a held one stands for, from a state whose centres may lie any way.
  Word as_turned(const Word& held, const Effect& state) const;

 private:
  MoveSet own_;
  std::unique_ptr<const Puzzle> puzzle_;
  MoveSet moves_;
  Goal goal_;
};

}  // namespace twistbook
