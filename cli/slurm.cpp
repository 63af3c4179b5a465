#include "cli/slurm.h"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/error.h"
#include "base/text.h"

namespace twistbook::cli {
namespace {

constexpr int kCommandNotFound = 127;

std::string output_of(std::vector<std::string> words, const std::string& clusters = "") {
  if (!clusters.empty()) words.insert(words.begin() + 1, "--clusters=" + clusters);
  // NOLINTNEXTLINE(bugprone-command-processor): shell_command quotes every word
  FILE* pipe = popen(shell_command(words).c_str(), "r");
  if (pipe == nullptr) fail(ErrorKind::storage, "cannot run {}", words.front());
  std::string output;
  std::array<char, 4096> block{};
  while (const size_t count = std::fread(block.data(), 1, block.size(), pipe))
    output.append(block.data(), count);
  const int status = pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCommandNotFound) {
    fail(ErrorKind::storage,
         "{} is not on the PATH: run this where Slurm is, or use --shard with GNU parallel",
         words.front());
  }
  if (status != 0)
    fail(ErrorKind::storage, "{} failed, for the reason that it gave above", words.front());
  return output;
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    std::string& text = quoted.emplace_back("'");
    for (const char c : word) text += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    text += '\'';
  }
  return join(quoted, " ");
}

SlurmJob SlurmJob::parse(const std::string& text) {
  const std::vector<std::string> fields = split(text.substr(0, text.find('\n')), ";");
  if (fields.empty()) fail(ErrorKind::storage, "sbatch gave no job id");
  return {fields[0], fields.size() > 1 ? fields[1] : ""};
}

SlurmJob submit_job(const std::vector<std::string>& arguments) {
  std::vector<std::string> words = {"sbatch", "--parsable"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return SlurmJob::parse(output_of(words));
}

void cancel_job(const SlurmJob& job) { output_of({"scancel", job.id}, job.cluster); }

std::optional<uint64_t> largest_node_megabytes(const std::string& clusters) {
  std::optional<uint64_t> largest;
  try {
    for (const std::string& size :
         split(output_of({"sinfo", "--noheader", "--Node", "--format=%m"}, clusters), " +\n"))
      largest = std::max(largest, parse_number<uint64_t>(size));
  } catch (const Error&) {
    return std::nullopt;
  }
  return largest;
}

bool is_job_active(const SlurmJob& job) {
  // Asking for the job by id is an error once Slurm has forgotten it, so list the user's own
  // instead.
  const std::vector<std::string> active = split(
      output_of({"squeue", "--noheader", "--me", "--all", "--format=%F"}, job.cluster), " \n");
  return std::ranges::find(active, job.id) != active.end();
}

}  // namespace twistbook::cli
