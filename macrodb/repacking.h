// Moves the rows of formats 1 to 5 into blocks.
#pragma once

#include "macrodb/library.h"

namespace twistbook {

/// Whether the change to format 6 has begun and not ended.
bool has_rows_to_repack(Database& database);

/// It shows its progress, heeds the job's budget, and goes on from wherever it was left. The old
/// rows stay, for 6-packed.sql to drop. It reports damage unless every one of them was sound.
void repack_rows(Library& library);

}  // namespace twistbook
