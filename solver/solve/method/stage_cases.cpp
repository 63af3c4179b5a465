#include "solver/solve/method/stage_cases.h"

#include "base/error.h"
#include "search/listing/pattern_classes.h"
#include "solver/cases/case_names.h"
#include "solver/solve/method/case_counter.h"

namespace twistbook {
namespace {

/// With no cases yet.
CaseSet goals_of(const Stage& stage, const Step& step) {
  const MoveSet& moves = *step.moves;
  const Puzzle& puzzle = moves.puzzle();
  const PieceSet still = puzzle.layout().all_pieces() & ~moves.touched();
  CaseSet set{stage.name(), step.before.with_home(still), step.after.with_home(still)};
  if (moves.moves() != MoveSet::usual(puzzle).moves()) set.moves = moves.text();
  const Moves keeping = stage.habits.align.value_or(moves_keeping(moves, step.before));
  // Where nothing is solved yet, no layer is freer than the others.
  if (keeping.size() == moves.moves().size() && step.before.is_colouring()) return set;
  for (const MoveId move : keeping) {
    const FreeTurns free(puzzle, puzzle.moves()[move].name);
    if (free.moves().size() > set.free.moves().size() && free.suit(puzzle, set.after))
      set.free = free;
  }
  return set;
}

}  // namespace

std::optional<Step> last_step(const Stage& stage) {
  const std::vector<Stage::Fork> forks = stage.forks(stage.moves().puzzle().layout());
  return forks.empty() ? std::nullopt : std::optional(forks.back().choices.back().step);
}

StageCases cases_of_stage(const Stage& stage) {
  const Puzzle& puzzle = stage.moves().puzzle();
  CaseSet set = goals_of(stage, last_step(stage).value_or(stage.whole));
  for (const std::string& builtin : builtin_sets(puzzle)) {
    const SetNames names = load_set_names(puzzle, builtin);
    if (names.set.before != set.before || names.is_listed) continue;
    CaseSet named = load_set(puzzle, builtin);
    if (named.before == set.before && named.after == set.after) return {std::move(named), true};
  }
  list_cases(puzzle, set);
  const bool has_names = CaseNames(puzzle).name_all(set.cases);
  return {std::move(set), has_names};
}

std::optional<StageCount> count_stage(const Stage& stage) {
  const Step step = last_step(stage).value_or(stage.whole);
  try {
    const double cases = CaseCounter(*step.moves).cases(step.before, step.after);
    // The last step comes free, and says nothing of the others.
    if (cases == 1 && stage.at_a_time > 0) return std::nullopt;
    CaseSet set = goals_of(stage, step);
    if (set.free.moves().empty()) return StageCount{cases, cases - 1};
    if (cases > kMostCasesInSet) return StageCount{cases, {}};
    list_cases(stage.moves().puzzle(), set);
    return StageCount{cases, set.cases.size()};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    return std::nullopt;
  }
}

}  // namespace twistbook
