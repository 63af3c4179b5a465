// What `search` says of a count that has reached every state, and the count that ignores pieces.
#pragma once

#include "service/call.h"
#include "service/jobs/search.h"

namespace twistbook::service {

/// Adds the totals, if the result's levels hold every case of `goal`. `farthest` are some states of
/// its last level.
void sum_up_count(Call& call, const MoveSet& moves, const Goal& goal,
                  const std::vector<Effect>& farthest, const Stop& stop, SearchResult& result);

SearchResult count_ignoring(const SearchRequest& request, Call& call, const Stop& stop);

}  // namespace twistbook::service
