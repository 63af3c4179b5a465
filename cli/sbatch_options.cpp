#include "cli/sbatch_options.h"

#include <algorithm>

#include "base/units.h"
#include "cli/slurm.h"

namespace twistbook::cli {
namespace {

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

void ask_for_memory(const Context& context, SbatchOptions& sorted) {
  const Options& options = context.options();
  sorted.search_memory = options.memory;
  const bool has_asked =
      std::ranges::any_of(sorted.both, [](const std::string& option) { return option.starts_with("--mem"); });
  if (has_asked || options.dry_run) return;
  const uint64_t node = largest_node_megabytes().value_or(UINT64_MAX);
  if (node <= 2 * kSpareMegabytes) return;
  const uint64_t megabytes =
      options.memory ? context.memory() >> 20 : std::min(kUsualShardMegabytes, node / 2);
  if (!options.memory) sorted.search_memory = fmt::format("{}M", megabytes);
  sorted.both.push_back(fmt::format("--mem={}M", megabytes + kSpareMegabytes));
}

}  // namespace

SbatchOptions sort_sbatch_options(const Context& context) {
  const Options& options = context.options();
  SbatchOptions sorted;
  if (options.threads) sorted.both.push_back(fmt::format("--cpus-per-task={}", *options.threads));
  for (const std::string& option : options.sbatch_options) {
    if (const std::optional<std::string> array = value_of(option, "--array", "-a")) {
      sorted.throttle = throttle_in(*array, options.shards);
    } else if (value_of(option, "--dependency", "-d") || option == "--hold" || option == "-H") {
      // These say when to begin. The merge step has a dependency of its own.
      if (options.round == 0) sorted.shards_only.push_back(option);
    } else {
      sorted.both.push_back(option);
    }
  }
  ask_for_memory(context, sorted);
  return sorted;
}

}  // namespace twistbook::cli
