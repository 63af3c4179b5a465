// Turns "at most so many pieces change" into searches that keep pieces.
#pragma once

#include <vector>

#include "puzzle/move_set.h"
#include "puzzle/symmetry_group.h"

namespace twistbook {

/// Sets of pieces to keep, such that an effect that changes at most `most` pieces keeps some image
/// of one.
std::vector<PieceSet> covering_kept_sets(const MoveSet& moves, const SymmetryGroup& group,
                                         size_t most);

}  // namespace twistbook
