// One round looks at the shard files. If all are finished it merges them; if not, it queues the unfinished
// ones and, after them, the next round. A shard that someone cancelled ends the rounds.
#include <filesystem>
#include <fstream>

#include "base/text.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/merge.h"
#include "cli/sbatch_options.h"
#include "cli/search.h"
#include "cli/slurm.h"

namespace twistbook::cli {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, const std::string& text) {
  std::ofstream file(path);
  if (!(file << text).flush()) fail(ErrorKind::storage, "cannot write {}", path.string());
}

/// The command for `subcommand`, with the options that say which search this is.
std::vector<std::string> search_words(const Context& context, const std::string& subcommand,
                                      const std::optional<std::string>& memory) {
  const Options& options = context.options();
  std::vector<std::string> words = {fs::read_symlink("/proc/self/exe"), subcommand,
                                    "--metric=" + options.metric, "--per-effect=" + options.per_effect};
  const auto add = [&](const char* name, const auto& value) {
    if (value) words.push_back(fmt::format("{}={}", name, *value));
  };
  std::optional<std::string> puzzle = options.puzzle;
  if (puzzle && fs::exists(*puzzle)) puzzle = fs::absolute(*puzzle);
  add("--puzzle", puzzle);
  add("--depth", options.depth);
  add("--keep", options.keep);
  add("--max-pieces", options.max_pieces);
  add("--moves", options.moves);
  add("--threads", options.threads);
  add("--memory", memory);
  add("--time", options.time);
  if (options.count_only) words.emplace_back("--count-only");
  return words;
}

/// Slurm sends the same signal for scancel as at a time limit, so a script has to ask which it was.
constexpr std::string_view kScriptStart = R"sh(#!/bin/sh
was_out_of_time() {
  [ "$(squeue --noheader --states=all --jobs="$1" --format=%r)" = TimeLimit ]
}
)sh";

/// Is there from when a shard starts, unless it is cancelled.
fs::path mark_of(const fs::path& dir, const std::string& shard) {
  return dir / fmt::format("shard-{}.ran", shard);
}

void write_scripts(const Context& context, const fs::path& dir, const SbatchOptions& sbatch) {
  const Options& options = context.options();
  write_file(
      dir / "shard.sh",
      fmt::format(R"({}# One shard. Run again, it goes on where it stopped.
shard={}"/shard-$SLURM_ARRAY_TASK_ID"
: >"$shard.ran"
trap 'was_out_of_time "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID" || rm -f "$shard.ran"' TERM
{} --shard="$SLURM_ARRAY_TASK_ID/{}" --db="$shard.db"
)",
                  kScriptStart, shell_command({dir}),
                  shell_command(search_words(context, "search", sbatch.search_memory)), options.shards));
  std::vector<std::string> words = search_words(context, "cluster", options.memory);
  words.insert(words.end(),
               {fmt::format("--shards={}", options.shards), fmt::format("--rounds={}", options.rounds),
                fmt::format("--round={}", options.round + 1), "--dir=" + dir.string(),
                "--db=" + fs::absolute(context.library_path()).string()});
  for (const std::string& option : options.sbatch_options) words.push_back("--sbatch=" + option);
  // Under another name first, since the shell that runs this round may still be reading the old one.
  write_file(dir / "merge.sh.new", fmt::format(R"({}# Merges the shards, or queues the unfinished ones again.
trap 'was_out_of_time "$SLURM_JOB_ID" && [ "${{SLURM_RESTART_COUNT:-0}}" -lt {} ] && scontrol requeue "$SLURM_JOB_ID"' TERM
{}
)",
                                               kScriptStart, options.rounds, shell_command(words)));
  fs::rename(dir / "merge.sh.new", dir / "merge.sh");
}

std::string submit(const SbatchOptions& sbatch, const fs::path& dir, std::vector<std::string> arguments,
                   const std::string& script) {
  arguments.insert(arguments.end(), {"--chdir=" + dir.string(), "--open-mode=append", "--requeue"});
  arguments.insert(arguments.end(), sbatch.both.begin(), sbatch.both.end());
  arguments.push_back(dir / script);
  return submit_job(arguments);
}

/// Returns the ids of the array and of the merge step. If either cannot be queued, neither is.
std::pair<std::string, std::string> submit_round(const SbatchOptions& sbatch, const fs::path& dir,
                                                 const std::string& tasks) {
  std::vector<std::string> for_shards = sbatch.shards_only;
  for_shards.insert(for_shards.end(),
                    {"--job-name=twistbook", "--array=" + tasks + sbatch.throttle, "--output=shard-%a.log"});
  const std::string array = submit(sbatch, dir, for_shards, "shard.sh");
  try {
    write_file(dir / "jobs", array + "\n");
    const std::string next = submit(
        sbatch, dir, {"--job-name=twistbook-merge", "--dependency=afterany:" + array, "--output=merge.log"},
        "merge.sh");
    write_file(dir / "jobs", fmt::format("{}\n{}\n", array, next));
    return {array, next};
  } catch (const Error& error) {
    cancel_job(array);
    fail(error.kind(), "the merge step could not be queued, so job {} is cancelled: {}", array, error.what());
  }
}

void refuse_if_cancelled(const fs::path& dir, std::vector<std::string> shards) {
  std::erase_if(shards, [&](const std::string& shard) { return fs::exists(mark_of(dir, shard)); });
  if (!shards.empty())
    fail(ErrorKind::not_found,
         "shards {} were cancelled, so nothing is queued again: the same command goes on from here",
         join(shards, ","));
}

/// Shard files must not be opened while another host writes them, so one folder has one set of jobs at a
/// time.
void refuse_if_running(const fs::path& dir) {
  std::ifstream jobs(dir / "jobs");
  for (std::string id; jobs >> id;) {
    if (is_job_active(id))
      reject("job {} is still at work in {}: wait for it, or scancel it", id, dir.string());
  }
}

}  // namespace

ExitCode cluster_command(Context& context) {
  const Options& options = context.options();
  if (!options.depth) reject("cluster needs --depth N, so that every shard ends at the same length");
  if (options.dir == "") reject("--dir needs a folder's name");
  if (options.time) parse_seconds(*options.time);
  SearchJob job = read_search_job(context);
  context.library();  // a bad --db is better refused now than after the search
  const fs::path dir = fs::absolute(options.dir.value_or(""));
  fs::create_directories(dir);
  if (options.round == 0) refuse_if_running(dir);

  std::vector<std::string> files;
  std::vector<std::string> unfinished;
  Json numbers = Json::array();
  job.shard.count = static_cast<uint64_t>(options.shards);
  for (job.shard.index = 0; job.shard.index < job.shard.count; ++job.shard.index) {
    Library shard(files.emplace_back(dir / fmt::format("shard-{}.db", job.shard.index)));
    if (is_search_done(shard, job)) continue;
    unfinished.push_back(std::to_string(job.shard.index));
    numbers.push_back(job.shard.index);
  }
  Json json = {{"complete", unfinished.empty()}, {"unfinished", numbers}};
  if (unfinished.empty() && !options.dry_run) return merge_files(context, files, json);
  if (options.round >= options.rounds) {
    fail(ErrorKind::not_found,
         "shards {} are unfinished after {} rounds: see their logs in {}, then run the same command again",
         join(unfinished, ","), options.rounds, dir.string());
  }
  if (options.round > 0) refuse_if_cancelled(dir, unfinished);
  const SbatchOptions sbatch = sort_sbatch_options(context);
  write_scripts(context, dir, sbatch);
  std::string text = fmt::format("wrote shard.sh and merge.sh in {}", dir.string());
  if (!options.dry_run) {
    const std::string tasks =
        unfinished.size() == files.size() ? fmt::format("0-{}", files.size() - 1) : join(unfinished, ",");
    for (const std::string& shard : unfinished) fs::remove(mark_of(dir, shard));
    const auto [array, next] = submit_round(sbatch, dir, tasks);
    json.update({{"array_job", array}, {"merge_job", next}});
    text = fmt::format("queued shards {} as job {}, and the merge step as job {}; logs are in {}", tasks,
                       array, next, dir.string());
  }
  context.print(json, text);
  return kDone;
}

}  // namespace twistbook::cli
