#include "solver/practice/next_steps.h"

#include <set>

#include "base/error.h"
#include "solver/practice/reconstruction.h"
#include "solver/practice/ways.h"

namespace twistbook {
namespace {

/// Several ways of a source may be one, from different sides.
constexpr size_t kOffersForWay = 4;
/// About all that a source has.
constexpr size_t kOffersToSift = 2000;

/// Those that have got furthest, of the holds that are ready for the stage.
std::vector<Start> ready_starts(const Solver& solver, const NextStepQuestion& asked) {
  const Plan& plan = solver.plan();
  const auto is_past_first_stage = [&](const Start& start) {
    return start.point == Plan::kEnd ||
           plan.points()[start.point].stage != &solver.method().stages.front();
  };
  std::vector<Start> starts = solver.starts_after(asked.scrambled, asked.effort, false);
  if (!asked.has_own_faces) {
    // The scramble may have the user's moves in it, on any colour.
    std::vector<Start> any =
        solver.starts_after(asked.scrambled, {.given = asked.effort.given}, false);
    if (std::ranges::any_of(any, is_past_first_stage)) starts = std::move(any);
  }
  const std::vector<const Plan::Point*> named = points_called(plan, asked.stage);
  std::erase_if(starts, [&](const Start& start) {
    return start.point == Plan::kEnd || std::ranges::count(named, &plan.points()[start.point]) == 0;
  });
  if (starts.empty()) refuse_done_step();
  const size_t most = std::ranges::max(starts, {}, &Start::steps_done).steps_done;
  std::erase_if(starts, [&](const Start& start) { return start.steps_done < most; });
  return starts;
}

void keep_easiest(std::vector<NextStep>& steps, size_t limit) {
  std::ranges::stable_sort(steps, {}, &NextStep::cost);
  std::vector<NextStep> firsts;
  std::vector<NextStep> others;
  std::set<std::pair<std::string, std::string>> seen;
  for (NextStep& step : steps)
    (seen.emplace(step.places.to_string(), step.colours).second ? firsts : others)
        .push_back(std::move(step));
  steps = std::move(firsts);
  std::ranges::move(others, std::back_inserter(steps));
  steps.resize(std::min(steps.size(), limit));
  std::ranges::stable_sort(steps, {}, &NextStep::cost);
}

}  // namespace

std::vector<NextStep> find_next_steps(const Solver& solver, const NextStepQuestion& asked,
                                      const Stop& stop) {
  const Method& method = solver.method();
  const Puzzle& puzzle = method.puzzle();
  const Moves& given = asked.effort.given[0];
  const Effect held = asked.scrambled.then(puzzle.effect_of(given));
  const size_t wanted =
      asked.turns ? kOffersToSift : std::min(kOffersToSift, kOffersForWay * asked.limit);
  std::vector<NextStep> steps;
  for (const Start& start : ready_starts(solver, asked)) {
    const Plan::Point& point = solver.plan().points()[start.point];
    const ColourNames colours(puzzle.layout(), asked.colours,
                              start.state.then(start.grip->forward).then(held.inverse()));
    const bool is_inspection =
        point.stage == &method.stages.front() && turns_of(puzzle, given).empty();
    for (const HumanWay& way :
         solver.ways_on({start, wanted, is_inspection, asked.turns ? &*asked.turns : nullptr},
                        asked.searches, stop))
      steps.push_back({way.moves, way.cost, point.name,
                       puzzle.layout().carry(way.pieces, start.grip->forward),
                       colours.of_step(method, *point.stage, way.pieces),
                       way.algorithms == 1 ? way.which_case : ""});
  }
  keep_easiest(steps, asked.limit);
  return steps;
}

}  // namespace twistbook
