#include "service/jobs/stats.h"

#include "base/budget.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "service/lines.h"
#include "service/parts/human.h"
#include "service/parts/methods.h"
#include "service/parts/output_file.h"
#include "service/parts/sheet_files.h"
#include "service/record.h"
#include "sheets/layouts.h"
#include "sheets/plot.h"
#include "sheets/scramble_file.h"
#include "solver/solve/beam/sampling.h"

namespace twistbook::service {
namespace {

/// A sample that nobody asked for ends early, since a shallow library can make each solve slow.
constexpr double kSecondsUnasked = 20;

/// As many as take a few seconds.
int usual_sample(const Method& method, const Effort& effort) {
  if (method.seconds) return 0;
  return runs_wide(method, effort) ? 20 : 200;
}

Sample::Lengths lengths_of(const Histogram& histogram) {
  return {histogram.mean(), histogram.longest(), histogram.counts};
}

Sample describe_sample(const Puzzle& puzzle, const Cost& cost, const MethodSample& taken) {
  Sample sample{taken.states, taken.unsolved, std::string(metric_name(taken.metric)), {}, {}, {}};
  for (const StageSample& stage : taken.stages) {
    sample.stages.push_back({stage.name, {}, lengths_of(stage.lengths)});
    for (const CostlyCase& costly : stage.costliest)
      sample.stages.back().costliest.push_back({costly.length, format_moves(puzzle, costly.moves),
                                                format_moves(puzzle, invert(puzzle, costly.moves)),
                                                costly.processes});
  }
  if (taken.unsolved < taken.states) sample.whole = lengths_of(taken.lengths);
  if (sample.whole && cost.is_ease())
    sample.cost = taken.total_cost / static_cast<double>(taken.states - taken.unsolved);
  return sample;
}

std::vector<Effect> read_states(Call& call, const std::string& path) {
  const Puzzle& puzzle = call.puzzle();
  const ScrambleFile file = read_scramble_file(puzzle, {path, without_fence(read_input(path))});
  for (const std::string& remark : file.remarks) call.note(remark);
  check_notation(call, path, find_other_notation(puzzle, file.scrambles));
  std::vector<Effect> states;
  for (const InputLine& line : file.scrambles) {
    heed_budget("reading the scrambles");
    try {
      if (!line.problem.empty()) reject("{}", line.problem);
      states.push_back(line.is_cycles ? parse_cycles(puzzle.layout(), line.text)
                       : looks_like_state(puzzle, line.text)
                           ? call.read_state(line.text, {})
                           : puzzle.effect_of(call.read_moves(line.text)));
    } catch (const Error& error) {
      fail(error.kind(), "{}, {} {}: {}", path, line.unit, line.number, error.what());
    }
  }
  if (states.empty()) reject("{} has no scrambles", path);
  return states;
}

SampleStates states_for(const StatsRequest& request, Call& call,
                        const std::vector<ChosenMethod>& methods) {
  if (request.input) {
    const auto states = std::make_shared<std::vector<Effect>>(read_states(call, *request.input));
    return {std::min(states->size(), static_cast<size_t>(request.sample.value_or(INT32_MAX))),
            [states](size_t index) { return (*states)[index]; }};
  }
  int usual = INT32_MAX;
  for (const ChosenMethod& chosen : methods)
    usual = std::min(usual, usual_sample(chosen.method(), read_effort(request, chosen.method())));
  // A comparison needs some solves, however slow.
  const auto count =
      static_cast<size_t>(request.sample.value_or(methods.size() > 1 ? std::max(usual, 5) : usual));
  if (count == 0) return {};
  const uint64_t seed = hash_text(request.seed.value_or("1"));
  return {count, [states = RandomStates(methods.front().method()), seed](size_t index) {
            return states.at(seed, index);
          }};
}

void describe_methods(const StatsRequest& request, Call& call, StatsResult& result) {
  const std::vector<ChosenMethod> methods =
      choose_methods(call, request.method, &request,
                     read_style(request, request.sample == 0 ? "‹sample› 0" : nullptr));
  const SampleStates states = states_for(request, call, methods);
  if (states.count == 0) {
    if (methods.size() > 1) reject("methods are compared on a sample, so ‹sample› cannot be 0");
    const Method& method = methods.front().method();
    result.stages = with_algorithms(method, coverage_of(call, method, call.stop()));
    return;
  }
  const bool may_end_early = !request.sample && !request.input && methods.size() == 1;
  for (const ChosenMethod& chosen : methods) {
    const Solver& solver = solver_for(call, chosen, Growth::none, states.count, request);
    const auto start = Clock::now();
    const MethodSample sample =
        sample_method(solver, read_effort(request, chosen.method()), states, call.metric(),
                      may_end_early ? kSecondsUnasked : HUGE_VAL, call.stop());
    if (call.stop().interrupted()) give_up("sampling", call.stop());
    if (methods.size() > 1) {
      result.methods.push_back({chosen.method().name,
                                describe_sample(call.puzzle(), solver.cost(), sample),
                                seconds_since(start) / static_cast<double>(states.count)});
    } else {
      if (!solver.method().is_blindfold())
        result.stages = with_algorithms(solver.method(), coverage_of(solver.index()));
      if (solver.index() != nullptr) remark_on_unread(call, *solver.index());
      result.sample = describe_sample(call.puzzle(), solver.cost(), sample);
    }
  }
}

void describe_history(const StatsRequest& request, Call& call, StatsResult& result) {
  const std::vector<RunRecord> runs = read_runs(call.library());
  for (const RunRecord& run : runs) {
    result.runs.push_back({run.id, run.started, run.job, run.seconds, run.added, {}});
    for (const RunMean& mean : run.means)
      result.runs.back().means.push_back({mean.puzzle, mean.method, mean.before, mean.after});
  }
  if (!request.plot) return;
  write_output(call, *request.plot,
               [&](std::ostream& out) { write_history_plot(runs, call.puzzle().name(), out); });
}

}  // namespace

void declare(Form& form, StatsRequest& request) {
  form.add("method", &request.method, "NAME|FILE",
           "Also what this method's stages lack, and how it does; several are compared");
  form.add("input", &request.input, "FILE", "Your own scrambles, in place of random states")
      .local()
      .needs("method")
      .excludes({"seed"});
  form.add("plot", &request.plot, "FILE", "Draw mean length against hours searched, as SVG")
      .local();
  form.number("sample", request.sample, 0, 10000000,
              "How many states (default 200; 20 with a beam, none if it has a time)")
      .needs("method");
  form.add("seed", &request.seed, "TEXT", "Picks the states").needs("method");
  declare_effort(form, request);
  for (const char* name :
       {"rank", "hands", "moves", "longest", "style", "only", "colours", "buffer", "scheme"})
    form.find(name)->needs("method");
  declare_tables(form, request);
}

StatsResult run(const StatsRequest& request, Call& call) {
  if (request.plot && !in_capitals(*request.plot).ends_with(".SVG"))
    reject("‹plot› writes SVG, so its name must end with .svg");
  if (request.plot) check_output(call, *request.plot);
  StatsResult result;
  if (!request.method.empty()) describe_methods(request, call, result);
  describe_history(request, call, result);
  result.library = read_holdings(call, request.puzzle ? Scope::this_puzzle : Scope::all_puzzles);
  return result;
}

void write(const Sample::Costly& costly, Record& record) {
  record.add("length", costly.length)
      .add("moves", costly.moves)
      .add("setup", costly.setup)
      .add("processes", costly.processes);
}

void write(const Sample::Stage& stage, Record& record) {
  record.add("name", stage.name)
      .add("costliest", stage.costliest)
      .add("mean", stage.lengths.mean)
      .add("max", stage.lengths.longest)
      .add_pairs("histogram", stage.lengths.histogram, "length", "count");
}

void write(const Sample& sample, Record& record) {
  record.add("states", sample.states)
      .add("unsolved", sample.unsolved)
      .add("metric", sample.metric)
      .add("stages", sample.stages)
      .add_some("cost", sample.cost);
  const bool has_solves = sample.whole.has_value();
  const Sample::Lengths whole = sample.whole.value_or(Sample::Lengths());
  record.add_if(has_solves, "mean", whole.mean)
      .add_if(has_solves, "max", whole.longest)
      .add_pairs("histogram", whole.histogram, "length", "count", has_solves);
}

void write(const StatsResult::Mean& mean, Record& record) {
  record.add("puzzle", mean.puzzle)
      .add("method", mean.method)
      .add("before", mean.before)
      .add("after", mean.after);
}

void write(const StatsResult::Run& run, Record& record) {
  record.add("id", run.id)
      .add("started", run.started)
      .add("job", run.job)
      .add("seconds", run.seconds)
      .add("added", run.added)
      .add("means", run.means);
}

void write(const StatsResult::Compared& method, Record& record) {
  write(method.sample, record.add("name", method.name).add("seconds", method.seconds));
}

void write(const StatsResult& result, Record& record) {
  write(result.library, record);
  record.add("runs", result.runs)
      .as_table()
      .add_some("methods", result.methods)
      .add_some("stages", result.stages)
      .add_some("sample", result.sample);
}

}  // namespace twistbook::service
