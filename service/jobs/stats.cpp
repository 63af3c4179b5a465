#include "service/jobs/stats.h"

#include "notation/move_text.h"
#include "service/parts/methods.h"
#include "service/record.h"
#include "solver/solve/sampling.h"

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

Sample describe_sample(const Puzzle& puzzle, const MethodSample& taken) {
  Sample sample{taken.states, taken.unsolved, std::string(metric_name(taken.metric)), {}, {}};
  for (const StageSample& stage : taken.stages) {
    sample.stages.push_back({stage.name, {}, lengths_of(stage.lengths)});
    for (const CostlyCase& costly : stage.costliest)
      sample.stages.back().costliest.push_back({costly.length, format_moves(puzzle, costly.moves),
                                                format_moves(puzzle, invert(puzzle, costly.moves)),
                                                costly.processes});
  }
  if (taken.unsolved < taken.states) sample.whole = lengths_of(taken.lengths);
  return sample;
}

void describe_method(const StatsRequest& request, Call& call, StatsResult& result) {
  const ChosenMethod chosen = choose_method(call, request.method);
  const Effort effort = read_effort(request, chosen.method());
  const auto count =
      static_cast<size_t>(request.sample.value_or(usual_sample(chosen.method(), effort)));
  if (count == 0) {
    result.stages = coverage_of(call, chosen.method(), call.stop());
    return;
  }
  const Solver& solver = solver_for(call, chosen, Growth::none, count, effort);
  result.stages = coverage_of(solver.index());
  const MethodSample sample =
      sample_method(solver, effort, count, hash_text(request.seed.value_or("1")), call.metric(),
                    request.sample ? HUGE_VAL : kSecondsUnasked, call.stop());
  if (call.stop().interrupted()) fail(ErrorKind::not_found, "stopped while sampling");
  result.sample = describe_sample(call.puzzle(), sample);
}

void write_lengths(const Sample::Lengths& lengths, Record& record) {
  record.add("mean", lengths.mean)
      .add("max", lengths.longest)
      .add_table("histogram", lengths.histogram, "length", "count");
}

}  // namespace

void declare(Form& form, StatsRequest& request) {
  form.add("method", &request.method, "NAME|FILE",
           "Also what this method's stages lack, and how it does on random states");
  form.number("sample", request.sample, 0, 10000000,
              "How many states (default 200; 20 with a beam, none if it has a time)")
      .needs("method");
  form.add("seed", &request.seed, "TEXT", "Picks the states").needs("method");
  declare_effort(form, request);
  declare_memory(form, request);
}

StatsResult run(const StatsRequest& request, Call& call) {
  StatsResult result;
  if (request.method) describe_method(request, call, result);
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
  write_lengths(stage.lengths,
                record.add("name", stage.name).add_list("costliest", stage.costliest));
}

void write(const Sample& sample, Record& record) {
  record.add("states", sample.states)
      .add("unsolved", sample.unsolved)
      .add("metric", sample.metric)
      .add_list("stages", sample.stages);
  if (sample.whole) write_lengths(*sample.whole, record);
}

void write(const StatsResult& result, Record& record) {
  write(result.library, record);
  if (result.stages) record.add_list("stages", *result.stages);
  if (result.sample) record.add_object("sample", *result.sample);
}

}  // namespace twistbook::service
