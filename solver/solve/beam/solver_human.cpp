// A solve in human style: one narrow beam, which commits to each step as a person must.
#include <set>

#include "base/budget.h"
#include "base/error.h"
#include "puzzle/canonical.h"
#include "solver/solve/beam/solver.h"
#include "solver/solve/method/holding.h"

namespace twistbook {

/// As a sheet's algorithm is stored.
std::optional<Word> Solver::as_process(const Moves& moves) const {
  const Puzzle& puzzle = method().puzzle();
  const auto spelling = respeller_ ? respeller_->without_rotations(moves) : std::nullopt;
  if (!spelling || spelling->turns.empty() || spelling->turns.size() > Word::kCapacity)
    return std::nullopt;
  return canonical_image(puzzle, Word::of(spelling->turns), puzzle.symmetries().front(), false);
}

std::vector<Word> Solver::own_strings() const {
  std::vector<Word> words;
  const auto add = [&](const Moves& moves) {
    if (const std::optional<Word> word = as_process(moves)) words.push_back(*word);
  };
  const auto add_sheet = [&](const StandardSheet& sheet) {
    for (const Algorithm& algorithm : sheet.usual) add(algorithm.moves);
    for (const Algorithm& algorithm : sheet.one_handed) add(algorithm.moves);
  };
  for (const Word& word : course_.easy_tables().all_strings()) add(word.moves());
  // The user may ask for any of these in place of the method's.
  for (const std::string& name : standard_sheets(method().puzzle()))
    add_sheet(load_standard_sheet(method().puzzle(), name));
  for (const Stage& stage : method().stages) {
    add_sheet(stage.habits.sheet);
    for (const MemoOrbit& orbit : stage.habits.memo) add(orbit.swap);
  }
  return words;
}

std::vector<HumanWay> Solver::ways_on(const HumanQuestion& asked, bool searches,
                                      const Stop& stop) const {
  const Stage& stage = *plan().points()[asked.start.point].stage;
  std::vector<HumanWay> ways;
  for (const Rank& rank : course_.ranks_at(asked.start.point)) {
    if (!ways.empty() && (!searches || stage.supply != Supply::eye)) break;
    for (const Exit& exit : rank)
      std::ranges::move(human_ways(*exit.source, *exit.choice, cost_for(stage), asked, stop),
                        std::back_inserter(ways));
  }
  const bool may_rotate = stage.supply == Supply::eye && &stage != &method().stages.front();
  for (const Exit& exit : may_rotate ? std::span(course_.ranks_at(asked.start.point).front())
                                     : std::span<const Exit>())
    std::ranges::move(
        ways_rotating_midway(*exit.source, stage, *exit.choice, cost_for(stage), asked, stop),
        std::back_inserter(ways));
  std::ranges::stable_sort(ways, {}, &HumanWay::cost);
  std::set<Effect> reached;
  std::erase_if(ways, [&](const HumanWay& way) { return !reached.insert(way.reached).second; });
  return ways;
}

Solution Solver::solve_as_a_person(const Effect& state, const Effort& effort,
                                   const Stop& stop) const {
  const Puzzle& puzzle = method().puzzle();
  const Moves& given = effort.given[0];
  const std::vector<Start> all = starts(state, effort, true);
  Finds finds;
  finish(Beam(course_, all, {method().ways_weighed, false, kNoLimit, stop, {}}), false, finds);
  if (stop.requested()) give_up("solving", stop);
  if (finds.paths.empty()) fail(ErrorKind::not_found, "{}", finds.lack);

  Solution solution = present_as_made(course_, finds.paths.front());
  if (!given.empty())
    solution.stages.insert(solution.stages.begin(), {"given", {{"given", given, {}}}});
  solution.as_made = solution.hold;
  for (SolvedStage& stage : solution.stages) {
    for (SolvedStep& step : stage.steps) {
      solution.as_made.insert(solution.as_made.end(), step.moves.begin(), step.moves.end());
      if (const std::optional<Word> word = as_process(step.core); word && codec_)
        step.process = codec_->id_of(*word);
    }
  }
  const auto plain = respeller_ ? respeller_->without_rotations(solution.as_made) : std::nullopt;
  solution.line = plain ? plain->turns : solution.as_made;
  for (const Moves* moves : {&solution.as_made, &solution.line}) {
    if (!looks_solved(puzzle, state.then(puzzle.effect_of(*moves))))
      throw std::logic_error("a solution does not replay");
  }
  return solution;
}

}  // namespace twistbook
