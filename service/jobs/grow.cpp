#include "service/jobs/grow.h"

#include "base/units.h"
#include "macrodb/runs.h"
#include "notation/move_text.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "service/parts/methods.h"
#include "service/parts/practising.h"
#include "service/parts/searches.h"
#include "service/record.h"
#include "solver/grow/night.h"

namespace twistbook::service {
namespace {

constexpr size_t kProspectsShown = 5;

GrowResult::Method describe_measure(const Puzzle& puzzle, const Method& method,
                                    const NightMeasure& measure) {
  GrowResult::Method described{method.name,
                               measure.states,
                               measure.width,
                               measure.before,
                               measure.after,
                               coverage_of(measure.stages),
                               {}};
  for (const NightFind& find : measure.finds)
    described.finds.push_back({find.stage, format_moves(puzzle, find.step.moves),
                               find.step.process.value_or(""), find.saved});
  return described;
}

std::string describe_next(const NightReport& report, const std::vector<NightMethod>& methods) {
  if (report.has_gaps) return "the cases of the stages that have no string yet";
  if (!report.next.empty()) {
    const Prospect& best = report.next.front();
    return fmt::format("{}: about {:.2f} moves a solve, in {}", best.title, best.saving,
                       format_seconds(best.seconds));
  }
  if (report.end != NightReport::End::exhausted)
    return "spans, which there was no time to choose among";
  const NightMethod& first = methods.front();
  if (!first.method->uses_library())
    return "nothing: the method searches as it solves, and uses no library";
  if (!first.settings.spans)
    return "nothing: more searching cannot help stages that are kept apart, unless you give "
           "‹spans›";
  return "nothing: more searching cannot help, since no search is expected to shorten these solves";
}

/// Means that count different things must not share a line of the plot.
std::string title_of(const Method& method, const Solver::Settings& settings,
                     const CostFields& cost) {
  std::string title = method.name;
  if (cost.moves) title += " with " + method.moves.text();
  if (settings.hands != nullptr) return title + " by " + settings.hands->weights().name + " hands";
  return settings.metric == Metric::htm ? title : title + " in " + metric_name(settings.metric);
}

}  // namespace

void declare(Form& form, GrowRequest& request) {
  form.add("method", &request.method, "NAME|FILE",
           "Default: the puzzle's own; repeat it, or use commas, for several");
  form.add("time", &request.time, "8h",
           "Stop after this long; the same command goes on from there");
  declare_tables(form, request);
  declare_cost(form, request);
  declare_disk(form, request);
  declare_spans(form, request);
  form.add("shard", &request.shard, "I/N", "Do share I (from 0) of N").local();
  form.flag("in_all", request.in_all, "Set by cluster, for a shard that may be run again")
      .local()
      .hidden();
  form.flag("dry_run", request.dry_run, "Only say what it would search for");
  form.flag("track", request.track,
            "Measure the mean between searches, in up to a fifth of the time")
      .excludes({"dry_run"});
}

GrowResult run(const GrowRequest& request, Call& call) {
  const auto start = Clock::now();
  if (!request.time && !request.dry_run) reject("grow needs ‹time›, as in ‹time› 10m");
  const Shard shard = read_shard(request.shard);
  plan_memory(call.memory(), true);
  if (read_style(request.style) == Style::human) return practise(request, call);
  std::optional<Budget> setting_up(std::in_place, call.stop_within(request.time));
  std::vector<NightMethod> methods;
  const std::unique_ptr<Models> models = read_ranking(call, request.rank, request.hands, false);
  for (const ChosenMethod& chosen : choose_methods(call, request.method, &request)) {
    const Method& method = chosen.method();
    const Solver::Settings settings =
        solver_settings(call, models.get(), uses_spans(request, method));
    methods.push_back({&method, settings, title_of(method, settings, request)});
  }
  for (const NightMethod& one : methods) {
    if (one.method->has_shortest_stage() && !one.method->uses_library())
      reject("method {} already gives shortest strings, and uses no library", one.method->name);
  }
  limit_disk(call, request, shard);
  double seconds = call.stop_within(request.time).seconds_left();
  for (const RunRecord& earlier : read_runs(call.library()))
    seconds -= request.in_all && earlier.job == "grow" ? earlier.seconds : 0;

  setting_up.reset();
  if (request.time) call.stops_in(std::max(0.0, seconds));
  const NightBudget budget{std::max(0.0, seconds), call.memory(), shard, request.dry_run,
                           request.track};
  const NightReport report = grow_for_night(call.processes(), methods, budget, call, call.stop());
  GrowResult result;
  result.is_ease = models != nullptr;
  for (size_t i = 0; i < methods.size(); ++i)
    result.methods.push_back(
        describe_measure(call.puzzle(), *methods[i].method, report.measures[i]));
  result.added = call.processes().gains().added();
  result.searches = report.searches;
  constexpr std::array kEnds = {"time", "disk", "exhausted", "interrupted", "dry_run"};
  result.ended = kEnds.at(static_cast<size_t>(report.end));
  result.next = worded(describe_next(report, methods), call.door().wording);
  for (const Prospect& prospect :
       std::span(report.next).first(std::min(kProspectsShown, report.next.size())))
    result.prospects.push_back({prospect.title, prospect.saving, prospect.seconds});
  result.seconds = seconds_since(start);
  return result;
}

void write(const GrowResult::Find& find, Record& record) {
  record.add("stage", find.stage)
      .add("moves", find.moves)
      .add("process", find.process)
      .add("saved", find.saved);
}

void write(const GrowResult::Method& method, Record& record) {
  record.add("name", method.name)
      .add("states", method.states)
      .add_some("beam", method.beam)
      .add("before", method.before)
      .add("after", method.after)
      .add("stages", method.stages)
      .add("finds", method.finds);
}

void write(const GrowResult::Prospect& prospect, Record& record) {
  record.add("search", prospect.search)
      .add("saving", prospect.saving)
      .add("seconds", prospect.seconds);
}

void write(const GrowResult& result, Record& record) {
  const auto first = result.methods.empty() ? GrowResult::Method() : result.methods.front();
  record.add("before", first.before)
      .add("after", first.after)
      .add("added", result.added)
      .add("next", result.next)
      .add("ended", result.ended)
      .add("searches", result.searches)
      .add("prospects", result.prospects)
      .add("methods", result.methods)
      .as_table();
}

}  // namespace twistbook::service
