#include "solver/solve/steps/repertoire.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "puzzle/moves.h"
#include "search/listing/pattern_classes.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/method/holding.h"
#include "solver/solve/method/stage_cases.h"

namespace twistbook {
namespace {

/// In moves: a solver would rather turn the free layer, before and after, than the whole puzzle.
constexpr int kCostOfRotating = 3;
/// A sheet with more for each case that it solves is for a larger set, as ZBLL is beside OLL.
constexpr size_t kMostOwnForCase = 4;

/// The rotations that leave a stage as it is.
std::vector<const Symmetry*> sides_of_stage(const Stage& stage) {
  const Step& whole = stage.whole;
  std::vector<const Symmetry*> sides;
  for (const Symmetry& side : stage.moves().puzzle().symmetries()) {
    // The later goal is more often a subgroup, whose image is slow to make.
    if (side.notation && whole.before.image(side) == whole.before &&
        whole.after.image(side) == whole.after)
      sides.push_back(&side);
  }
  return sides;
}

/// The same for all strings that solve one case, whatever turn comes before and after.
Key case_up_to_turns(const Stage& stage, const Moves& turns, const Moves& moves) {
  const Puzzle& puzzle = stage.moves().puzzle();
  std::vector<Effect> around = {puzzle.identity()};
  for (const MoveId turn : turns) around.push_back(puzzle.moves()[turn].effect);
  const Effect effect = puzzle.effect_of(moves);
  Key least = INT64_MAX;
  for (const Effect& first : around) {
    for (const Effect& last : around)
      least = std::min(least, stage.whole.after.case_solved_by(first.then(effect).then(last)));
  }
  return least;
}

}  // namespace

Repertoire::Repertoire(Method method, std::vector<Algorithm> algorithms, Own own,
                       bool is_one_handed)
    : method_(std::move(method)), algorithms_(std::move(algorithms)) {
  if (method_.is_blindfold()) return;
  const bool is_only = own == Own::only;
  std::map<const Stage*, std::vector<Upright>> by_stage = sort_by_stage();
  if (is_only && by_stage.empty())
    fail(ErrorKind::not_found, "none of these algorithms does a step of method {}", method_.name);
  unused_ = algorithms_.size();
  for (Stage& stage : method_.stages) {
    std::vector<Upright>& known = by_stage[&stage];
    // A beginner's few are not to be added to unasked.
    if (!is_only && (!stage.habits.is_from_memory() || method_.explains)) known.clear();
    if (known.empty() && !stage.habits.is_from_memory()) continue;
    unused_ -= known.size();
    stage.supply = Supply::sheet;
    if (is_only && !known.empty()) standard_missing_[&stage];
    if (method_.is_human()) {
      learn(stage, known, is_only && !known.empty(), is_one_handed);
    } else {
      for (const Upright& one : known) add_uses(stage, one);
    }
  }
}

std::optional<Moves> Repertoire::upright(const Algorithm& algorithm) const {
  const Puzzle& puzzle = method_.puzzle();
  const Effect effect = puzzle.effect_of(algorithm.moves);
  // Where some centres are free, an algorithm may turn them and yet not rotate the puzzle.
  if (method_.is_human() && method_.stages.size() > 1 && !is_held_by_a_piece(puzzle) &&
      contains(method_.moves.touched(), puzzle.layout().moved_by(effect)) &&
      method_.stages[1].whole.before.met_by(effect))
    return algorithm.moves;
  const Symmetry* rotation = puzzle.net_rotation(effect);
  if (rotation == nullptr) return std::nullopt;
  Moves moves = algorithm.moves;
  append_cancelling(puzzle, moves, invert(puzzle, rotation->notation.value_or(Moves{})));
  return moves;
}

std::map<const Stage*, std::vector<Repertoire::Upright>> Repertoire::sort_by_stage() const {
  const std::vector<Stage>& stages = method_.stages;
  std::map<const Stage*, std::vector<Upright>> by_stage;
  for (const Algorithm& algorithm : algorithms_) {
    const std::optional<Moves> moves = upright(algorithm);
    if (!moves) continue;
    const Effect effect = method_.puzzle().effect_of(*moves);
    const auto stage = std::find_if(stages.rbegin(), stages.rend(), [&](const Stage& one) {
      return one.whole.before.met_by(effect);
    });
    if (stage != stages.rend() && !stage->whole.after.met_by(effect))
      by_stage[&*stage].push_back({&algorithm, *moves});
  }
  // Whatever fits no later stage lands in the first, so a few strays do not make that the user's.
  if (2 * by_stage[&stages.front()].size() <= algorithms_.size()) by_stage.erase(&stages.front());
  return by_stage;
}

/// Of the algorithms for one case only the first is learnt, so that the case always gets the same.
void Repertoire::learn(const Stage& stage, std::vector<Upright> own, bool is_only,
                       bool is_one_handed) {
  const Habits& habits = stage.habits;
  const Moves turns = habits.align.value_or(moves_keeping(stage.moves(), stage.whole.before));
  const auto case_of = [&](const Upright& known) {
    // A stage of several steps has no one goal that its algorithms could be told apart by.
    return stage.at_a_time > 0 ? to_key(method_.puzzle().effect_of(known.moves).hash())
                               : case_up_to_turns(stage, turns, known.moves);
  };
  std::map<std::string, std::pair<size_t, std::set<Key>>> by_sheet;
  for (const Upright& known : own) {
    auto& [algorithms, cases] = by_sheet[known.algorithm->sheet];
    ++algorithms;
    cases.insert(case_of(known));
  }
  std::erase_if(own, [&](const Upright& known) {
    const auto& [algorithms, cases] = by_sheet[known.algorithm->sheet];
    return !is_only && algorithms > kMostOwnForCase * cases.size();
  });

  std::vector<std::pair<Key, Upright>> standard;
  for (const auto* list : {&habits.sheet.one_handed, &habits.sheet.usual}) {
    if (list == &habits.sheet.one_handed && !is_one_handed) continue;
    for (const Algorithm& algorithm : *list) {
      const Upright known{&algorithm, upright(algorithm).value_or(algorithm.moves)};
      standard.emplace_back(case_of(known), known);
    }
  }
  const std::vector<const Symmetry*> sides = sides_of_stage(stage);
  std::set<Key> learnt;
  uses_[&stage];
  for (const Upright& known : own) {
    const Key key = case_of(known);
    const auto usual = std::ranges::find(standard, key, &std::pair<Key, Upright>::first);
    if (learnt.insert(key).second)
      add_human_uses(stage, sides, known,
                     usual != standard.end() ? usual->second.algorithm->name : "");
  }
  for (const auto& [key, known] : standard) {
    if (!learnt.insert(key).second) continue;
    if (is_only) {
      standard_missing_[&stage].push_back(
          {known.algorithm->name, method_.puzzle().effect_of(known.moves).inverse()});
    } else {
      add_human_uses(stage, sides, known, known.algorithm->name);
    }
  }
}

void Repertoire::add_uses(const Stage& stage, const Upright& known) {
  const Puzzle& puzzle = method_.puzzle();
  for (const Symmetry* side : sides_of_stage(stage)) {
    const Moves moves = without_grips(puzzle, *side, known.moves, *side);
    uses_[&stage].push_back(
        {known.algorithm, moves, puzzle.effect_of(moves), side->number == 0 ? 0 : kCostOfRotating});
  }
}

void Repertoire::add_human_uses(const Stage& stage, const std::vector<const Symmetry*>& sides,
                                const Upright& known, const std::string& usual_name) {
  const Puzzle& puzzle = method_.puzzle();
  // One that leaves the puzzle turned to another of the stage's sides need not turn it back.
  const Symmetry* rotation = &rotation_by(
      puzzle,
      puzzle.effect_of(known.moves).inverse().then(puzzle.effect_of(known.algorithm->moves)));
  const bool turns_back = stage.habits.repeats > 1 || std::ranges::count(sides, rotation) == 0;
  if (turns_back) rotation = &puzzle.symmetries().front();
  const Moves& once = turns_back ? known.moves : known.algorithm->moves;
  for (const Symmetry* grip : stage.habits.grips.empty() ? sides : stage.habits.grips) {
    Moves made;
    for (int times = 1; times <= stage.habits.repeats; ++times) {
      made.insert(made.end(), once.begin(), once.end());
      const Symmetry* last = is_held_by_a_piece(puzzle)
                                 ? puzzle.net_rotation(grip->forward.then(puzzle.effect_of(made)))
                                 : &rotation_by(puzzle, grip->forward.then(rotation->forward));
      if (last == nullptr) continue;
      const Moves moves = without_grips(puzzle, *grip, made, *last);
      uses_[&stage].push_back({known.algorithm, moves, puzzle.effect_of(moves), 0, made, grip, last,
                               times, usual_name});
    }
  }
}

std::vector<const Repertoire::Use*> Repertoire::uses_for(const Stage& stage,
                                                         const Step& step) const {
  // A beginner's twists of the corners undo the first layers until the last is done.
  const Goal& kept =
      stage.wider && stage.habits.is_from_memory() ? stage.wider->before : step.before;
  std::vector<const Use*> uses;
  for (const Use& use : uses_.at(&stage)) {
    if (kept.met_by(use.effect)) uses.push_back(&use);
  }
  return uses;
}

std::vector<Lack> Repertoire::lacks() const {
  const Puzzle& puzzle = method_.puzzle();
  std::vector<Lack> result;
  for (const Stage& stage : method_.stages) {
    if (!standard_missing_.contains(&stage)) continue;
    if (!stage.whole.after.is_colouring() && stage.habits.is_from_memory()) {
      result.push_back(
          {stage.name(), stage.habits.sheet.usual.size(), standard_missing_.at(&stage), true});
      continue;
    }
    const Step step = last_step(stage).value_or(stage.whole);
    if (CaseCounter(*step.moves).cases(step.before, step.after) > kMostCasesInSet) continue;
    const auto [set, has_names] = cases_of_stage(stage);
    const CaseIndex index(puzzle, set);
    std::vector<bool> known(set.cases.size());
    for (const Use* use : uses_for(stage, step)) {
      if (const CaseIndex::Alignment* solved = index.solved_by(use->effect))
        known[solved->which] = true;
    }
    Lack& lack = result.emplace_back(Lack{stage.name(), set.cases.size(), {}, has_names});
    for (size_t which = 0; which < known.size(); ++which) {
      if (!known[which]) lack.missing.push_back(set.cases[which]);
    }
  }
  return result;
}

}  // namespace twistbook
