// Other spellings of a string, with the same effect.
#pragma once

#include <map>

#include "puzzle/move_set.h"

namespace twistbook {

/// Spells a string another way, by trading rotations, slices and wide turns for the puzzle's
/// default moves.
class Respeller {
 public:
  /// Turns, and then a rotation of the whole puzzle.
  struct Spelling {
    Moves turns;
    const Symmetry* rotation;
  };

  explicit Respeller(const Puzzle& puzzle);

  /// With the rotations moved to the end; nothing if one of them is no symmetry of the moves.
  std::optional<Spelling> without_rotations(std::span<const MoveId> moves) const {
    return rewrite(moves, false);
  }
  /// The same, and in the default moves wherever those can stand for the others.
  std::optional<Spelling> in_default_moves(std::span<const MoveId> moves) const {
    return rewrite(moves, true);
  }
  /// The string as `metric` counts it best: in stm, with one slice for two opposite turns, as M for
  /// R L'. It has the same effect, and so may end with a rotation.
  Moves for_metric(const Moves& moves, Metric metric) const;
  /// What `turn` is, as the puzzle was first held, once it has been rotated by `hold`.
  Spelling turn_after(const Symmetry& hold, MoveId turn) const;

 private:
  std::optional<Spelling> rewrite(std::span<const MoveId> moves, bool plainly) const;
  const Symmetry* rotation_of(const Effect& effect) const;

  const Puzzle& puzzle_;
  std::map<Effect, const Symmetry*> rotations_;
  std::vector<Spelling> plain_;  ///< by turn
};

/// With each two turns that together turn just one slice as that slice, as 2R for Rw R'.
Moves with_slices(const Puzzle& puzzle, Moves moves);
/// The reverse, for each turn that `allowed` lacks. Nothing if one is no two of those.
std::optional<Moves> without_slices(const MoveSet& allowed, std::span<const MoveId> turns);

/// The effect with any rotation of the whole puzzle undone afterwards, as a solver takes an
/// algorithm.
Effect without_net_rotation(const Puzzle& puzzle, const Effect& effect);

}  // namespace twistbook
