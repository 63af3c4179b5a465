// The parts of a method file that describe one stage.
#pragma once

#include "solver/solve/method/method.h"

namespace twistbook {

/// Pieces that the moves never touch are left out, so that equal goals are spelt alike.
PieceSet read_pieces(const MoveSet& moves, const TomlTable& entry, std::string_view key);
/// The moves of a whole method.
struct MethodMoves {
  const MoveSet& all;
  bool are_imposed;  ///< by the user, so that its stages may name others, which are left out
  const Subgroup* reached = nullptr;  ///< by the latest stage that has one
};

Stage read_stage(const MethodMoves& method_moves, const TomlTable& entry, const Goal& before);

}  // namespace twistbook
