// Chooses how to search for one stage, length by length.
#pragma once

#include "macrodb/ledger.h"
#include "solver/grow/stored_search.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// Searches for the strings of one stage and stores them. Leaves in `record` how deep it went, and
/// whether every case is now filled. Returns false if `most_work` made it do less than it would
/// have.
bool grow_stage(ProcessTable& processes, const Method& method, const Stage& stage,
                const SearchJob& limits, Progress& progress, const Stop& stop,
                GrowthRecord& record);

}  // namespace twistbook
