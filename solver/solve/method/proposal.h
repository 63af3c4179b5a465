// Makes up a method for a puzzle that has none.
#pragma once

#include <string>

#include "base/stop.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// The text of a method for any puzzle, worked out from its definition alone.
std::string propose_method(const Puzzle& puzzle, const Stop& stop = {});

}  // namespace twistbook
