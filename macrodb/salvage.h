// Rescues rows from a file that SQLite cannot read.
#pragma once

#include <string>

#include "macrodb/library.h"

namespace twistbook {

/// Copies every sound process of a damaged file into `target`, and returns how many there were.
/// It reads pages directly, since SQLite cannot reach the rows below a broken page, or open a cut
/// file at all. The ledger is left behind: with rows lost its proofs no longer hold, so searches
/// run again. `hint` is a puzzle to look for even if the file's definitions are lost.
uint64_t salvage(const std::string& damaged_path, const std::shared_ptr<const Puzzle>& hint,
                 Library& target, const Stop& stop);

}  // namespace twistbook
