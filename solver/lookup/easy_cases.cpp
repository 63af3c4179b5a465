#include "solver/lookup/easy_cases.h"

#include <algorithm>

#include "puzzle/canonical.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// Replaying a pair of halves takes about as long as so many probes.
constexpr double kProbesForMatch = 12;
/// A round trip that is so much quicker than probing for every state may go over the limit on work.
constexpr double kSavingWorthOvertime = 20;
/// With fewer states, probing for each is sooner done than a round trip's index is built.
constexpr size_t kStatesWorthRoundTrip = 8;
/// A whole string seldom costs so much less than its halves do apart.
constexpr int kLargestDiscount = 90;

}  // namespace

EasyCases::EasyCases(const MoveSet& moves, const CaseSet& set, const CaseIndex& index,
                     const Ranking& ranking, const EasyStrings& halves)
    : moves_(moves),
      puzzle_(moves.puzzle()),
      set_(set),
      index_(index),
      ranking_(ranking),
      hands_(*ranking.hands()),
      halves_(halves),
      free_layer_(layers_of(puzzle_, set.free.moves())),
      // Many are only other spellings of each other.
      kept_(4 * ranking.limit + 20),
      quotas_(ranking.each_turn ? set.free.choices().size() : 1),
      best_(set.cases.size() * quotas_) {
  for (size_t turn = 0; turn < puzzle_.turn_count(); ++turn) {
    is_needless_[turn] = set.after.met_by(puzzle_.moves()[turn].effect) ||
                         (free_layer_ & puzzle_.layer_of(static_cast<MoveId>(turn))) != 0;
  }
}

std::vector<EasyCases::Hold> EasyCases::holds() const {
  const std::vector<Symmetry>& rotations = puzzle_.symmetries();
  std::vector<Hold> holds = {{{}, {}, {halves_, halves_.reach(), rotations.data(), free_layer_}}};
  if (!ranking_.may_respell || !hands_.weights().rotates) return holds;
  for (const Symmetry& rotation : std::span(rotations).subspan(1)) {
    if (!rotation.notation) continue;
    const Moves& opening = *rotation.notation;
    int cost = 0;
    for (const MoveId move : opening) cost += hands_.step(hands_.edge(), hands_.edge(), move);
    // The closing rotation costs about as much, so each half gives up the cost of one.
    const int reach = halves_.reach() - std::max(cost, 0);
    if (reach >= 0)
      holds.push_back({opening,
                       invert(puzzle_, opening),
                       {halves_, reach, &rotations[rotation.inverse], free_layer_}});
  }
  return holds;
}

/// Either probes for each state, or lists all the strings that keep what the set keeps.
bool EasyCases::run_in(const Hold& hold, std::span<const StickerMap> patterns, double most_probes,
                       const Stop& stop) {
  const auto match = [&](const EasyJoin& join, std::span<const StickerMap> starts) {
    return join.match(starts, EasyJoin::kAnyCost, stop,
                      [&](const EasyString& head, const EasyString& tail, size_t) {
                        if (const auto turns = join.joined(head, tail))
                          consider(hold, head, tail, *turns);
                        return true;
                      });
  };
  const auto halves = static_cast<double>(halves_.up_to(hold.halves.reach).size());
  const double probes = halves * static_cast<double>(patterns.size());
  if (patterns.size() >= kStatesWorthRoundTrip) {
    const StickerMap& kept = set_.before.colours();
    const EasyJoin round_trip(hold.halves, kept);
    const double allowed = std::min(probes, std::max(most_probes, probes / kSavingWorthOvertime));
    if (!round_trip.has_more_than(allowed / kProbesForMatch, kept, EasyJoin::kAnyCost, stop))
      return match(round_trip, {&kept, 1});
  }
  if (probes > most_probes)
    patterns = patterns.first(std::max<size_t>(1, static_cast<size_t>(most_probes / halves)));
  return match(EasyJoin(hold.halves, set_.after.colours()), patterns);
}

bool EasyCases::run(const std::vector<const Effect*>& states, double most_probes,
                    const Stop& stop) {
  std::vector<StickerMap> patterns;
  patterns.reserve(states.size());
  for (const Effect* state : states) patterns.push_back(set_.after.pattern_of(*state));
  return std::ranges::all_of(
      holds(), [&](const Hold& hold) { return run_in(hold, patterns, most_probes, stop); });
}

void EasyCases::consider(const Hold& hold, const EasyString& head, const EasyString& tail,
                         const Word& turns) {
  if (is_needless_[turns.back()]) return;
  const CaseIndex::Alignment* alignment = index_.solved_by(puzzle_.effect_of(turns));
  if (alignment == nullptr) return;
  Best& best = best_[alignment->which * quotas_ + ranking_.quota_of(set_.free, alignment->first)];
  Word typed = Word::of(hold.opening);
  for (const std::span<const MoveId> part : {head.view(), tail.view(), std::span(hold.closing)}) {
    for (const MoveId move : part) typed.push_back(move);
  }
  // The discount is applied to every string alike, so the bar's timing changes nothing.
  const int floor = head.cost + tail.cost - kLargestDiscount;
  if (floor > best.bar) return;
  const int cost = std::max(floor, hands_.cost_of(typed));
  if (cost > best.bar) return;
  const std::lock_guard lock(best.mutex);
  best.strings.emplace_back(cost, turns.moves());
  if (best.strings.size() >= 2 * kept_) trim(best);
}

void EasyCases::trim(Best& best) const {
  std::ranges::sort(best.strings);
  best.strings.erase(std::ranges::unique(best.strings).begin(), best.strings.end());
  if (best.strings.size() < kept_) return;
  best.strings.resize(kept_);
  best.bar = best.strings.back().first;
}

std::vector<Word> EasyCases::finds() {
  std::vector<Word> words;
  for (Best& best : best_) {
    trim(best);
    for (const auto& [cost, turns] : best.strings) {
      const std::optional<Respeller::Spelling> variant =
          ranking_.may_respell ? ranking_.speller->respeller().in_default_moves(turns)
                               : ranking_.speller->respeller().without_rotations(turns);
      if (variant && variant->rotation->number == 0 && variant->turns.size() <= Word::kCapacity &&
          moves_.contains_all(variant->turns))
        words.push_back(canonical_image(puzzle_, Word::of(variant->turns),
                                        puzzle_.symmetries().front(), false));
    }
  }
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

}  // namespace twistbook
