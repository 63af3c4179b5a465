#include "cli/commands.h"
#include "cli/method_choice.h"
#include "cli/summaries.h"
#include "notation/move_text.h"
#include "solver/solve/sampling.h"

namespace twistbook::cli {
namespace {

/// A sample that nobody asked for ends early, since a shallow library can make each solve slow.
constexpr double kSecondsUnasked = 20;

void describe_histogram(const std::string& name, const Histogram& lengths, Json& json, std::string& text) {
  constexpr size_t kLongestBar = 40;
  json.update({{"mean", lengths.mean()}, {"max", lengths.longest()}, {"histogram", Json::array()}});
  text += fmt::format("\n\n{}: mean {:.2f}, longest {}", name, lengths.mean(), lengths.longest());
  size_t most = 1;
  for (const auto& entry : lengths.counts) most = std::max(most, entry.second);
  for (const auto& [length, count] : lengths.counts) {
    json["histogram"].push_back({{"length", length}, {"count", count}});
    text += fmt::format("\n{:5} {:7} {}", length, count,
                        std::string((count * kLongestBar + most - 1) / most, '#'));
  }
}

void describe_sample(const Puzzle& puzzle, const MethodSample& sample, Json& json, std::string& text) {
  const size_t count = sample.states;
  json = {{"states", count},
          {"unsolved", sample.unsolved},
          {"metric", metric_name(sample.metric)},
          {"stages", Json::array()}};
  for (const StageSample& stage : sample.stages) {
    Json entry = {{"name", stage.name}, {"costliest", Json::array()}};
    describe_histogram(stage.name, stage.lengths, entry, text);
    for (const CostlyCase& costly : stage.costliest) {
      const std::string setup = format_moves(puzzle, invert(puzzle, costly.moves));
      entry["costliest"].push_back({{"length", costly.length},
                                    {"moves", format_moves(puzzle, costly.moves)},
                                    {"setup", setup},
                                    {"processes", costly.processes}});
      text += fmt::format("\n  {} moves in {} string{} after {}", costly.length, costly.processes,
                          costly.processes == 1 ? "" : "s", setup);
    }
    json["stages"].push_back(entry);
  }
  if (sample.unsolved < count)
    describe_histogram(
        fmt::format("whole solves of {} random states, in {}", count, metric_name(sample.metric)),
        sample.lengths, json, text);
  if (sample.unsolved > 0)
    text += fmt::format("\n\nThe library could not solve {} of {} random states", sample.unsolved, count);
}

void describe_method(Context& context, Json& json, std::string& text) {
  const Options& options = context.options();
  const Method method = choose_method(context).method;
  const bool has_beam = method.beam > 0 || options.beam;
  const auto count = static_cast<size_t>(options.sample.value_or(method.live ? 0 : has_beam ? 20 : 200));
  SolveSettings settings = read_solve_settings(context, count);
  settings.may_grow = false;
  if (count == 0) return describe_coverage(coverage_of(context, method, context.stop()), json, text);
  const MethodSolver solver = make_solver(context, method, Legality(method.moves), settings);
  describe_coverage(solver.index() != nullptr ? solver.index()->coverage() : std::vector<StageCoverage>(),
                    json, text);
  const MethodSample sample =
      sample_method(method, solver, count, hash_text(options.seed.value_or("1")), context.metric(),
                    options.sample ? context.stop() : context.stop().within(kSecondsUnasked));
  if (context.stop().interrupted()) fail(ErrorKind::not_found, "stopped while sampling");
  describe_sample(context.puzzle(), sample, json["sample"], text);
}

}  // namespace

ExitCode stats_command(Context& context) {
  const Options& options = context.options();
  Json of_method = Json::object();
  std::string method_text;
  if (options.method) describe_method(context, of_method, method_text);
  Json json = Json::object();
  std::string text;
  describe_library(context.library(), options.puzzle ? &context.puzzle() : nullptr, json, text);
  json.update(of_method);
  context.print(json, text + (method_text.empty() ? "" : "\n\n" + method_text));
  return kDone;
}

}  // namespace twistbook::cli
