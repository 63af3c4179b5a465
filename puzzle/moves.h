// What can be done with a string of moves: invert it, cancel it, and see it from another side.
#pragma once

#include <span>

#include "puzzle/puzzle.h"

namespace twistbook {

/// Moves on a scramble, and moves on its inverse.
using Sides = std::array<Moves, 2>;

/// Some moves of an attempt, all on one of those sides.
struct SidedMoves {
  Moves moves;
  bool on_inverse = false;
};

Sides sides_of(std::span<const SidedMoves> parts);
/// The moves on the scramble, and then those on its inverse, undone.
Moves skeleton_of(const Puzzle& puzzle, const Sides& sides);

/// Each side after cancellation. Those that would cancel where the sides meet are both kept, since
/// more may come between them.
Moves both_sides(const Puzzle& puzzle, const Sides& sides);

Moves invert(const Puzzle& puzzle, std::span<const MoveId> moves);

/// Appends `more`, merging moves of one layer even across moves that commute with them.
void append_cancelling(const Puzzle& puzzle, Moves& line, std::span<const MoveId> more);

/// How much longer `more` makes a line, after cancellation. It may be less than nothing.
int added_length(const Puzzle& puzzle, std::span<const MoveId> line, std::span<const MoveId> more,
                 Metric metric);

/// The same turns seen through a symmetry.
Moves image_of(const Symmetry& symmetry, std::span<const MoveId> turns);
/// The same for a string that may have rotations too.
Moves image_of(const Puzzle& puzzle, const Symmetry& symmetry, std::span<const MoveId> moves);

/// The layers that any of these moves turns.
LayerSet layers_of(const Puzzle& puzzle, std::span<const MoveId> moves);
/// How many rotations of the whole puzzle come before its first turn.
size_t opening_rotations(const Puzzle& puzzle, std::span<const MoveId> moves);
/// `rotation` and then `moves`, with all that comes before the first turn as one plain rotation.
Moves after_rotation(const Puzzle& puzzle, Moves rotation, std::span<const MoveId> moves);
/// Without its rotations of the whole puzzle.
Moves turns_of(const Puzzle& puzzle, Moves moves);

}  // namespace twistbook
