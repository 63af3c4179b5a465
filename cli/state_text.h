#pragma once

#include "cli/context.h"

namespace twistbook::cli {

/// Throws `impossible`, with the cause, unless the puzzle can be in this state, held in some way.
Effect read_possible_state(const Context& context, std::string_view text);

/// The cycles that pass through the top layer, as its holder sees them. Empty if the puzzle has no last
/// layer.
std::string describe_last_layer(const Puzzle& puzzle, const Effect& state);

}  // namespace twistbook::cli
