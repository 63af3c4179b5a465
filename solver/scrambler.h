#pragma once

#include <cstdint>
#include <vector>

#include "puzzle/puzzle.h"
#include "search/stop.h"

namespace twistbook {

/// Strings that lead to uniformly random states. They depend on the seed alone, not on any library.
/// Small puzzles get shortest strings, and others the default method's.
std::vector<Moves> random_scrambles(const Puzzle& puzzle, uint64_t seed, size_t count, size_t memory,
                                    const Stop& stop);

}  // namespace twistbook
