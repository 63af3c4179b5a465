#pragma once

#include "macrodb/process_table.h"

namespace twistbook {

/// The key under which the ledger holds a lookup's bound for `effect`.
Key bound_key(const MoveSet& moves, const Effect& effect);

/// What finished searches prove: no string of `moves` that performs `effect` is shorter than this.
/// Stops looking once it reaches `enough`.
int proven_lower_bound(ProcessTable& processes, const MoveSet& moves, const Effect& effect, int enough);

}  // namespace twistbook
