#include "cli/search.h"

#include <filesystem>

#include "base/text.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/method_choice.h"
#include "cli/summaries.h"
#include "macrodb/estimate.h"
#include "solver/grow/grow.h"

namespace twistbook::cli {
namespace {

constexpr uint64_t kMostPerEffect = 100000;
constexpr uint64_t kMostShards = 1000000;
constexpr double kTrialSeconds = 2;

unsigned read_per_effect(const std::string& text) {
  if (text == "all") return Request::kAll;
  const uint64_t count = parse_number<uint64_t>(text).value_or(0);
  if (count < 1 || count > kMostPerEffect)
    reject("--per-effect must be all, or from 1 to {}, not '{}'", kMostPerEffect, text);
  return static_cast<unsigned>(count);
}

Shard read_shard(std::string_view text) {
  const size_t slash = std::min(text.find('/'), text.size());
  const Shard shard{parse_number<uint64_t>(text.substr(0, slash)).value_or(kMostShards),
                    parse_number<uint64_t>(text.substr(std::min(slash + 1, text.size()))).value_or(0)};
  if (shard.index >= shard.count || shard.count > kMostShards)
    reject("--shard must be I/N with I from 0 to N - 1, not '{}'", text);
  return shard;
}

double free_disk(const std::string& path) {
  std::filesystem::path folder = std::filesystem::path(path).parent_path();
  while (!std::filesystem::exists(folder)) folder = folder.parent_path();
  return static_cast<double>(std::filesystem::space(folder).available);
}

std::string disk_warning(const Estimate& estimate, double free) {
  return fmt::format("this search would fill the disk: it needs about {}, and {} is free",
                     format_bytes(estimate.disk), format_bytes(free));
}

ExitCode print_estimate(Context& context, const Estimate& estimate) {
  const double free = free_disk(context.library().path());
  std::string text = fmt::format(
      "time    about {}\nmemory  about {}\nrows    about {}\ndisk    about {}, of {} free\n"
      "(scaled up from a trial to length {})",
      format_seconds(estimate.seconds), format_bytes(estimate.memory), format_count(estimate.rows),
      format_bytes(estimate.disk), format_bytes(free), estimate.measured_to);
  if (estimate.disk > free) text += "\n" + disk_warning(estimate, free);
  const auto whole = [](double value) { return static_cast<uint64_t>(std::min(value, 9e18)); };
  const Json figures = {{"seconds", estimate.seconds},        {"memory_bytes", whole(estimate.memory)},
                        {"rows", whole(estimate.rows)},       {"disk_bytes", whole(estimate.disk)},
                        {"free_disk_bytes", whole(free)},     {"fits", estimate.disk <= free},
                        {"measured_to", estimate.measured_to}};
  context.print({{"complete", false}, {"levels", Json::array()}, {"estimate", figures}}, text);
  return context.stop().interrupted() ? kInterrupted : kDone;
}

void check_disk(Context& context, const SearchJob& job) {
  if (context.options().force || !context.options().depth) return;
  const double free = free_disk(context.library().path());
  const std::optional<Estimate> estimate = would_fill_disk(context.library(), job, free, context.stop());
  if (!estimate) return;
  if (context.options().time)
    return context.progress().note(disk_warning(*estimate, free) + ", unless --time stops it first");
  fail(ErrorKind::storage, "{}. Lower --depth or --per-effect, or give --force to start anyway",
       disk_warning(*estimate, free));
}

ExitCode finish(Context& context, Json json, std::string text, Clock::time_point start) {
  const bool complete = json["complete"].get<bool>();
  if (!context.options().count_only)
    describe_gains(context.puzzle(), context.processes().gains(), json, text);
  text +=
      fmt::format("\n{} after {}{}", complete ? "Complete" : "Stopped", format_seconds(seconds_since(start)),
                  complete ? "" : ": the same command goes on from here");
  context.print(json, text);
  return !complete && context.stop().interrupted() ? kInterrupted : kDone;
}

/// It takes indexing the new rows, which must not run far past --time.
std::vector<StageCoverage> coverage_in_time(Context& context, const Method& method, const Stop& stop) {
  constexpr double kSecondsOver = 0.3;
  try {
    return coverage_of(context, method, stop.sooner_by(-kSecondsOver));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    context.progress().note("there was no time to count each stage's cases: `stats --method` does that");
    return {};
  }
}

ExitCode search_for_method(Context& context, const SearchJob& job, const Stop& stop) {
  const auto start = Clock::now();
  if (context.metric() != Metric::htm)
    reject("--method searches in htm, so it cannot go with --metric {}", context.options().metric);
  if (context.options().dry_run)
    reject("--dry-run needs a --depth and a filter to estimate from, not --method");
  const Method method = choose_method(context).method;
  const GrowthReport report = grow_method(context.processes(), method, job, context.progress(), stop);
  Json json = {{"complete", report.complete}, {"levels", Json::array()}};
  const int deepest = report.complete ? context.options().depth.value_or(report.deepest) : report.deepest;
  for (int length = 0; length <= deepest; ++length) json["levels"].push_back({{"length", length}});
  std::string text;
  if (!context.stop().interrupted()) describe_coverage(coverage_in_time(context, method, stop), json, text);
  return finish(context, json, text, start);
}

}  // namespace

SearchJob read_search_job(const Context& context) {
  const Options& options = context.options();
  const MoveSet moves = context.moves();
  SearchJob job{{Filter::none(moves), options.depth.value_or(kMaxDepth), read_per_effect(options.per_effect),
                 options.count_only, context.memory()}};
  if (options.keep)
    job.request.filter = Filter::keep(moves, context.puzzle().layout().parse_pieces(*options.keep));
  if (options.max_pieces)
    job.request.filter = Filter::max_pieces(moves, static_cast<size_t>(*options.max_pieces));
  if (options.shard) job.shard = read_shard(*options.shard);
  if (const char* interval = std::getenv("TWISTBOOK_CHECKPOINT"); interval != nullptr && *interval != '\0') {
    job.checkpoint_seconds = std::clamp(parse_seconds(interval, "TWISTBOOK_CHECKPOINT"), 0.001, 86400.0);
  }
  plan_memory(job.request.memory, !options.count_only);
  return job;
}

ExitCode search_command(Context& context) {
  const Options& options = context.options();
  const auto start = Clock::now();
  const Stop stop = options.time ? context.stop().within(parse_seconds(*options.time)) : context.stop();
  const SearchJob job = read_search_job(context);
  if (options.method) return search_for_method(context, job, stop);
  if (!options.depth && (!options.time || options.dry_run))
    reject("search needs --depth N, or --time to deepen until then");
  if (options.dry_run)
    return print_estimate(context, estimate_search(context.library(), job, kTrialSeconds, context.stop()));
  check_disk(context, job);

  const SearchReport report = run_search(context.processes(), job, context.progress(), stop);
  Json json = {{"complete", report.complete},
               {"levels", Json::array()},
               {"probes", static_cast<uint64_t>(report.probes)}};
  const bool has_effects = !report.levels.empty() && report.levels.front().effects;
  std::string text =
      fmt::format("length {:>20}{}", "strings", has_effects ? fmt::format(" {:>16}", "effects") : "");
  for (const LevelCounts& level : report.levels) {
    json["levels"].push_back({{"length", level.length}, {"strings", level.strings}});
    text += fmt::format("\n{:6} {:>20}", level.length, format_count(level.strings));
    if (!level.effects) continue;
    json["levels"].back()["effects"] = *level.effects;
    text += fmt::format(" {:>16}", format_count(*level.effects));
  }
  return finish(context, json, text, start);
}

}  // namespace twistbook::cli
