#pragma once

#include "cli/context.h"

namespace twistbook::cli {

/// --state, or else the solved state. Throws `impossible`, with the cause, unless the puzzle can be in it,
/// held in some way.
Effect read_start(const Context& context);

/// The cycles that pass through the top layer, as its holder sees them. Empty if the puzzle has no last
/// layer.
std::string describe_last_layer(const Puzzle& puzzle, const Effect& state);

}  // namespace twistbook::cli
