#include "cli/sbatch_options.h"

#include <algorithm>

#include "base/error.h"
#include "cli/slurm.h"

namespace twistbook::cli {
namespace {

/// What clusters commonly allow a core.
constexpr uint64_t kUsualShardMegabytes = 2048;
/// The program itself, and what the system caches for it.
constexpr uint64_t kSpareMegabytes = 256;

/// The value, if `option` is the one with these names.
std::optional<std::string> value_of(const std::string& option, const std::string& name,
                                    const std::string& letter) {
  if (option.starts_with(name + "=")) return option.substr(name.size() + 1);
  return option.starts_with(letter) ? std::optional(option.substr(letter.size())) : std::nullopt;
}

std::string throttle_in(const std::string& array, int shards) {
  const std::string tasks = array.substr(0, array.find('%'));
  if (!tasks.empty() && tasks != fmt::format("0-{}", shards - 1))
    reject("--shards says which tasks there are: to run N at a time, give --sbatch=--array=%N");
  return array.substr(tasks.size());
}

void ask_for_memory(const ClusterRequest& request, SbatchOptions& sorted) {
  const bool has_asked = std::ranges::any_of(
      sorted.both, [](const std::string& option) { return option.starts_with("--mem"); });
  if (has_asked || request.dry_run) return;
  const uint64_t node = largest_node_megabytes().value_or(UINT64_MAX);
  if (node <= 2 * kSpareMegabytes) return;
  const uint64_t megabytes =
      request.memory ? *request.memory >> 20 : std::min(kUsualShardMegabytes, node / 2);
  if (!request.memory) sorted.search_memory = fmt::format("{}M", megabytes);
  sorted.both.push_back(fmt::format("--mem={}M", megabytes + kSpareMegabytes));
}

}  // namespace

SbatchOptions sort_sbatch_options(const ClusterRequest& request, std::optional<int> threads) {
  SbatchOptions sorted;
  if (threads) sorted.both.push_back(fmt::format("--cpus-per-task={}", *threads));
  for (const std::string& option : request.sbatch) {
    if (const std::optional<std::string> array = value_of(option, "--array", "-a")) {
      sorted.throttle = throttle_in(*array, request.shards.value_or(1));
    } else if (value_of(option, "--dependency", "-d") || option == "--hold" || option == "-H") {
      // These say when to begin. The merge step has a dependency of its own.
      if (request.round.value_or(0) == 0) sorted.shards_only.push_back(option);
    } else {
      sorted.both.push_back(option);
    }
  }
  ask_for_memory(request, sorted);
  return sorted;
}

}  // namespace twistbook::cli
