#pragma once

#include <string>
#include <vector>

#include "cli/context.h"

namespace twistbook::cli {

/// The user's --sbatch options and our own, sorted by the job that they are for.
struct SbatchOptions {
  std::vector<std::string> both;
  std::vector<std::string> shards_only;
  std::string throttle;                      ///< as in "%4", for the array
  std::optional<std::string> search_memory;  ///< what each shard is to stay within
};

SbatchOptions sort_sbatch_options(const Context& context);

}  // namespace twistbook::cli
