#include "service/jobs/search.h"

#include "base/disk.h"
#include "base/text.h"
#include "base/units.h"
#include "macrodb/ledger.h"
#include "macrodb/runs.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "service/parts/cases.h"
#include "service/parts/counts.h"
#include "service/parts/methods.h"
#include "service/parts/searches.h"
#include "service/record.h"
#include "solver/grow/forecast.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/method/case_counter.h"

namespace twistbook::service {
namespace {

constexpr uint64_t kMostPerEffect = 100000;

/// Long enough to reach lengths whose rate of growth is steady.
constexpr double kTrialSeconds = 2;
/// Counting a method's cases takes indexing the new rows, which must not run far past the time
/// given.
constexpr double kSecondsOverToCount = 0.3;
/// Of the time given, for indexing what was found.
constexpr double kShareOverToIndex = 0.05;

unsigned read_per_effect(const std::string& text) {
  if (text == "all") return Request::kAll;
  const uint64_t count = parse_number<uint64_t>(text).value_or(0);
  if (count < 1 || count > kMostPerEffect)
    reject("‹per_effect› must be all, or from 1 to {}, not '{}'", kMostPerEffect, text);
  return static_cast<unsigned>(count);
}

std::string disk_warning(const SearchRequest& request, const Call& call, const Estimate& estimate) {
  return fmt::format("this search would fill the disk{}: it needs about {}, and may take {}",
                     request.disk ? " or pass ‹disk›" : "", format_bytes(estimate.disk),
                     format_bytes(static_cast<double>(call.library().room(true))));
}

SearchResult::Estimate estimate_only(const SearchRequest& request, Call& call,
                                     const SearchJob& job) {
  const Estimate estimate = estimate_search(call.library(), job, kTrialSeconds, call.stop());
  const bool fits = estimate.disk <= static_cast<double>(call.library().room(true));
  return {estimate.seconds,
          estimate.memory,
          estimate.rows,
          estimate.disk,
          static_cast<double>(free_disk(call.library().path())),
          estimate.measured_to,
          fits ? "" : worded(disk_warning(request, call, estimate), call.door().wording)};
}

void check_disk(const SearchRequest& request, Call& call, const SearchJob& job) {
  if (request.force || request.count_only) return;
  const auto room = static_cast<double>(call.library().room(true));
  if (!request.depth) {
    if (call.library().path().empty()) return;
    return call.note(fmt::format("this search may add {} to the library, and will stop there",
                                 format_bytes(room)));
  }
  const std::optional<Estimate> estimate = would_fill_disk(call.library(), job, room, call.stop());
  if (!estimate) return;
  const std::string warning = disk_warning(request, call, *estimate);
  if (request.time || request.disk) return call.note(warning + ", so it may stop early");
  fail(ErrorKind::storage, "{}. Lower ‹depth› or ‹per_effect›, or give ‹force› to start anyway",
       warning);
}

SearchResult::Gains describe_gains(const Puzzle& puzzle, const Gains& gains) {
  SearchResult::Gains described{gains.added(), gains.added_by_length, gains.shortened, {}};
  for (const Gains::Shortened& example : gains.examples)
    described.examples.push_back({format_cycles(puzzle.layout(), puzzle.effect_of(example.word)),
                                  format_moves(puzzle, example.word), example.was, example.now});
  return described;
}

std::vector<Coverage> coverage_in_time(Call& call, const Method& method, const Stop& stop) {
  std::vector<Coverage> stages;
  const Stop late = stop.sooner_by(-kSecondsOverToCount);
  if (!finishes_within(stop, [&] { stages = coverage_of(call, method, late); }))
    call.note("there was no time to count each stage's cases: «stats ‹method›» does that");
  return stages;
}

/// Says so if every effect that passes has its shortest string already.
void warn_if_full(Call& call, const Request& request) {
  const Filter& filter = request.filter;
  if (filter.most_pieces() || filter.follows_centres()) return;
  Ledger ledger(call.library(), call.puzzle().usual());
  const SearchKey wanted = SearchKey::of(request);
  for (const SearchRecord& search : ledger.searches()) {
    const SearchKey& key = search.key;
    if (!key.proves() ||
        std::tie(key.filter, key.moves, key.metric) !=
            std::tie(wanted.filter, wanted.moves, wanted.metric) ||
        search.finished_to >= request.depth)
      continue;
    double effects = 0;
    for (const LevelRecord& level : ledger.levels(search.id))
      effects += level.finished ? static_cast<double>(level.effects) : 0;
    if (effects < CaseCounter(filter.moves())
                      .preserving(filter.goal().value_or(Goal(call.puzzle().layout()))))
      continue;
    return call.note(
        fmt::format("warning: all {} of these effects have a shortest string, so searching on "
                    "cannot shorten any solve: «grow ‹time› 8h» finds what can",
                    format_count(effects)));
  }
}

SearchResult search_for_method(const SearchRequest& request, Call& call, const SearchJob& job,
                               const Stop& stop) {
  if (call.metric() != Metric::htm)
    reject("‹method› searches in htm, so it cannot go with ‹metric› {}",
           metric_name(call.metric()));
  if (request.dry_run)
    reject("‹dry_run› needs a ‹depth› and a filter to estimate from, not ‹method›");
  const Method& method = choose_method(call, request.method).method();
  GrowthReport report{false};
  finishes_within(stop, [&] { report = grow_method(call.processes(), method, job, call, stop); });
  if (report.complete && call.processes().gains().added() == 0 && !request.depth &&
      method.uses_library())
    call.note(
        fmt::format("this search has nothing left to find, so it cannot shorten any solve: «grow "
                    "‹method› {} ‹time› 8h» finds what can",
                    request.method.value_or("")));
  SearchResult result;
  result.complete = report.complete;
  const int deepest = report.complete ? request.depth.value_or(report.deepest) : report.deepest;
  for (int length = 0; length <= deepest; ++length) result.levels.push_back({length, {}, {}});
  if (!call.stop().interrupted()) result.stages = coverage_in_time(call, method, stop);
  return result;
}

SearchResult search_by_filter(const SearchRequest& request, Call& call, const SearchJob& job,
                              const Stop& stop) {
  if (!request.depth && (!request.time || request.dry_run))
    reject("search needs ‹depth› N, or ‹time› to deepen until then");
  SearchResult result;
  if (request.dry_run) {
    result.estimate = estimate_only(request, call, job);
    return result;
  }
  check_disk(request, call, job);
  if (!request.count_only) finishes_within(stop, [&] { warn_if_full(call, job.request); });
  SearchReport report;
  finishes_within(stop, [&] { report = run_search(call.processes(), job, call, stop); });
  result.complete = report.complete;
  result.probes = static_cast<uint64_t>(report.probes);
  for (const LevelCounts& level : report.levels)
    result.levels.push_back({level.length, level.strings, level.effects});
  const Filter& filter = job.request.filter;
  if (report.complete && filter.passes_everything())
    finishes_within(stop, [&] {
      sum_up_count(call, filter.moves(), read_goal(call, {}), report.farthest, stop, result);
    });
  return result;
}

}  // namespace

void declare_search(Form& form, SearchFields& fields) {
  form.number("depth", fields.depth, 0, kMaxDepth - 1, "The longest strings to search");
  form.add("keep", &fields.keep, "PIECES", "Only strings that bring these pieces home")
      .excludes({"max_pieces"});
  form.number("max_pieces", fields.max_pieces, 0, kMaxStickers,
              "Only strings that change at most this many pieces");
  form.add("moves", &fields.moves, "R,U,F2", "Only these moves");
  form.add("per_effect", &fields.per_effect, "N|all",
           "Strings to keep for each effect (default 8)");
  form.flag("alike", fields.alike, "Kept pieces that look alike may trade places").needs("keep");
  form.flag("count_only", fields.count_only, "Store no strings");
  declare_memory(form, fields);
  declare_disk(form, fields);
  form.add("time", &fields.time, "8h", "Stop cleanly after this long");
}

SearchJob read_search_job(const SearchFields& fields, const Call& call) {
  const MoveSet moves = call.read_move_set(fields.moves);
  SearchJob job{{Filter::none(moves), fields.depth.value_or(kMaxDepth),
                 read_per_effect(fields.per_effect.value_or("8")), fields.count_only,
                 call.memory()}};
  if (fields.keep)
    job.request.filter =
        Filter::keep(moves, call.read_pieces(fields.keep), read_alike(call, fields.alike));
  if (fields.max_pieces)
    job.request.filter = Filter::max_pieces(moves, static_cast<size_t>(*fields.max_pieces));
  if (const char* interval = std::getenv("TWISTBOOK_CHECKPOINT");
      interval != nullptr && *interval != '\0') {
    job.checkpoint_seconds =
        std::clamp(parse_seconds(interval, "TWISTBOOK_CHECKPOINT"), 0.001, 86400.0);
  }
  plan_memory(job.request.memory, !fields.count_only);
  return job;
}

void declare(Form& form, SearchRequest& request) {
  declare_search(form, request);
  form.add("shard", &request.shard, "I/N", "Do share I (from 0) of N").local();
  form.flag("dry_run", request.dry_run, "Only estimate time, memory, rows and disk");
  form.add("method", &request.method, "NAME|FILE", "Whatever this method's stages lack")
      .excludes({"keep", "max_pieces", "moves", "count_only", "shard"});
  form.add("ignore", &request.ignore, "PIECES", "In a count, these do not tell states apart")
      .needs("count_only")
      .excludes({"keep", "max_pieces", "shard", "dry_run"});
}

SearchResult run(const SearchRequest& request, Call& call) {
  const auto start = Clock::now();
  const Stop stop = call.stop_within(request.time);
  const Budget budget(stop);
  if (request.time) call.stops_in(stop.seconds_left());
  SearchJob job = read_search_job(request, call);
  job.shard = read_shard(request.shard);
  limit_disk(call, request, job.shard);
  const Run history(call.library(), "search");
  SearchResult result = request.method   ? search_for_method(request, call, job, stop)
                        : request.ignore ? count_ignoring(request, call, stop)
                                         : search_by_filter(request, call, job, stop);
  if (!request.count_only && !request.dry_run)
    result.gains = describe_gains(call.puzzle(), call.processes().gains());
  if (result.gains && result.gains->added > 0)
    index_new_rows(call, call.processes(),
                   stop.sooner_by(-std::max(kSecondsOverToCount,
                                            kShareOverToIndex * request.time.value_or(0))));
  result.seconds = seconds_since(start);
  return result;
}

void write(const SearchResult::Level& level, Record& record) {
  record.add("length", level.length)
      .add_some("strings", level.strings)
      .add_some("effects", level.effects);
}

void write(const SearchResult::Estimate& estimate, Record& record) {
  const auto whole = [](double value) { return static_cast<uint64_t>(std::min(value, 9e18)); };
  record.add("seconds", estimate.seconds)
      .add("memory_bytes", whole(estimate.memory_bytes))
      .add("rows", whole(estimate.rows))
      .add("disk_bytes", whole(estimate.disk_bytes))
      .add("free_disk_bytes", whole(estimate.free_disk_bytes))
      .add("fits", estimate.warning.empty())
      .add("measured_to", estimate.measured_to);
}

void write(const SearchResult::Shortened& example, Record& record) {
  record.add("cycles", example.cycles)
      .add("moves", example.moves)
      .add("was", example.was)
      .add("now", example.now);
}

void write(const SearchResult::Gains& gains, Record& record) {
  record.add("cases", gains.shortened).add("examples", gains.examples);
}

void write(const SearchResult& result, Record& record) {
  record.add("complete", result.complete)
      .add("levels", result.levels)
      .as_table()
      .add_some("probes", result.probes)
      .add_some("estimate", result.estimate)
      .add_some("stages", result.stages);
  const SearchResult::Whole whole = result.whole.value_or(SearchResult::Whole());
  const bool is_whole = result.whole.has_value();
  record.add_if(is_whole, "total", whole.total)
      .add_if(is_whole, "mean", whole.mean)
      .add_if(is_whole, "longest", whole.longest)
      .add_if(is_whole, "farthest", whole.farthest);
  const bool stores = result.gains.has_value();
  const SearchResult::Gains gains = result.gains.value_or(SearchResult::Gains());
  record.add_if(stores, "added", gains.added)
      .add_pairs("added_by_length", gains.added_by_length, "length", "processes", stores)
      .add_if(stores, "shortened", gains);
}

}  // namespace twistbook::service
