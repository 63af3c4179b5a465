// Keeps a library whole when a definition is now read differently.
#pragma once

#include "macrodb/process_table.h"

namespace twistbook {

/// Libraries up to format 3 took a KPuzzle's derived moves for names, and so stored it as another
/// puzzle. This copies that one's processes to `processes`, and moves its sheets there. Its proofs
/// were for fewer moves, and stay behind.
void adopt_older_reading(ProcessTable& processes);

}  // namespace twistbook
