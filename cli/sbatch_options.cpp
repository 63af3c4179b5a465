#include "cli/sbatch_options.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/slurm.h"

namespace twistbook::cli {
namespace {

/// What clusters commonly allow a core.
constexpr uint64_t kUsualShardMegabytes = 2048;
/// The program itself, and what the system caches for it.
constexpr uint64_t kSpareMegabytes = 256;
/// Beyond the tenth by which a search may overrun: for starting, and for Slurm's whole minutes.
constexpr double kSpareMinutes = 2;

/// The options of sbatch that are read here, by their letters.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kReadOptions = {
    {{"--array", "-a"},
     {"--dependency", "-d"},
     {"--time", "-t"},
     {"--clusters", "-M"},
     {"--cpus-per-task", "-c"},
     {"--mem", "--mem"},
     {"--mem-per-cpu", "--mem-per-cpu"}}};

/// Those options are respelt as --name=value, however they were typed.
std::vector<std::string> in_long_form(const std::vector<std::string>& typed) {
  std::vector<std::string> options;
  for (size_t at = 0; at < typed.size(); ++at) {
    const std::string& word = typed[at];
    std::string option = word;
    for (const auto& [name, letter] : kReadOptions) {
      if ((word == name || word == letter) && at + 1 < typed.size()) {
        option = fmt::format("{}={}", name, typed[++at]);
      } else if (word.starts_with(fmt::format("{} ", name))) {
        option = fmt::format("{}={}", name, trim(word.substr(name.size())));
      } else if (letter != name && word.starts_with(letter)) {
        option = fmt::format("{}={}", name, trim(word.substr(letter.size())));
      }
    }
    options.push_back(option);
  }
  return options;
}

/// The last that is given counts, as for sbatch.
std::optional<std::string> value_in(const std::vector<std::string>& options,
                                    const std::string& name) {
  std::optional<std::string> value;
  for (const std::string& option : options) {
    if (option.starts_with(name + "=")) value = option.substr(name.size() + 1);
  }
  return value;
}

std::string throttle_in(const std::string& array, int shards) {
  const std::string tasks = array.substr(0, array.find('%'));
  if (!tasks.empty() && tasks != fmt::format("0-{}", shards - 1))
    reject("--shards says which tasks there are: to run N at a time, give --sbatch=--array=%N");
  return array.substr(tasks.size());
}

/// What the user has asked Slurm for, where a bare number is in MB. 0 is a whole node.
std::optional<uint64_t> megabytes_asked(const std::vector<std::string>& options) {
  const std::optional<std::string> whole = value_in(options, "--mem");
  const std::optional<std::string> size = whole ? whole : value_in(options, "--mem-per-cpu");
  if (!size) return std::nullopt;
  const std::optional<uint64_t> bare = parse_number<uint64_t>(*size);
  const uint64_t cores =
      parse_number<uint64_t>(value_in(options, "--cpus-per-task").value_or("")).value_or(1);
  return (bare ? *bare : parse_bytes(*size, "--sbatch=--mem") >> 20) * (whole ? 1 : cores);
}

/// What Slurm grants and what a shard takes must agree, whichever of them the user has given.
void agree_on_memory(const ClusterRequest& request, SbatchOptions& sorted) {
  if (const std::optional<uint64_t> asked = megabytes_asked(sorted.both)) {
    if (*asked == 0) return;
    if (!request.memory) {
      sorted.search_memory = fmt::format("{}M", *asked - std::min(kSpareMegabytes, *asked / 4));
    } else if (*request.memory >> 20 > *asked) {
      reject("--memory is more than the {}M that --sbatch asks for, so Slurm would kill the shards",
             *asked);
    }
    return;
  }
  if (request.dry_run || value_in(sorted.both, "--mem-per-gpu")) return;
  const uint64_t node =
      largest_node_megabytes(value_in(sorted.both, "--clusters").value_or("")).value_or(UINT64_MAX);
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
  for (const std::string& option : in_long_form(request.sbatch)) {
    if (const std::optional<std::string> array = value_in({option}, "--array")) {
      sorted.throttle = throttle_in(*array, request.shards.value_or(1));
    } else if (value_in({option}, "--dependency") || option == "--hold" || option == "-H") {
      // These say when to begin. The merge step has a dependency of its own.
      if (request.round.value_or(0) == 0) sorted.shards_only.push_back(option);
    } else {
      sorted.both.push_back(option);
    }
  }
  if (request.time && !value_in(sorted.both, "--time"))
    sorted.shards_only.push_back(
        fmt::format("--time={:.0f}", std::ceil(*request.time * 11 / 600 + kSpareMinutes)));
  agree_on_memory(request, sorted);
  return sorted;
}

}  // namespace twistbook::cli
