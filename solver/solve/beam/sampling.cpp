#include "solver/solve/beam/sampling.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"

namespace twistbook {
namespace {

constexpr size_t kCostliestKept = 3;
/// Enough for every thread, and few enough to stop on time.
constexpr size_t kSampledAtOnce = 64;

void add_solution(const Puzzle& puzzle, const Respeller& respeller, const Solution& solution,
                  MethodSample& sample) {
  // A person's moves are counted as they are made.
  const auto counted_as = [&](const Moves& moves) {
    return solution.last_grip != nullptr ? moves : respeller.for_metric(moves, sample.metric);
  };
  const Moves& whole = solution.last_grip != nullptr ? solution.as_made : solution.line;
  ++sample.lengths.counts[puzzle.length_of(counted_as(whole), sample.metric)];
  sample.total_cost += solution.cost;
  for (const SolvedStage& stage : solution.stages) {
    auto found = std::ranges::find(sample.stages, stage.name, &StageSample::name);
    if (found == sample.stages.end()) found = sample.stages.insert(found, {stage.name, {}, {}});
    CostlyCase own{{}, 0, stage.steps.size()};
    for (const SolvedStep& step : stage.steps) append_cancelling(puzzle, own.moves, step.moves);
    own.moves = counted_as(own.moves);
    own.length = puzzle.length_of(own.moves, sample.metric);
    ++found->lengths.counts[own.length];
    std::vector<CostlyCase>& costliest = found->costliest;
    if (own.length == 0 || std::ranges::count(costliest, own.moves, &CostlyCase::moves) > 0)
      continue;
    costliest.insert(
        std::ranges::upper_bound(costliest, own.length, std::greater(), &CostlyCase::length), own);
    costliest.resize(std::min(costliest.size(), kCostliestKept));
  }
}

Group starting_group(const Method& method) {
  const MoveSet usual = MoveSet::usual(method.puzzle());
  const MoveSet& moves = method.moves.contains_all(usual.moves()) ? usual : method.moves;
  return Group(method.puzzle().layout().stickers(), moves.effects())
      .stabiliser(method.stages.front().whole.before);
}

}  // namespace

RandomStates::RandomStates(const Method& method) : group_(starting_group(method)) {}

Effect RandomStates::at(uint64_t seed, size_t index) const {
  std::mt19937_64 random(mix(mix(seed) + index));
  return group_.random_element(random);
}

std::optional<Solution> try_solving(const Solver& solver, const Effect& state, const Effort& effort,
                                    const Stop& stop) {
  try {
    return solver.solve(state, effort, stop);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    return std::nullopt;
  }
}

double Histogram::mean() const {
  double total = 0;
  double count = 0;
  for (const auto& [length, times] : counts) {
    total += length * static_cast<double>(times);
    count += static_cast<double>(times);
  }
  return count > 0 ? total / count : 0;
}

MethodSample sample_method(const Solver& solver, const Effort& effort, const SampleStates& states,
                           Metric metric, double seconds, const Stop& stop) {
  const Stop enough = stop.within(seconds);
  const Method& method = solver.method();
  const Puzzle& puzzle = method.puzzle();
  const size_t count = states.count;
  const Respeller respeller(puzzle);
  MethodSample sample;
  sample.metric = metric;
  const size_t at_once = takes_all_threads(method, effort) ? 1 : kSampledAtOnce;
  for (size_t first = 0; first < count && !enough.requested(); first += at_once) {
    std::vector<std::optional<Solution>> solutions(std::min(at_once, count - first));
    for_each_in_parallel(solutions.size(), [&](size_t i, size_t) {
      solutions[i] = try_solving(solver, states.at(first + i), effort, stop);
    });
    sample.states += solutions.size();
    for (const std::optional<Solution>& solution : solutions) {
      if (solution) add_solution(puzzle, respeller, *solution, sample);
      sample.unsolved += solution ? 0U : 1U;
    }
  }
  return sample;
}

}  // namespace twistbook
