// Works out what to ask of Slurm for a cluster's jobs.
#pragma once

#include <string>
#include <vector>

#include "cli/cluster_request.h"

namespace twistbook::cli {

/// The user's --sbatch options and our own, sorted by the job that they are for.
struct SbatchOptions {
  std::vector<std::string> both;
  std::vector<std::string> shards_only;
  std::string throttle;                      ///< as in "%4", for the array
  std::optional<std::string> search_memory;  ///< for each shard, if the request gives none
};

SbatchOptions sort_sbatch_options(const ClusterRequest& request, std::optional<int> threads);

}  // namespace twistbook::cli
