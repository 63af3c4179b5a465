#include "solver/practice/coach.h"

#include "base/budget.h"
#include "base/parallel.h"
#include "solver/practice/smart_cube.h"
#include "solver/solve/beam/sampling.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/method/stage_cases.h"

namespace twistbook {
namespace {

/// Less comes of a lucky free turn, or of another algorithm that is as good.
constexpr double kTurnsWorthLearning = 2;

/// A case that cannot be solved at all comes before any saving.
void rank_by_use(std::vector<CaseToLearn>& cases) {
  std::ranges::stable_sort(cases, std::greater(), [](const CaseToLearn& one) {
    return std::pair(one.saves().value_or(HUGE_VAL), one.share);
  });
}

}  // namespace

std::vector<Coach::Known> Coach::standard_cases() const {
  const Method& method = solver_.method();
  const Puzzle& puzzle = method.puzzle();
  const Symmetry* upright = &puzzle.symmetries().front();
  std::vector<Known> cases;
  for (size_t point = 0; point < solver_.plan().points().size(); ++point) {
    const Stage& stage = *solver_.plan().points()[point].stage;
    if (!stage.habits.is_from_memory() || stage.at_a_time > 0 || method.explains) continue;
    const CaseSet set = cases_of_stage(stage).set;
    const double states = CaseCounter(stage.moves()).cases(stage.whole.before, stage.whole.after);
    const CaseIndex index(puzzle, set);
    for (const CaseIndex::Alignment& alignment : index.alignments()) {
      heed_budget("going through the cases");
      const Start start{upright, alignment.state, point, {}, 0, upright};
      const std::optional<HumanWay> way = standard_.from(start);
      if (!way) continue;
      auto known = std::ranges::find(cases, way->which_case,
                                     [](const Known& one) { return one.lesson.name; });
      if (known == cases.end())
        known = cases.insert(known, Known{{static_cast<size_t>(&stage - method.stages.data()),
                                           way->which_case, way->algorithm},
                                          {}});
      known->starts.push_back(start);
      known->lesson.share = static_cast<double>(known->starts.size()) / states;
    }
  }
  return cases;
}

std::vector<CaseToLearn> Coach::from_repertoire() const {
  const Puzzle& puzzle = solver_.method().puzzle();
  std::vector<CaseToLearn> cases;
  for (auto& [lesson, starts] : standard_cases()) {
    heed_budget("going through the cases");
    int now = 0;
    int after = 0;
    bool can_solve = true;
    bool is_known = true;
    for (const Start& start : starts) {
      const std::vector<HumanWay> ways = solver_.ways_on({start, 1, false}, false, stop_);
      can_solve = can_solve && !ways.empty();
      is_known = is_known && can_solve && ways.front().algorithms == 1;
      if (can_solve) now += puzzle.length_of(ways.front().moves, metric_);
      if (const std::optional<HumanWay> way = standard_.from(start))
        after += puzzle.length_of(way->moves, metric_);
    }
    if (is_known) continue;
    const auto count = static_cast<double>(starts.size());
    if (can_solve) lesson.turns_now = now / count;
    lesson.turns_after = after / count;
    cases.push_back(std::move(lesson));
  }
  rank_by_use(cases);
  return cases;
}

int Coach::length_of(const RecordedSolve& recorded, const CutStep& step) const {
  const Puzzle& puzzle = solver_.method().puzzle();
  const auto moves = std::span(recorded.solve.moves).subspan(step.begin, step.end - step.begin);
  if (!hides_grip(solver_.method(), recorded.solve, recorded.cut))
    return puzzle.length_of(with_half_turns(puzzle, moves), metric_);
  Start from = step.from;
  const HeldStep held = guess_how_held(solver_, from, moves);
  from.grip = held.grip;
  const std::optional<HumanWay> way = standard_.from(from);
  return puzzle.length_of(way ? spelt_like(puzzle, held.moves, way->algorithm) : held.moves,
                          metric_);
}

std::vector<CaseToLearn> Coach::from_solves(std::span<const RecordedSolve> solves) const {
  const Puzzle& puzzle = solver_.method().puzzle();
  std::map<std::string, CaseToLearn> by_name;
  for (const Known& known : standard_cases()) by_name.emplace(known.lesson.name, known.lesson);
  for (const RecordedSolve& recorded : solves) {
    heed_budget("going through the solves");
    for (const CutStep& step : recorded.cut.steps) {
      const std::optional<HumanWay> way = standard_.from(step.from);
      const auto known = way ? by_name.find(way->which_case) : by_name.end();
      if (!way || known == by_name.end()) continue;
      CaseToLearn& lesson = known->second;
      ++lesson.seen;
      lesson.turns_now = lesson.turns_now.value_or(0) + length_of(recorded, step);
      lesson.turns_after += puzzle.length_of(way->moves, metric_);
    }
  }
  std::vector<CaseToLearn> cases;
  for (auto& [name, lesson] : by_name) {
    if (lesson.seen == 0) continue;
    const double now = lesson.turns_now.value_or(0) / static_cast<double>(lesson.seen);
    lesson.turns_now = now;
    lesson.turns_after /= static_cast<double>(lesson.seen);
    if (now - lesson.turns_after >= kTurnsWorthLearning) cases.push_back(std::move(lesson));
  }
  rank_by_use(cases);
  return cases;
}

std::vector<StageMeans> Coach::means_of(std::span<const RecordedSolve> solves) const {
  const Method& method = solver_.method();
  const Puzzle& puzzle = method.puzzle();
  std::vector<Solution> solutions(solves.size());
  for_each_in_parallel(solves.size(), [&](size_t at, size_t) {
    const Symmetry& hold = *solves[at].cut.hold;
    const Effect scrambled =
        without_net_rotation(puzzle, puzzle.effect_of(solves[at].solve.scramble));
    const Effort effort{
        .faces = method.base ? face_name(puzzle.layout(), hold.backward[*method.base]) : ""};
    solutions[at] = try_solving(solver_, scrambled, effort, stop_).value_or(Solution());
  });

  std::vector<StageMeans> means;
  for (const Plan::Point& point : solver_.plan().points()) {
    if (std::ranges::count(means, point.name, &StageMeans::name) == 0)
      means.push_back({point.name});
  }
  const auto called = [&](const std::string& name) -> StageMeans& {
    return *std::ranges::find(means, name, &StageMeans::name);
  };
  const auto timed = static_cast<double>(std::ranges::count_if(
      solves, [](const RecordedSolve& one) { return !one.solve.seconds.empty(); }));
  for (const RecordedSolve& recorded : solves) {
    heed_budget("going through the solves");
    for (const CutStep& step : recorded.cut.steps) {
      StageMeans& stage = called(solver_.plan().points()[step.from.point].name);
      stage.own += length_of(recorded, step) / static_cast<double>(solves.size());
      if (!recorded.solve.seconds.empty())
        stage.seconds = stage.seconds.value_or(0) +
                        recorded.solve.seconds_between(step.begin, step.end) / timed;
    }
  }
  std::erase_if(solutions, [](const Solution& one) { return one.stages.empty(); });
  for (const Solution& solution : solutions) {
    for (const SolvedStage& stage : solution.stages) {
      for (const SolvedStep& step : stage.steps)
        called(stage.name).solver +=
            puzzle.length_of(step.moves, metric_) / static_cast<double>(solutions.size());
    }
  }
  return means;
}

}  // namespace twistbook
