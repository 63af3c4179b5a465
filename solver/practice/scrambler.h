// Scrambles for random states.
#pragma once

#include <cstdint>
#include <vector>

#include "base/stop.h"
#include "search/guide/guide_store.h"

namespace twistbook {

struct Scrambles {
  std::vector<Moves> strings;
  bool uniform;                             ///< whether every state is equally likely
  std::vector<std::string> spellings = {};  ///< of the strings, if the puzzle's rule spells them
};

/// Strings that lead to random states. They depend on the seed alone, not on any library. Small
/// puzzles get shortest strings, those that split well two phases, and others their method's; a
/// large one with no method gets random moves. A method may keep tables by `guidance`.
Scrambles random_scrambles(const Puzzle& puzzle, uint64_t seed, size_t count,
                           const Guidance& guidance, const Stop& stop);

/// A string for each of these states, found in the same way.
std::vector<Moves> strings_leading_to(const Puzzle& puzzle, const std::vector<Effect>& states,
                                      const Guidance& guidance, const Stop& stop);

}  // namespace twistbook
