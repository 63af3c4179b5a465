// Runs Slurm's own commands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace twistbook::cli {

/// A shell command that runs exactly these words.
std::string shell_command(const std::vector<std::string>& words);

struct SlurmJob {
  std::string id;
  std::string cluster;  ///< empty for the one that this machine belongs to

  /// As sbatch gives it: the id, then perhaps a semicolon and the cluster's name.
  static SlurmJob parse(const std::string& text);
  std::string text() const { return cluster.empty() ? id : id + ";" + cluster; }
};

/// Runs sbatch with these arguments.
SlurmJob submit_job(const std::vector<std::string>& arguments);

void cancel_job(const SlurmJob& job);

/// The memory of the largest node, in MB. It is 1 where Slurm does not count memory, and nothing if
/// it will not say.
std::optional<uint64_t> largest_node_megabytes(const std::string& clusters);

/// Whether the job is still waiting or running.
bool is_job_active(const SlurmJob& job);

}  // namespace twistbook::cli
