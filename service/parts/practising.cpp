#include "service/parts/practising.h"

#include "macrodb/runs.h"
#include "service/parts/human.h"
#include "service/parts/searches.h"
#include "solver/grow/human_growth.h"
#include "solver/solve/beam/sampling.h"

namespace twistbook::service {
namespace {

constexpr size_t kPractisedStates = 200;
constexpr uint64_t kPractisedSeed = 1;

/// Nothing if it is stopped, or solves none.
std::optional<double> mean_cost(Call& call, const Solver& solver, const EffortFields& fields,
                                const Stop& stop) {
  const RandomStates states(solver.method());
  const MethodSample sample = sample_method(
      solver, read_effort(fields, solver.method()),
      {kPractisedStates, [&](size_t index) { return states.at(kPractisedSeed, index); }},
      call.metric(), HUGE_VAL, stop);
  if (sample.states < kPractisedStates || sample.unsolved > 0) return std::nullopt;
  return sample.total_cost / static_cast<double>(sample.states);
}

/// Returns whether there is no more to search for.
bool practise_method(const GrowRequest& request, Call& call, const ChosenMethod& chosen,
                     const EffortFields& fields, GrowResult& result) {
  const Stop stop = call.stop_within(request.time);
  GrowResult::Method& measure = result.methods.emplace_back();
  measure.name = chosen.method().name;
  const WarmSolver* warm =
      &human_solver_for(call, chosen, request.dry_run ? Growth::none : Growth::starter, fields);
  measure.before = measure.after = mean_cost(call, *warm->solver, fields, stop);
  measure.states = measure.before ? kPractisedStates : 0;
  for (int practice = warm->person->practice + 1; practice <= Person::kMostPractice; ++practice) {
    if (request.dry_run) return false;
    result.searches.push_back(fmt::format("easier steps by eye for {}, round {} of {}",
                                          measure.name, practice, Person::kMostPractice));
    call.note("searching for " + result.searches.back());
    warm = &human_solver_for(call, chosen, Growth::none, fields, practice);
    store_own_strings(call.processes(), *warm->solver, *warm->person);
    measure.after.reset();
    measure.after = mean_cost(call, *warm->solver, fields, stop);
    if (request.track && measure.after)
      call.measured(measure.name + " in human style", *measure.after);
  }
  return true;
}

}  // namespace

GrowResult practise(const GrowRequest& request, Call& call) {
  const auto start = Clock::now();
  EffortFields fields;
  static_cast<SpanFields&>(fields) = request;
  static_cast<CostFields&>(fields) = request;
  read_style(fields, request.shard ? "‹shard›" : nullptr);
  const std::vector<ChosenMethod> methods =
      choose_methods(call, request.method, nullptr, Style::human);
  for (const ChosenMethod& chosen : methods) {
    if (std::ranges::count(chosen.method().stages, Supply::eye, &Stage::supply) == 0)
      reject("method {} has no stage that is done by eye, so there is nothing to make easier",
             chosen.name);
  }
  limit_disk(call, request, Shard());
  std::optional<Library::LongJob> writing;
  if (!request.dry_run) writing.emplace(call.library(), "grow", call.stop());

  GrowResult result;
  bool is_exhausted = true;
  bool is_full = false;
  const bool has_finished = finishes_within(call.stop_within(request.time), [&] {
    try {
      for (const ChosenMethod& chosen : methods)
        is_exhausted = practise_method(request, call, chosen, fields, result) && is_exhausted;
    } catch (const LibraryFull& full) {
      call.note(full.what());
      is_full = true;
    }
  });
  is_exhausted = is_exhausted && has_finished && !is_full;
  result.is_ease = true;
  result.added = call.processes().gains().added();
  result.ended = request.dry_run             ? "dry_run"
                 : is_full                   ? "disk"
                 : is_exhausted              ? "exhausted"
                 : call.stop().interrupted() ? "interrupted"
                                             : "time";
  result.next = is_exhausted ? "nothing: the steps by eye are as easy as searching can make them"
                             : "easier steps by eye, among four times as many strings";
  result.seconds = seconds_since(start);
  return result;
}

}  // namespace twistbook::service
