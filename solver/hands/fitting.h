// Fits weights to people's choices: see docs/ease.md.
#pragma once

#include "base/stop.h"
#include "solver/hands/hands.h"

namespace twistbook {

/// The strings for one case, each with the weight of the people who chose it. For most that is
/// none.
using Choice = std::map<Moves, double>;

/// The weights, near those of `base`, under which the choices are likeliest.
Weights fit_weights(const Hands& base, const std::vector<Choice>& choices, const Stop& stop);

}  // namespace twistbook
