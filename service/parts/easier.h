// Compares the user's algorithms with the easiest that a search finds.
#pragma once

#include "service/jobs/import.h"
#include "service/parts/sheet_files.h"

namespace twistbook::service {

/// One for each good cell that changes anything, in order. What is found is stored in `processes`.
std::vector<ImportResult::Ease> compare_ease(Call& call, ProcessTable& processes,
                                             const ImportRequest& request,
                                             const ReplayedSheet& replayed);

}  // namespace twistbook::service
