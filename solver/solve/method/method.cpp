#include "solver/solve/method/method.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/error.h"
#include "base/text.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// Each step needs a table, and the plan a link.
constexpr size_t kMostSteps = 50000;
/// A larger index takes longer to load than looking each case up by its effect.
constexpr double kMostIndexedEffects = 250000;
constexpr double kMostUnindexedCases = 1e8;

void list_unions(std::span<const PieceSet> units, size_t size, const PieceSet& chosen,
                 std::vector<PieceSet>& unions) {
  if (size == 0) return unions.push_back(chosen);
  for (size_t i = 0; i + size <= units.size() && unions.size() <= kMostSteps; ++i)
    list_unions(units.subspan(i + 1), size - 1, chosen | units[i], unions);
}

std::vector<Stage::Choice> choices_after(const Stage& stage, const Layout& layout,
                                         const PieceSet& done) {
  if (stage.at_a_time == 0) return {{stage.whole, stage.demand.pieces()}};
  std::vector<PieceSet> left = stage.units;
  std::erase_if(left, [&](const PieceSet& unit) { return contains(done, unit); });
  const auto is_apart = [&](const PieceSet& unit) { return (unit & done).none(); };
  if (stage.connected && !std::ranges::all_of(left, is_apart)) std::erase_if(left, is_apart);
  const size_t size = std::min(stage.at_a_time, left.size());
  std::vector<PieceSet> unions;
  list_unions(std::span(left).first(stage.fixed_order ? size : left.size()), size, done, unions);
  const Goal before = stage.demand.added_to(stage.whole.before, done);
  std::vector<Stage::Choice> result;
  result.reserve(unions.size());
  for (const PieceSet& next : unions) {
    result.push_back({{layout.format_pieces(next & ~done), before,
                       stage.demand.added_to(before, next), stage.whole.moves},
                      next});
  }
  return result;
}

}  // namespace

Goal Demand::added_to(const Goal& goal, const PieceSet& pieces) const {
  Goal result = goal.with_solved(solve & pieces).with_gathered(gather & pieces);
  for (const std::string& faces : colours) result = result.with_colour(coloured & pieces, faces);
  if ((place & pieces).any()) result = result.with_placed(place & pieces);
  if ((orient & pieces).any()) result = result.with_oriented(orient & pieces);
  if ((twist_sum & pieces).any()) result = result.with_twist_sum(twist_sum & pieces);
  return subgroup ? result.with_subgroup(subgroup) : result;
}

std::vector<Stage::Fork> Stage::forks(const Layout& layout) const {
  std::vector<Fork> result;
  if (demand.pieces().none()) return result;
  result.emplace_back();
  std::unordered_set<PieceSet> seen = {demand.pieces()};
  for (size_t at = 0, steps = 0; at < result.size(); ++at) {
    const std::vector<Choice> choices = result[at].choices =
        choices_after(*this, layout, result[at].done);
    for (const Choice& choice : choices) {
      if (seen.insert(choice.done).second)
        result.push_back({choice.done, result[at].steps_taken + 1, {}, {}});
      if (!shortcut || choice.done != demand.pieces()) continue;
      result[at].shortcut = {shortcut_name, choice.step.before,
                             shortcut->added_to(choice.step.before, shortcut->pieces()),
                             whole.moves};
    }
    steps += choices.size();
    if (steps > kMostSteps)
      reject("stage '{}' has over {} possible steps: split it, or fix its order", name(),
             kMostSteps);
  }
  return result;
}

Step Stage::first_step(const Layout& layout) const {
  return demand.pieces().none() ? whole : choices_after(*this, layout, {}).front().step;
}

std::vector<Step> Stage::main_steps(const Layout& layout) const {
  std::vector<Step> steps;
  if (!uses_library()) return steps;
  for (Fork& fork : forks(layout)) {
    for (Choice& choice : fork.choices) {
      if (supply == Supply::stored) steps.push_back(std::move(choice.step));
    }
    if (const auto& step = fork.shortcut) steps.push_back(*step);
  }
  return steps;
}

std::vector<Step> Stage::fallback_steps() const {
  std::vector<Step> steps;
  if (!uses_library()) return steps;
  for (const std::vector<Step>& route : fallbacks)
    steps.insert(steps.end(), route.begin(), route.end());
  if (wider) steps.push_back(*wider);
  return steps;
}

bool Method::has_live_stage() const {
  return std::ranges::count(stages, Supply::live, &Stage::supply) > 0;
}

bool Method::has_shortest_stage() const {
  return std::ranges::count(stages, Supply::shortest, &Stage::supply) > 0;
}

bool Method::uses_library() const {
  return insertions || std::ranges::any_of(stages, &Stage::uses_library);
}

Method Method::plain() const {
  return {.name = name,
          .moves = moves,
          .starter_depth = starter_depth,
          .stages = stages,
          .per_effect = per_effect,
          .composes = composes,
          .keeps_moves = keeps_moves,
          .base = base,
          .in_htm = in_htm};
}

Method Method::for_practising(const Stage& stage) const {
  Method method = *this;
  method.stages = {stage};
  method.practice.clear();
  method.definition.clear();
  method.runner_up.reset();
  method.insertions.reset();
  method.in_htm.reset();
  return method;
}

std::string axis_of(const Stage& stage, const Symmetry& shown) {
  const Puzzle& puzzle = stage.moves().puzzle();
  // The subgroup has some layers whole, and not the others. The fewer of them name it.
  std::array<std::set<size_t>, 2> layers;
  const LayerSet turned = layers_of(puzzle, stage.demand.within);
  for (const MoveId move : puzzle.default_turns()) {
    if ((turned & puzzle.layer_of(move)) == 0) continue;
    const bool is_kept = std::ranges::count(stage.demand.within, move) > 0;
    layers.at(is_kept ? 1 : 0).insert(puzzle.moves()[shown.turn_image[move]].layer);
  }
  for (const size_t layer : layers[0]) layers[1].erase(layer);
  std::vector<std::string> names;
  for (const size_t layer : std::ranges::min(layers, {}, &std::set<size_t>::size))
    names.push_back(puzzle.spec().layers[layer].name);
  return join(names, "/");
}

bool is_unindexed(const MoveSet& moves, const Goal& before, const Goal& after, double cases) {
  return cases > kMostIndexedEffects && contains(after.home_pieces(), moves.touched()) &&
         before.as_kept_pieces() && moves.touched_centres().none();
}

double most_cases_in_table(const MoveSet& moves, const Stage& stage, const Step& step,
                           double cases) {
  return stage.at_a_time == 0 && is_unindexed(moves, step.before, step.after, cases)
             ? kMostUnindexedCases
             : kMostCasesInTable;
}

}  // namespace twistbook
