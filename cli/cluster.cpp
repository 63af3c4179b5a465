// One round looks at the shard files. If all are finished it merges them; if not, it queues the unfinished
// ones and, after them, the next round.
#include <filesystem>
#include <fstream>

#include "cli/commands.h"
#include "cli/merge.h"
#include "cli/search.h"
#include "cli/slurm.h"
#include "cli/units.h"
#include "puzzle/text.h"

namespace twistbook::cli {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, const std::string& text) {
  std::ofstream file(path);
  if (!(file << text).flush()) fail(ErrorKind::storage, "cannot write {}", path.string());
}

/// The command for `subcommand`, with the options that say which search this is.
std::vector<std::string> search_words(const Context& context, const std::string& subcommand) {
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
  add("--memory", options.memory);
  add("--time", options.time);
  if (options.count_only) words.emplace_back("--count-only");
  return words;
}

void write_scripts(const Context& context, const fs::path& dir) {
  const Options& options = context.options();
  write_file(
      dir / "shard.sh",
      fmt::format("#!/bin/sh\n# One shard. Run again, it goes on where it stopped.\n"
                  "exec {} --shard=\"$SLURM_ARRAY_TASK_ID/{}\" --db={}\"/shard-$SLURM_ARRAY_TASK_ID.db\"\n",
                  shell_command(search_words(context, "search")), options.shards, shell_command({dir})));
  std::vector<std::string> words = search_words(context, "cluster");
  words.insert(words.end(),
               {fmt::format("--shards={}", options.shards), fmt::format("--rounds={}", options.rounds),
                fmt::format("--round={}", options.round + 1), "--dir=" + dir.string(),
                "--db=" + fs::absolute(context.library_path()).string()});
  for (const std::string& option : options.sbatch_options) words.push_back("--sbatch=" + option);
  write_file(dir / "merge.sh",
             fmt::format("#!/bin/sh\n# Merges the shards, or queues the unfinished ones again.\nexec {}\n",
                         shell_command(words)));
}

std::string submit(const Options& options, const fs::path& dir, std::vector<std::string> arguments,
                   const std::string& script) {
  arguments.insert(arguments.end(), {"--chdir=" + dir.string(), "--open-mode=append"});
  if (options.threads) arguments.push_back(fmt::format("--cpus-per-task={}", *options.threads));
  arguments.insert(arguments.end(), options.sbatch_options.begin(), options.sbatch_options.end());
  arguments.push_back(dir / script);
  return submit_job(arguments);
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
  write_scripts(context, dir);
  std::string text = fmt::format("wrote shard.sh and merge.sh in {}", dir.string());
  if (!options.dry_run) {
    const std::string tasks =
        unfinished.size() == files.size() ? fmt::format("0-{}", files.size() - 1) : join(unfinished, ",");
    const std::string array = submit(
        options, dir, {"--job-name=twistbook", "--array=" + tasks, "--output=shard-%a.log"}, "shard.sh");
    write_file(dir / "jobs", array + "\n");
    const std::string next = submit(
        options, dir, {"--job-name=twistbook-merge", "--dependency=afterany:" + array, "--output=merge.log"},
        "merge.sh");
    write_file(dir / "jobs", fmt::format("{}\n{}\n", array, next));
    json.update({{"array_job", array}, {"merge_job", next}});
    text = fmt::format("queued shards {} as job {}, and the merge step as job {}; logs are in {}", tasks,
                       array, next, dir.string());
  }
  context.print(json, text);
  return kDone;
}

}  // namespace twistbook::cli
