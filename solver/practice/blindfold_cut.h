// Cuts a blindfold solve into its algorithms, each of which changes a few pieces.
#pragma once

#include "notation/write_up.h"
#include "solver/solve/method/method.h"

namespace twistbook {

struct BlindfoldStep {
  size_t end;     ///< among the solve's moves
  Effect effect;  ///< as the puzzle is held when it begins
};

/// Nothing unless all of the solve is such algorithms, and more of them than a last layer takes.
std::vector<BlindfoldStep> cut_blindfold(const Puzzle& puzzle, const SpeedSolve& solve);

/// How many of the steps change as many pieces as one of this method's algorithms does, and then
/// for how many kinds of piece there is such a step.
std::pair<size_t, size_t> likeness(const Method& method, std::span<const BlindfoldStep> steps);

}  // namespace twistbook
