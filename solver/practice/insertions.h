// Finishes a skeleton.
#pragma once

#include "solver/solve/tables/insertion_table.h"

namespace twistbook {

/// Insertions to be made in turn, each into the result of the one before.
struct Finish {
  std::vector<Insertion> insertions;
  Moves line;
};

/// The best `limit` ways found to make `skeleton` solve `state`, shortest first. Every single
/// insertion that the library has is tried; several are found by a beam, each leaving less to do.
/// `state` and the skeleton together must leave the frame at home.
std::vector<Finish> finish_skeleton(ProcessTable& processes, const MoveSet& moves,
                                    const InsertionTable& table, const Effect& state,
                                    const Moves& skeleton, size_t limit, const Stop& stop);

}  // namespace twistbook
