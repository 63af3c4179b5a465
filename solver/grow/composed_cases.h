// Fills what no search can reach.
#pragma once

#include "solver/grow/stored_search.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// Stores commutators, conjugates and products of stored processes for the cases of a method that
/// have no string. They are seldom shortest. Returns whether every case then has one.
bool compose_missing(ProcessTable& processes, const Method& method, bool briefly,
                     Progress& progress, const Stop& stop);

}  // namespace twistbook
