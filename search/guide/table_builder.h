// Fills a table of lower bounds, a distance at a time, on all threads.
#pragma once

#include <optional>

#include "base/progress.h"
#include "base/stop.h"
#include "search/guide/pruning_table.h"

namespace twistbook {

/// About how long that takes, in probes of the join.
double work_to_build(const MoveSet& moves, const TablePlan& plan);

/// Nothing if it is stopped. The bytes are the same on any number of threads.
std::optional<PruningTable> build_table(const MoveSet& moves, const TablePlan& plan,
                                        Progress& progress, const Stop& stop);

}  // namespace twistbook
