// Counts the cases of a goal by their distance from it.
#pragma once

#include "base/progress.h"
#include "base/stop.h"
#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

struct CaseCount {
  std::vector<uint64_t> by_distance;  ///< for the distances that are finished
  std::vector<Effect> farthest;       ///< a few states at the last of those that has any
  bool is_whole = false;              ///< whether no case is further
  bool is_full = false;               ///< whether the next distance would not have fitted
};

/// The goal must be a colouring.
CaseCount count_by_distance(const MoveSet& moves, const Goal& goal, int depth, size_t memory,
                            Progress& progress, const Stop& stop);

}  // namespace twistbook
