#include "search/easy/easy_strings.h"

#include <algorithm>
#include <numeric>

#include <map>
#include "base/budget.h"

namespace twistbook {
namespace {

/// A fitted step may cost nothing, and then there would be no end of strings at one cost.
constexpr int kCheapestStep = 2;
constexpr size_t kMovesBetweenClocks = 3;
constexpr int kFurthestReach = UINT16_MAX;

}  // namespace

EasyStrings::EasyStrings(const SequenceCosts& costs, const Moves& alphabet)
    : costs_(costs), puzzle_(costs.puzzle()), steps_(costs.contexts()), last_of_(costs.contexts()) {
  std::vector<SequenceCosts::Place> places(alphabet.begin(), alphabet.end());
  places.push_back(costs.unknown());
  for (const SequenceCosts::Place before_last : places) {
    for (const SequenceCosts::Place last : places) {
      std::vector<Next>& steps = steps_[costs.context(before_last, last)];
      if (!steps.empty()) continue;
      last_of_[costs.context(before_last, last)] = last;
      for (const MoveId next : alphabet) {
        if (last == costs.unknown() || may_follow(Moves{static_cast<MoveId>(last)}, next))
          steps.push_back({cost_of_step(before_last, last, next), next});
      }
      std::ranges::stable_sort(steps, {}, &Next::cost);
    }
  }
}

int EasyStrings::cost_of_step(SequenceCosts::Place before_last, SequenceCosts::Place last,
                              MoveId next) const {
  return std::max(kCheapestStep, costs_.step(before_last, last, next));
}

bool EasyStrings::may_follow(std::span<const MoveId> moves, MoveId next) const {
  if (moves.empty()) return true;
  const LayerSet last = puzzle_.layer_of(moves.back());
  if (last == puzzle_.layer_of(next)) return false;
  const LayerSet axis = puzzle_.commuting_with(next) | puzzle_.layer_of(next);
  return moves.size() < 2 || (axis & last) == 0 ||
         (axis & puzzle_.layer_of(moves[moves.size() - 2])) == 0;
}

bool EasyStrings::has_longer(const EasyString& string, MoveId next, int reach) const {
  const auto back = [&](size_t count) -> SequenceCosts::Place {
    return string.size >= count ? string.moves[string.size - count] : costs_.unknown();
  };
  return string.size < EasyString::kCapacity &&
         string.cost + cost_of_step(back(2), back(1), next) <= reach;
}

/// Counts the strings of each cost by their contexts, without listing them. It may count too many,
/// as it knows neither their sizes nor their runs of commuting moves.
int EasyStrings::reach_for(size_t count) const {
  std::map<int, std::vector<float>> counts;
  const auto at = [&](int cost, size_t context) -> float& {
    return counts.try_emplace(cost, steps_.size()).first->second[context];
  };
  at(0, costs_.context(costs_.unknown(), costs_.unknown())) = 1;
  double total = 0;
  int reach = 0;
  while (!counts.empty() && counts.begin()->first <= kFurthestReach) {
    const auto level = counts.extract(counts.begin());
    const std::vector<float>& by_context = level.mapped();
    total = std::accumulate(by_context.begin(), by_context.end(), total);
    if (total > static_cast<double>(count)) break;
    reach = level.key();
    // A row for each step's cost, to spare a search of the map for every step.
    std::vector<float*> rows;
    for (size_t context = 0; context < by_context.size(); ++context) {
      if (by_context[context] == 0) continue;
      for (const Next& step : steps_[context]) {
        const auto cost = static_cast<size_t>(step.cost);
        if (cost >= rows.size()) rows.resize(cost + 1);
        if (rows[cost] == nullptr) rows[cost] = &at(reach + step.cost, 0);
        rows[cost][costs_.context(last_of_[context], step.move)] += by_context[context];
      }
    }
  }
  return reach;
}

template <class Visit>
void EasyStrings::walk(EasyString& string, SequenceCosts::Place before_last,
                       SequenceCosts::Place last, Visit& visit) const {
  // Few strings are so short, and each is the start of few enough.
  if (string.size == kMovesBetweenClocks) heed_budget("listing easy strings");
  visit(string);
  if (string.size == EasyString::kCapacity) return;
  const int cost = string.cost;
  for (const Next& step : steps_[costs_.context(before_last, last)]) {
    if (cost + step.cost > reach_) break;
    if (!may_follow(string.view(), step.move)) continue;
    string.moves[string.size++] = step.move;
    string.cost = static_cast<uint16_t>(cost + step.cost);
    walk(string, last, step.move, visit);
    --string.size;
  }
}

void EasyStrings::list(size_t count) {
  reach_ = reach_for(count);
  const auto walk_all = [&](auto visit) {
    EasyString empty;
    walk(empty, costs_.unknown(), costs_.unknown(), visit);
  };
  std::vector<size_t> starts(static_cast<size_t>(reach_) + 2);
  walk_all([&](const EasyString& string) { ++starts[string.cost + 1U]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  strings_ = {};
  strings_.resize(starts.back());
  walk_all([&](const EasyString& string) { strings_[starts[string.cost]++] = string; });
}

std::span<const EasyString> EasyStrings::up_to(int cost) const {
  return {strings_.begin(), std::ranges::upper_bound(strings_, cost, {}, &EasyString::cost)};
}

}  // namespace twistbook
