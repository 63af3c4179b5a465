#pragma once

#include "cli/context.h"

namespace twistbook::cli {

/// Merges these files into the context's library, and prints the outcome with the fields of `json`.
ExitCode merge_files(Context& context, const std::vector<std::string>& paths, Json json);

}  // namespace twistbook::cli
