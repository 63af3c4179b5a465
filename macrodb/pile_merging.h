// Keeps a shelf's piles few. Rewriting a shelf for each batch would be quadratic, so each batch is
// a pile, and piles of like size are merged.
#pragma once

#include "macrodb/process_table.h"

namespace twistbook {

/// Makes the merges that are due, of up to so many rows each, in as many transactions as keep the
/// log short. It takes no more room on the way, and may be stopped at any point.
void merge_piles(ProcessTable& processes, const Stop& stop, uint64_t most_rows = UINT64_MAX);

}  // namespace twistbook
