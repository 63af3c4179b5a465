// Sees a state as whoever holds the puzzle does.
#pragma once

#include "puzzle/legality.h"
#include "solver/method/method.h"

namespace twistbook {

/// The same state with its frame at home: what someone who names faces by the centres sees.
Effect as_held(const Puzzle& puzzle, const Effect& state);

/// Whether a state looks solved, however the puzzle is held.
bool looks_solved(const Puzzle& puzzle, const Effect& state);

/// A state that the moves can make and that looks like `state`, perhaps with its colours renamed:
/// by its frame, or if that is not fixed by any rotation. Throws `impossible`.
Effect possible_start(const Legality& legality, const Effect& state, bool has_fixed_frame);

/// `state`, with its colours renamed if need be so that the method can start from it. Whatever
/// solves the one makes the other look solved. `legality` is that of the method's moves. Throws
/// `impossible`.
Effect starting_state(const Method& method, const Legality& legality, const Effect& state);

}  // namespace twistbook
