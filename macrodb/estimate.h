// Says beforehand what a search will take.
#pragma once

#include <optional>

#include "macrodb/stored_search.h"

namespace twistbook {

/// What the unfinished part of a search should take.
struct Estimate {
  double seconds = 0;
  double memory = 0;
  double rows = 0;
  double disk = 0;
  int measured_to = 0;  ///< lengths up to this were counted, and the rest extrapolated
};

/// Counts the first lengths for about `trial_seconds`, and scales up. Writes nothing.
Estimate estimate_search(Library& library, const SearchJob& job, double trial_seconds,
                         const Stop& stop, int trial_depth = kMaxDepth);

/// The estimate, if it says that the search needs more than `free_bytes` of disk.
std::optional<Estimate> would_fill_disk(Library& library, const SearchJob& job, double free_bytes,
                                        const Stop& stop);

}  // namespace twistbook
