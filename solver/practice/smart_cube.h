// A smart cube reports quarter turns of faces, by their centres. This guesses what the hands did.
#pragma once

#include "solver/practice/cutting.h"
#include "solver/solve/beam/solver.h"

namespace twistbook {

/// Whether the moves are such a report, and so say nothing of how the cube was held.
bool hides_grip(const Method& method, const SpeedSolve& solve, const CutSolve& cut);

/// With each two like turns in a row as one, as U2 for U U.
Moves with_half_turns(const Puzzle& puzzle, std::span<const MoveId> moves);

struct HeldStep {
  const Symmetry* grip;
  Moves moves;
};

/// The reported turns of one step in the grip that makes them easiest, with the slices and wide
/// turns that its stage is done with.
HeldStep guess_how_held(const Solver& solver, const Start& from, std::span<const MoveId> reported);

/// Where such turns are an algorithm, but for a free turn on each side, it is put in as written.
Moves spelt_like(const Puzzle& puzzle, const Moves& turns, const Moves& algorithm);

}  // namespace twistbook
