// Adds one library to another.
#pragma once

#include "macrodb/library.h"

namespace twistbook {

/// Adds everything in `source` to `target`, and returns how many processes were new.
/// All of `source` is replayed first: if any of it is wrong, none of it is taken. Merging twice, or
/// in another order, gives the same rows. A length is finished, and proves anything, only when all
/// its units are in.
uint64_t merge(Library& target, Library& source, const Stop& stop);

}  // namespace twistbook
