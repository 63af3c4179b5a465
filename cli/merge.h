#pragma once

#include "cli/context.h"

namespace twistbook::cli {

/// Merges these files into the context's library, and prints the outcome with these `fields` too.
ExitCode merge_files(Context& context, const std::vector<std::string>& paths, const Json& fields);

}  // namespace twistbook::cli
