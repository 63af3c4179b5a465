// Tells which move a name stands for.
#pragma once

#include "notation/scanner.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// Reads the name of one move, short of its amount: one that the definition has, a four-dimensional
/// twist, numbered layers as in `2R`, `3Rw` and `2-3Rw`, or a rotation as in `Rv`. It takes the
/// longest name.
Moves read_move_name(const Puzzle& puzzle, Scanner& scanner);

/// The rotation that turns the whole puzzle as the face with this name turns.
std::optional<MoveId> rotation_with_face(const Puzzle& puzzle, std::string_view face);

}  // namespace twistbook
