#include "search/guide/step_plan.h"

#include <algorithm>
#include <map>

#include "puzzle/subgroup.h"
#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

/// How often so many random states share a pattern tells how many patterns there are, up to some
/// hundred thousand.
constexpr size_t kDraws = 2000;
constexpr double kFewestRepeatsToTell = 10;
/// A subgroup's cases are slow to list, so it must tell this many times more than its colours.
constexpr double kLeastGainOverColours = 1.5;

/// A table that sees only part of the goal, and has fewer cases, rules out less than a map would.
constexpr double kFewestCasesOfPart = 1e7;

/// A view, and what it sees of each random state.
struct SampledView {
  View view;
  std::vector<uint64_t> seen;
};

double repeats_in(const std::vector<uint64_t>& seen) {
  std::map<uint64_t, double> times;
  double repeats = 0;
  for (const uint64_t pattern : seen) repeats += times[pattern]++;
  return repeats;
}

/// Infinite if they are too many to tell.
double estimate_patterns(const std::vector<uint64_t>& seen) {
  const double repeats = repeats_in(seen);
  return repeats < kFewestRepeatsToTell ? HUGE_VAL : kDraws * (kDraws - 1.0) / 2 / repeats;
}

/// As a big cube's wings tell where its middle edges are, once they are paired.
bool tells_all_of(const SampledView& one, const SampledView& other) {
  std::vector<uint64_t> both = one.seen;
  for (size_t draw = 0; draw < kDraws; ++draw) both[draw] += mix(other.seen[draw]);
  const double repeats = repeats_in(one.seen);
  return repeats >= kFewestRepeatsToTell && repeats_in(both) == repeats;
}

/// Kins that a symmetry or a colour links must be seen together.
std::vector<std::vector<Kin>> linked_kins(const MoveSet& moves, const Goal& goal,
                                          const SymmetryGroup& group) {
  const Layout& layout = goal.layout();
  const auto are_linked = [&](const Kin& one, const Kin& other) {
    const size_t sticker = layout.pieces()[one.pieces.front()].first_sticker;
    return std::ranges::any_of(other.pieces, [&](size_t number) {
      const Piece& piece = layout.pieces()[number];
      return layout.look_of(piece.first_sticker) == layout.look_of(sticker) ||
             std::ranges::any_of(group.members(), [&](const Symmetry* symmetry) {
               return layout.piece_of(symmetry->forward[sticker]) == number;
             });
    });
  };
  std::vector<std::vector<Kin>> all;
  for (const Kin& kin : kin_of(moves)) {
    std::vector<Kin> joined = {kin};
    std::erase_if(all, [&](const std::vector<Kin>& kins) {
      if (std::ranges::none_of(kins, [&](const Kin& other) { return are_linked(kin, other); }))
        return false;
      joined.insert(joined.end(), kins.begin(), kins.end());
      return true;
    });
    all.push_back(std::move(joined));
  }
  return all;
}

SampledView sampled(View view, const Layout& layout, const std::vector<Effect>& states) {
  std::vector<uint64_t> seen(kDraws);
  std::ranges::transform(states, seen.begin(),
                         [&](const Effect& state) { return view.key_of(layout, state); });
  view.patterns = std::min(view.subgroup ? HUGE_VAL : view.patterns, estimate_patterns(seen));
  return {std::move(view), std::move(seen)};
}

/// By its colours, or by the goal's last subgroup where that tells more.
SampledView view_of(const Goal& goal, const std::vector<Kin>& kins,
                    const std::vector<Effect>& states) {
  View view = whole_view(goal, kins);
  SampledView by_colours = sampled(view, goal.layout(), states);
  if (goal.subgroups().empty() || std::isinf(estimate_patterns(by_colours.seen))) return by_colours;
  PieceSet pieces;
  for (const size_t piece : view.pieces) pieces.set(piece);
  if (!goal.subgroups().back()->keeps_apart(pieces)) return by_colours;
  view.subgroup = std::make_shared<const Subgroup>(goal.subgroups().back()->restricted_to(pieces));
  SampledView by_cases = sampled(view, goal.layout(), states);
  const bool tells_more = std::isfinite(by_cases.view.patterns) &&
                          by_cases.view.patterns > kLeastGainOverColours * by_colours.view.patterns;
  return tells_more ? by_cases : by_colours;
}

/// The largest first.
std::vector<View> telling_views(const MoveSet& moves, const Goal& goal,
                                const SymmetryGroup& group) {
  const Group whole(goal.layout().stickers(), moves.effects());
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must make the same plan
  std::mt19937_64 random(mix(kDraws));
  std::vector<Effect> states(kDraws);
  std::ranges::generate(states, [&] { return whole.random_element(random); });
  std::vector<SampledView> all;
  for (const std::vector<Kin>& kins : linked_kins(moves, goal, group))
    all.push_back(view_of(goal, kins, states));
  std::ranges::stable_sort(all, std::greater(),
                           [](const SampledView& one) { return one.view.patterns; });
  std::vector<View> views;
  for (auto one = all.begin(); one != all.end(); ++one) {
    const bool is_always_met = std::ranges::all_of(
        states, [&](const Effect& state) { return one->view.is_met_by(goal.layout(), state); });
    const auto tells_it = [&](const SampledView& other) { return tells_all_of(other, *one); };
    if (!is_always_met && std::none_of(all.begin(), one, tells_it)) views.push_back(one->view);
  }
  return views;
}

}  // namespace

GuidePlan plan_for_steps(const MoveSet& moves, const Goal& goal, double bytes) {
  if (indivisible_moves(moves).back().length > TablePlan::kLongestStride) return {};
  // A code reads one sticker of each piece, which in four dimensions does not tell how it lies.
  if (!std::ranges::all_of(kin_of(moves), &Kin::turns_in_a_circle)) return {};
  const SymmetryGroup group = symmetries_keeping(moves, {&goal});
  const std::vector<View> views = telling_views(moves, goal, group);
  const auto table_of = [&](std::vector<size_t> chosen) -> std::optional<TablePlan> {
    std::ranges::sort(chosen);
    TablePlan table{
        .symmetries = group.members(), .sides = {group.members().front()}, .is_filled_whole = true};
    for (const size_t view : chosen) table.views.push_back(views[view]);
    table.measure(moves);
    const double lead = table.views.front().patterns;
    // An estimate may be a good deal too low.
    const bool fits =
        chosen.size() <= TablePlan::kMostViews && table.bytes <= bytes &&
        lead <= TablePlan::kMostLeadPatterns && table.views.front().has_codes() &&
        table.cases / lead <= TablePlan::kLongestRow / 2 &&
        (chosen.size() == 1 || table.views[1].patterns <= TablePlan::kMostOtherPatterns * 0.7);
    return fits ? std::optional(std::move(table)) : std::nullopt;
  };

  GuidePlan plan;
  std::vector<bool> is_seen(views.size());
  for (size_t first = 0; first < views.size(); ++first) {
    if (is_seen[first]) continue;
    std::vector<size_t> chosen = {first};
    std::optional<TablePlan> table = table_of(chosen);
    if (!table || plan.tables.size() == GuidePlan::kMostTables) return {};
    for (size_t other = 0; other < views.size(); ++other) {
      chosen.push_back(other);
      if (auto larger = other != first ? table_of(chosen) : std::nullopt) {
        table = std::move(larger);
        is_seen[other] = true;
      } else {
        chosen.pop_back();
      }
    }
    plan.tables.push_back(std::move(*table));
  }
  std::ranges::stable_sort(plan.tables, std::greater(), &TablePlan::cases);
  return plan.tables.size() > 1 && plan.tables.front().cases < kFewestCasesOfPart ? GuidePlan()
                                                                                  : plan;
}

}  // namespace twistbook
