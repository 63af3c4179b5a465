// Lists of the moves that a search may use, as in "R,U,F2" or "<R, U>".
#pragma once

#include <string_view>

#include "puzzle/move_set.h"

namespace twistbook {

/// The turns as they are listed. A sequence among them is refused.
Moves parse_move_list(const Puzzle& puzzle, std::string_view list);
/// For a definition, which a library may hold: see `parse_stored_moves`.
Moves parse_stored_move_list(const Puzzle& puzzle, std::string_view list);

/// With their powers too. An empty list means `MoveSet::usual`.
MoveSet parse_move_set(const Puzzle& puzzle, std::string_view list, Metric metric = Metric::htm);

}  // namespace twistbook
