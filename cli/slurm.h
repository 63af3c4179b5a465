// Runs Slurm's own commands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace twistbook::cli {

/// A shell command that runs exactly these words.
std::string shell_command(const std::vector<std::string>& words);

/// Runs sbatch with these arguments, and returns the job's id.
std::string submit_job(const std::vector<std::string>& arguments);

void cancel_job(const std::string& id);

/// The memory of the largest node, in MB. It is 1 where Slurm does not count memory, and nothing if
/// it will not say.
std::optional<uint64_t> largest_node_megabytes();

/// Whether the job is still waiting or running.
bool is_job_active(const std::string& id);

}  // namespace twistbook::cli
