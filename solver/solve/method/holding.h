// Sees a state as whoever holds the puzzle does.
#pragma once

#include <set>

#include "puzzle/legality.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// The same state with its frame at home: what someone who names faces by the centres sees.
Effect as_held(const Puzzle& puzzle, const Effect& state);

/// The rotation of the whole puzzle that has this effect, which must be one.
const Symmetry& rotation_by(const Puzzle& puzzle, const Effect& effect);
/// The moves that take the puzzle from one grip to another.
Moves rotation_between(const Puzzle& puzzle, const Symmetry& from, const Symmetry& to);
/// What moves that are made in one grip, and leave the puzzle in another, do if it is never
/// rotated.
Moves without_grips(const Puzzle& puzzle, const Symmetry& from, std::span<const MoveId> moves,
                    const Symmetry& to);

/// Whether one of the pieces that move says how the puzzle is held, as on the 2x2x2.
bool is_held_by_a_piece(const Puzzle& puzzle);

using Faces = std::set<std::string>;

/// Of the face that a sticker is on.
std::string face_name(const Layout& layout, size_t sticker);
/// The faces in a list such as "U, yellow". A colour is on the face where a solve
/// from this state leaves it.
Faces faces_named(const Puzzle& puzzle, const std::string& list, const Effect& state);

/// Whether a state looks solved, however the puzzle is held.
bool looks_solved(const Puzzle& puzzle, const Effect& state);

/// A state that the moves can make and that looks like `state`, perhaps with its colours renamed:
/// by its frame, or if that is not fixed by the rotation that leaves least to do. Throws
/// `impossible`.
Effect possible_start(const Legality& legality, const Effect& state, bool has_fixed_frame);

/// `state`, with its colours renamed if need be so that the method can start from it. Whatever
/// solves the one makes the other look solved. `legality` is that of the method's moves. Throws
/// `impossible`.
Effect starting_state(const Method& method, const Legality& legality, const Effect& state);

}  // namespace twistbook
