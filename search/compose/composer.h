// Fills tables that no search can reach.
#pragma once

#include <deque>

#include "base/stop.h"
#include "search/listing/case_table.h"

namespace twistbook {

/// Offers commutators, conjugates and products to a chain of steps, each of which starts where the
/// last ends, as Minkwitz's algorithm does on a chain of stabilisers. `briefly` does a twentieth of
/// the work, and leaves more cases to be chained when they come up.
void compose_chain(const MoveSet& moves, std::deque<CaseTable>& chain, bool briefly,
                   const Stop& stop);

}  // namespace twistbook
