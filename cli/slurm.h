#pragma once

#include <string>
#include <vector>

namespace twistbook::cli {

/// A shell command that runs exactly these words.
std::string shell_command(const std::vector<std::string>& words);

/// Runs sbatch with these arguments, and returns the job's id.
std::string submit_job(const std::vector<std::string>& arguments);

/// Whether the job is still waiting or running.
bool is_job_active(const std::string& id);

}  // namespace twistbook::cli
