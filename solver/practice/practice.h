// Scrambles for chosen cases.
#pragma once

#include "base/stop.h"
#include "search/guide/guide_store.h"
#include "solver/cases/case_set.h"

namespace twistbook {

struct PracticeScramble {
  size_t which;  ///< of the set's cases
  Moves moves;
};

/// Scrambles for random cases of a set, each in a random alignment, and with whatever the goal
/// ignores mixed up. They depend on the seed alone. None is a case's algorithm backwards, which
/// would give the case away.
/// `in_turn`, it goes through the cases in order.
std::vector<PracticeScramble> practice_scrambles(const Puzzle& puzzle, const CaseSet& set,
                                                 uint64_t seed, size_t count,
                                                 const Guidance& guidance, const Stop& stop,
                                                 bool in_turn = false);

}  // namespace twistbook
