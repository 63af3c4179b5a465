#include "solver/solve/steps/repertoire.h"

#include <algorithm>

#include "base/error.h"
#include "puzzle/moves.h"
#include "search/listing/pattern_classes.h"
#include "solver/cases/named_sets.h"
#include "solver/solve/tables/case_counter.h"

namespace twistbook {
namespace {

/// In moves: a solver would rather turn the free layer, before and after, than the whole puzzle.
constexpr int kCostOfRotating = 3;
constexpr const char* kUnnamed = "case";

/// The cases of a step, under their usual names if a built-in set is the same.
CaseSet cases_of_step(const Puzzle& puzzle, const Step& step) {
  const Layout& layout = puzzle.layout();
  const PieceSet still = layout.all_pieces() & ~step.moves->touched();
  CaseSet set{kUnnamed, step.before.with_home(still), step.after.with_home(still)};
  for (const std::string& builtin : builtin_sets(puzzle)) {
    if (load_set_names(puzzle, builtin).set.before != set.before) continue;
    CaseSet named = load_set(puzzle, builtin);
    if (named.before == set.before && named.after == set.after) return named;
  }
  for (const MoveId move : moves_keeping(*step.moves, step.before)) {
    const FreeTurns free(puzzle, puzzle.moves()[move].name);
    if (free.moves().size() > set.free.moves().size() && free.suit(puzzle, set.after))
      set.free = free;
  }
  list_cases(puzzle, set);
  return set;
}

}  // namespace

Repertoire::Repertoire(Method method, std::vector<Algorithm> algorithms)
    : method_(std::move(method)), algorithms_(std::move(algorithms)) {
  const Puzzle& puzzle = method_.puzzle();
  std::vector<Stage>& stages = method_.stages;
  std::map<const Stage*, size_t> counts;
  for (const Algorithm& algorithm : algorithms_) {
    const Symmetry* rotation = puzzle.net_rotation(puzzle.effect_of(algorithm.moves));
    if (rotation == nullptr) continue;
    Moves upright = algorithm.moves;
    append_cancelling(puzzle, upright, invert(puzzle, rotation->notation.value_or(Moves{})));
    const Effect effect = puzzle.effect_of(upright);
    const auto stage = std::find_if(stages.rbegin(), stages.rend(), [&](const Stage& one) {
      return one.whole.before.met_by(effect);
    });
    if (stage == stages.rend() || stage->whole.after.met_by(effect)) continue;
    ++counts[&*stage];
    add_uses(*stage, algorithm, upright);
  }
  // Whatever fits no later stage lands in the first, so a few strays do not make that the user's.
  if (2 * counts[&stages.front()] <= algorithms_.size()) uses_.erase(&stages.front());
  if (uses_.empty())
    fail(ErrorKind::not_found, "none of these algorithms does a step of method {}", method_.name);
  unused_ = algorithms_.size();
  for (Stage& stage : stages) {
    if (!uses_.contains(&stage)) continue;
    unused_ -= counts[&stage];
    stage.supply = Supply::sheet;
  }
}

void Repertoire::add_uses(const Stage& stage, const Algorithm& algorithm, const Moves& upright) {
  const Puzzle& puzzle = method_.puzzle();
  const Step& whole = stage.whole;
  for (const Symmetry& side : puzzle.symmetries()) {
    if (!side.notation || whole.after.image(side) != whole.after ||
        whole.before.image(side) != whole.before)
      continue;
    Moves moves = *side.notation;
    moves.insert(moves.end(), upright.begin(), upright.end());
    append_cancelling(puzzle, moves, invert(puzzle, *side.notation));
    uses_[&stage].push_back(
        {&algorithm, moves, puzzle.effect_of(moves), side.number == 0 ? 0 : kCostOfRotating});
  }
}

std::vector<const Repertoire::Use*> Repertoire::uses_for(const Stage& stage,
                                                         const Step& step) const {
  std::vector<const Use*> uses;
  for (const Use& use : uses_.at(&stage)) {
    if (step.before.met_by(use.effect)) uses.push_back(&use);
  }
  return uses;
}

std::vector<Lack> Repertoire::lacks() const {
  const Puzzle& puzzle = method_.puzzle();
  std::vector<Lack> result;
  for (const Stage& stage : method_.stages) {
    if (stage.supply != Supply::sheet) continue;
    const Step step = stage.forks(puzzle.layout()).back().choices.back().step;
    if (CaseCounter(*step.moves).cases(step.before, step.after) > kMostCasesInSet) continue;
    const CaseSet set = cases_of_step(puzzle, step);
    const CaseIndex index(puzzle, set);
    std::vector<bool> known(set.cases.size());
    for (const Use* use : uses_for(stage, step)) {
      if (const CaseIndex::Alignment* solved = index.solved_by(use->effect))
        known[solved->which] = true;
    }
    Lack& lack =
        result.emplace_back(Lack{stage.name(), set.cases.size(), {}, set.name != kUnnamed});
    for (size_t which = 0; which < known.size(); ++which) {
      if (!known[which]) lack.missing.push_back(set.cases[which]);
    }
  }
  return result;
}

}  // namespace twistbook
