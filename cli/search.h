#pragma once

#include "cli/context.h"

namespace twistbook::cli {

/// The search that the options describe, leaving --method aside.
SearchJob read_search_job(const Context& context);

}  // namespace twistbook::cli
