#include "solver/method.h"

#include <algorithm>
#include <unordered_set>

#include "puzzle/error.h"

namespace twistbook {
namespace {

constexpr size_t kMostSteps = 50000;
constexpr double kMostIndexedEffects = 250000;

void list_subsets(std::span<const size_t> pieces, size_t size, PieceSet chosen,
                  std::vector<PieceSet>& subsets) {
  if (size == 0) return subsets.push_back(chosen);
  for (size_t i = 0; i + size <= pieces.size() && subsets.size() <= kMostSteps; ++i) {
    list_subsets(pieces.subspan(i + 1), size - 1, PieceSet(chosen).set(pieces[i]), subsets);
  }
}

}  // namespace

Goal Demand::added_to(const Goal& goal, const PieceSet& pieces) const {
  Goal result = goal.with_solved(solve & pieces).with_gathered(gather & pieces);
  for (const std::string& faces : colours) result = result.with_colour(coloured & pieces, faces);
  if ((place & pieces).any()) result = result.with_placed(place & pieces);
  if ((orient & pieces).any()) result = result.with_oriented(orient & pieces);
  if ((twist_sum & pieces).any()) result = result.with_twist_sum(twist_sum & pieces);
  return result;
}

std::vector<Stage::Choice> Stage::choices(const Layout& layout, const PieceSet& done) const {
  const std::vector<size_t> left = layout.members(demand.pieces() & ~done);
  if (left.empty()) return {};
  if (at_a_time == 0) return {{whole, demand.pieces()}};
  const size_t size = std::min(at_a_time, left.size());
  std::vector<PieceSet> subsets;
  list_subsets(std::span(left).first(fixed_order ? size : left.size()), size, {}, subsets);
  const Goal before = demand.added_to(whole.before, done);
  std::vector<Choice> result;
  result.reserve(subsets.size());
  for (const PieceSet& next : subsets) {
    result.push_back({{layout.format_pieces(next), before, demand.added_to(before, next)}, done | next});
  }
  return result;
}

std::vector<Step> Stage::main_steps(const Layout& layout) const {
  std::vector<Step> steps;
  if (borrowing) return steps;
  std::vector<PieceSet> waiting(1);
  std::unordered_set<PieceSet> seen;
  while (!waiting.empty()) {
    const PieceSet done = waiting.back();
    waiting.pop_back();
    for (Choice& choice : choices(layout, done)) {
      steps.push_back(std::move(choice.step));
      if (seen.insert(choice.done).second) waiting.push_back(choice.done);
    }
    if (steps.size() > kMostSteps)
      reject("stage '{}' has over {} possible steps: split it, or fix its order", name(), kMostSteps);
  }
  return steps;
}

std::vector<Step> Stage::fallback_steps() const {
  std::vector<Step> steps;
  for (const std::vector<Step>& route : fallbacks) steps.insert(steps.end(), route.begin(), route.end());
  if (wider) steps.push_back(*wider);
  return steps;
}

bool is_unindexed(const MoveSet& moves, const Goal& before, const Goal& after, double cases) {
  const PuzzleSpec& spec = moves.puzzle().spec();
  return cases > kMostIndexedEffects && contains(after.home_pieces(), moves.touched()) &&
         before.as_kept_pieces() && !(spec.frame_is_centres && (spec.frame & moves.touched()).any());
}

}  // namespace twistbook
