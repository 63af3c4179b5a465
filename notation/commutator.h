// Finds how to write a string as a commutator.
#pragma once

#include "puzzle/puzzle.h"

namespace twistbook {

/// A quick test that every commutator passes: what any one layer does comes to nothing.
bool may_be_commutator(const Puzzle& puzzle, std::span<const MoveId> moves);

/// The string as `[A, B]` or `[S: [A, B]]`, which expands to it after cancellation; empty if it is
/// no such thing, or is too long to tell.
std::string commutator_form(const Puzzle& puzzle, std::span<const MoveId> moves);

}  // namespace twistbook
