// One round looks at the shard files. If all are finished it merges them; if not, it queues the
// unfinished ones and, after them, the next round. A shard that someone cancelled ends the rounds.
#include <filesystem>
#include <fstream>

#include <ranges>
#include "base/file_writing.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/sbatch_options.h"
#include "cli/slurm.h"
#include "cli/text/text.h"
#include "service/parts/methods.h"
#include "solver/grow/stored_search.h"

namespace twistbook::cli {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, const std::string& text) {
  replace_file(path, [&](std::ostream& out) { out << text; });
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

/// Holds the seconds that a shard has grown for, once it has had them all or can use no more.
fs::path end_mark_of(const fs::path& dir, uint64_t shard) {
  return dir / fmt::format("shard-{}.grown", shard);
}

/// `search` and `cluster` are commands: for one shard, and for the next round. `when_done` follows
/// the first.
void write_scripts(const fs::path& dir, const std::string& search, const std::string& when_done,
                   const std::string& cluster, int shards, int rounds) {
  write_file(dir / "shard.sh",
             fmt::format(R"({}# One shard. Run again, it goes on where it stopped.
shard={}"/shard-$SLURM_ARRAY_TASK_ID"
: >"$shard.ran"
trap 'was_out_of_time "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID" || rm -f "$shard.ran"' TERM
{} --shard="$SLURM_ARRAY_TASK_ID/{}" --db="$shard.db"{}
)",
                         kScriptStart, shell_command({dir}), search, shards, when_done));
  write_file(dir / "merge.sh",
             fmt::format(R"({}# Merges the shards, or queues the unfinished ones again.
trap 'was_out_of_time "$SLURM_JOB_ID" &&
  [ "${{SLURM_RESTART_COUNT:-0}}" -lt {} ] && scontrol requeue "$SLURM_JOB_ID"' TERM
{}
)",
                         kScriptStart, rounds, cluster));
}

SlurmJob submit(const SbatchOptions& sbatch, const fs::path& dir,
                std::vector<std::string> arguments, const std::string& script,
                const std::string& cluster = "") {
  arguments.insert(arguments.end(), {"--chdir=" + dir.string(), "--open-mode=append", "--requeue"});
  arguments.insert(arguments.end(), sbatch.both.begin(), sbatch.both.end());
  if (!cluster.empty()) arguments.push_back("--clusters=" + cluster);
  arguments.push_back(dir / script);
  return submit_job(arguments);
}

/// Returns the ids of the array and of the merge step. If either cannot be queued, neither is.
std::pair<std::string, std::string> submit_round(const SbatchOptions& sbatch, const fs::path& dir,
                                                 const std::string& tasks) {
  std::vector<std::string> for_shards = sbatch.shards_only;
  for_shards.insert(for_shards.end(), {"--job-name=twistbook", "--array=" + tasks + sbatch.throttle,
                                       "--output=shard-%a.log"});
  const SlurmJob array = submit(sbatch, dir, for_shards, "shard.sh");
  try {
    write_file(dir / "jobs", array.text() + "\n");
    // A job can wait only for one of its own cluster.
    const SlurmJob next = submit(
        sbatch, dir,
        {"--job-name=twistbook-merge", "--dependency=afterany:" + array.id, "--output=merge.log"},
        "merge.sh", array.cluster);
    write_file(dir / "jobs", fmt::format("{}\n{}\n", array.text(), next.text()));
    return {array.id, next.id};
  } catch (const Error& error) {
    cancel_job(array);
    fail(error.kind(), "the merge step could not be queued, so job {} is cancelled: {}", array.id,
         error.what());
  }
}

void refuse_if_cancelled(const fs::path& dir, std::vector<std::string> shards) {
  std::erase_if(shards, [&](const std::string& shard) { return fs::exists(mark_of(dir, shard)); });
  if (!shards.empty())
    fail(ErrorKind::not_found,
         "shards {} were cancelled, so nothing is queued again: the same command goes on from here",
         join(shards, ","));
}

/// Shard files must not be opened while another host writes them, so one folder has one set of jobs
/// at a time.
void refuse_if_running(const fs::path& dir) {
  std::ifstream jobs(dir / "jobs");
  for (std::string line; jobs >> line;) {
    if (const SlurmJob job = SlurmJob::parse(line); is_job_active(job))
      reject("job {} is still at work in {}: wait for it, or scancel it", job.id, dir.string());
  }
}

class ClusterCommand : public Command {
 public:
  explicit ClusterCommand(std::string started_as)
      : Command("cluster", "Run a search or grow as a Slurm job array, and merge it into --db"),
        started_as_(std::move(started_as)) {
    service::declare_common(form(), request_);
    service::declare_search(form(), request_);
    form()
        .add("method", &request_.method, "NAME|FILE",
             "In place of a search, grow for this method until --time")
        .needs("time")
        .excludes({"depth", "keep", "max_pieces", "moves", "per_effect", "count_only"});
    search_fields_ = form().fields().size();
    form().number("shards", request_.shards, 1, 4096, "How many tasks share the search").required();
    form()
        .add("dir", &request_.dir, "FOLDER",
             "For scripts, logs and shard files; every node must see it")
        .required();
    form().add("sbatch", &request_.sbatch, "OPTION", "Passed on, as in --sbatch=--partition=long");
    form().number("rounds", request_.rounds, 1, 100000,
                  "How often a shard may be queued (default 20)");
    form().number("round", request_.round, 0, 100000, "Set by the merge step").hidden();
    form().flag("dry_run", request_.dry_run, "Write the scripts, and submit nothing");
  }

  ExitCode run(Console& console) override {
    if (!request_.depth && !grows())
      reject("cluster needs --depth N, so that every shard ends at the same length");
    if (request_.dir == "") reject("--dir needs a folder's name");
    service::Call call(console.workspace(), console.door(), request_);
    SearchJob job = service::read_search_job(request_, call);
    if (grows()) service::choose_methods(call, request_.method);
    call.library();  // a bad --db is better refused now than after the search
    fs::create_directories(dir());
    if (round() == 0) refuse_if_running(dir());

    service::MergeRequest merge;
    merge.force = request_.force;
    std::vector<std::string> unfinished;
    Json numbers = Json::array();
    job.shard.count = static_cast<uint64_t>(shards());
    for (job.shard.index = 0; job.shard.index < job.shard.count; ++job.shard.index) {
      Library shard(merge.files.emplace_back(dir() / fmt::format("shard-{}.db", job.shard.index)));
      if (grows() ? has_grown(job.shard.index) : is_search_done(shard, job)) continue;
      unfinished.push_back(std::to_string(job.shard.index));
      numbers.push_back(job.shard.index);
    }
    Json json = {{"complete", unfinished.empty()}, {"unfinished", numbers}};
    if (!unfinished.empty() || request_.dry_run) return queue_round(console, unfinished, json);
    const service::MergeResult merged = service::run(merge, call);
    json.update(service::Record::of(merged));
    console.print(json, text_of(merged));
    return kDone;
  }

 private:
  fs::path dir() const { return fs::absolute(request_.dir.value_or("")); }
  bool grows() const { return !request_.method.empty(); }
  bool has_grown(uint64_t shard) const {
    double seconds = 0;
    return std::ifstream(end_mark_of(dir(), shard)) >> seconds && seconds >= request_.time;
  }
  int shards() const { return request_.shards.value_or(1); }
  int rounds() const { return request_.rounds.value_or(20); }
  int round() const { return request_.round.value_or(0); }

  /// This program's `subcommand`, with the options that say which search this is.
  std::vector<std::string> search_words(const std::string& subcommand,
                                        const ConsoleOptions& options) {
    std::vector<std::string> words = {platform::program_path(started_as_), subcommand};
    for (const service::Field& field : form().fields() | std::views::take(search_fields_)) {
      for (const std::string& text : field.typed) {
        const bool is_file = (field.name == "puzzle" || field.name == "method") && fs::exists(text);
        const std::string value = is_file ? fs::absolute(text).string() : text;
        words.push_back(service::as_flag(field.name) + (field.is_flag() ? "" : "=" + value));
      }
    }
    if (options.threads) words.push_back(fmt::format("--threads={}", *options.threads));
    return words;
  }

  ExitCode queue_round(Console& console, const std::vector<std::string>& unfinished, Json& json) {
    if (round() >= rounds()) {
      fail(ErrorKind::not_found,
           "shards {} are unfinished after {} rounds: see their logs in {}, then run the same "
           "command again",
           join(unfinished, ","), rounds(), dir().string());
    }
    if (round() > 0) refuse_if_cancelled(dir(), unfinished);
    const SbatchOptions sbatch = sort_sbatch_options(request_, console.options().threads);
    std::vector<std::string> search = search_words(grows() ? "grow" : "search", console.options());
    if (grows()) search.emplace_back("--in-all");
    if (sbatch.search_memory) search.push_back("--memory=" + *sbatch.search_memory);
    std::vector<std::string> cluster = search_words("cluster", console.options());
    cluster.insert(cluster.end(),
                   {fmt::format("--shards={}", shards()), fmt::format("--rounds={}", rounds()),
                    fmt::format("--round={}", round() + 1), "--dir=" + dir().string(),
                    "--db=" + fs::absolute(console.workspace().library_path()).string()});
    for (const std::string& option : request_.sbatch) cluster.push_back("--sbatch=" + option);
    const std::string when_done =
        grows() ? fmt::format(R"( && echo {} >"$shard.grown")", request_.time.value_or(0)) : "";
    write_scripts(dir(), shell_command(search), when_done, shell_command(cluster), shards(),
                  rounds());
    if (request_.dry_run) {
      console.print(json, fmt::format("wrote shard.sh and merge.sh in {}", dir().string()));
      return kDone;
    }

    const bool is_all = std::ssize(unfinished) == shards();
    const std::string tasks = is_all ? fmt::format("0-{}", shards() - 1) : join(unfinished, ",");
    for (const std::string& shard : unfinished) fs::remove(mark_of(dir(), shard));
    const auto [array, next] = submit_round(sbatch, dir(), tasks);
    json.update({{"array_job", array}, {"merge_job", next}});
    console.print(
        json,
        fmt::format("queued shards {} as job {}, and the merge step as job {}; logs are in {}",
                    tasks, array, next, dir().string()));
    return kDone;
  }

  ClusterRequest request_;
  std::string started_as_;
  size_t search_fields_ = 0;  ///< how many of the form's first fields are the search's own
};

}  // namespace

std::unique_ptr<Command> cluster_command(const std::string& started_as) {
  return std::make_unique<ClusterCommand>(started_as);
}

}  // namespace twistbook::cli
