#include "solver/hands/hands.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "notation/commutator.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// Looking for undone pairs takes time as the square of the length, and nobody learns more moves.
constexpr size_t kFurthestUndoing = 40;

size_t count_undone_pairs(const Puzzle& puzzle, std::span<const MoveId> moves) {
  size_t count = 0;
  for (size_t at = 1; at < moves.size(); ++at) {
    const MoveId first = puzzle.inverse(moves[at]);
    const MoveId second = puzzle.inverse(moves[at - 1]);
    const size_t end = std::min(moves.size(), at + kFurthestUndoing);
    for (size_t later = at + 2; later < end; ++later) {
      if (moves[later - 1] != first || moves[later] != second) continue;
      ++count;
      break;
    }
  }
  return count;
}

}  // namespace

Hands::Hands(const Puzzle& puzzle, Weights weights)
    : SequenceCosts(puzzle, std::ranges::any_of(weights.values,
                                                [](const auto& entry) {
                                                  return entry.first.kind == Feature::Kind::run &&
                                                         entry.first.tokens[0] != kAbsent;
                                                })),
      weights_(std::move(weights)),
      traits_(slot_of({Feature::Kind::grip, {static_cast<Token>(weights_.wrists.size())}})),
      hash_((weights_.rotates ? 1U : 0U) + (weights_.reversible ? 2U : 0U)) {
  for (const auto& [feature, weight] : weights_.values) {
    if (weight == 0) continue;
    if (feature.kind == Feature::Kind::run) {
      add_run(feature, weight);
    } else {
      traits_[slot_of(feature)] = weight;
    }
    for (const Token token : feature.tokens) hash_ = mix(hash_ + token);
    hash_ = mix(mix(hash_ + static_cast<uint64_t>(feature.kind)) + static_cast<uint64_t>(weight));
  }
  for (const Wrist& wrist : weights_.wrists)
    hash_ = mix(mix(hash_ + wrist.layers) + static_cast<uint64_t>(wrist.most * 16 - wrist.least));
  for (const std::string& list : weights_.also_try) hash_ = hash_text(list, hash_);
  for (size_t number = 0; number < puzzle.moves().size(); ++number) {
    const Move& move = puzzle.moves()[number];
    const int size = move.length[static_cast<size_t>(Metric::qtm)] / std::max(1, move.length[0]);
    // Powers are numbered clockwise, so the lesser of a move and its inverse goes that way.
    quarters_.push_back(number <= move.inverse ? size : -size);
  }
}

std::vector<Hands::Place> Hands::places_matching(Token token) const {
  if (token == kEdge) return {edge()};
  if (token < kFirstLayer) return {token};
  std::vector<Place> places(token == kAbsent ? places_ : edge());
  std::iota(places.begin(), places.end(), 0);
  if (token < kAnyMove) {
    std::erase_if(places, [&](Place move) {
      return layer_token(puzzle_, static_cast<MoveId>(move)) != token;
    });
  }
  return places;
}

void Hands::add_run(const Feature& run, int weight) {
  const std::vector<Place> lasts = places_matching(run.tokens[1]);
  const std::vector<Place> nexts = places_matching(run.tokens[2]);
  for (const Place first : places_matching(has_triples_ ? run.tokens[0] : kEdge)) {
    for (const Place last : lasts) {
      for (const Place next : nexts) steps_[context(first, last) * places_ + next] += weight;
    }
  }
}

size_t Hands::slot_of(const Feature& trait) const {
  constexpr size_t kKinds = 8;
  const auto& [first, second, third] = trait.tokens;
  if (trait.kind == Feature::Kind::grip)
    return kKinds + kMaxLayers + (first * kGripNames.size() + second) * places_ + third;
  if (trait.kind == Feature::Kind::first_use) return kKinds + first - kFirstLayer;
  return static_cast<size_t>(trait.kind);
}

/// Keeps a bit for each place where the wrist may be, and regrips only when none is left, which
/// gives the fewest. Returns them in halves: a start away from the home grip counts as one half.
template <class Visit>
int Hands::follow_wrist(const Wrist& wrist, std::span<const MoveId> moves, bool starts_home,
                        Visit visit) const {
  constexpr int kFurthestShift = 16;
  const unsigned anywhere = (2U << (wrist.most - wrist.least)) - 1;
  unsigned grips = starts_home ? 1U << -wrist.least : anywhere;
  int halves = starts_home ? 0 : 1;
  for (size_t at = 0; at < moves.size(); ++at) {
    const MoveId move = moves[at];
    if ((wrist.layers & puzzle_.layer_of(move)) == 0) continue;
    const auto turned = [&](unsigned from) {
      const int size = std::min(std::abs(quarters_[move]), kFurthestShift);
      const bool goes_back = quarters_[move] < 0 || puzzle_.inverse(move) == move;
      return anywhere &
             ((quarters_[move] >= 0 ? from << size : 0) | (goes_back ? from >> size : 0));
    };
    grips = turned(grips);
    if (grips != 0) continue;
    visit(at);
    grips = turned(anywhere);
    // A turn too wide for the wrist takes a regrip before it and one half way.
    halves += grips != 0 ? 2 : 4;
    if (grips == 0) grips = anywhere;
  }
  return halves;
}

template <class Visit>
void Hands::visit_traits(std::span<const MoveId> moves, const Visit& visit) const {
  LayerSet used = 0;
  for (const MoveId move : moves) {
    if ((std::exchange(used, used | puzzle_.layer_of(move)) & puzzle_.layer_of(move)) == 0)
      visit(Feature{Feature::Kind::first_use, {layer_token(puzzle_, move)}}, 1);
  }
  Token number = 0;
  for (const Wrist& wrist : weights_.wrists) {
    int quarters = 0;
    for (const MoveId move : moves) {
      visit(Feature{Feature::Kind::grip, {number, static_cast<Token>(quarters & 3), move}}, 1);
      if ((wrist.layers & puzzle_.layer_of(move)) != 0) quarters += quarters_[move];
    }
    ++number;
    if ((wrist.layers & used) == 0) continue;
    const auto ignore = [](size_t) {};
    const int halves = std::min(follow_wrist(wrist, moves, true, ignore),
                                follow_wrist(wrist, moves, false, ignore));
    visit(Feature{Feature::Kind::regrip}, halves / 2.0);
  }
  if (may_be_commutator(puzzle_, moves)) visit(Feature{Feature::Kind::balanced}, 1);
  visit(Feature{Feature::Kind::undone}, static_cast<double>(count_undone_pairs(puzzle_, moves)));
}

void Hands::for_each_trait(std::span<const MoveId> moves, const TraitVisit& visit) const {
  visit_traits(moves, visit);
}

int Hands::weight_of(std::span<const MoveId> moves) const {
  int64_t sum = 0;
  Place before_last = edge();
  Place last = edge();
  for (const MoveId move : moves) {
    sum += step(before_last, last, move);
    before_last = std::exchange(last, move);
  }
  sum += step(before_last, last, edge());
  visit_traits(moves, [&](const Feature& trait, double count) {
    sum += static_cast<int64_t>(traits_[slot_of(trait)] * count);
  });
  return static_cast<int>(std::clamp<int64_t>(sum, INT32_MIN / 2, INT32_MAX / 2));
}

int Hands::cost_of(std::span<const MoveId> moves) const {
  if (moves.empty()) return 0;
  const int weight = weights_.reversible
                         ? (weight_of(moves) + weight_of(invert(puzzle_, moves))) / 2
                         : weight_of(moves);
  return std::max(weight, static_cast<int>(moves.size()));
}

std::vector<size_t> Hands::regrips_in(std::span<const MoveId> moves) const {
  std::vector<size_t> places;
  for (const Wrist& wrist : weights_.wrists) {
    std::vector<size_t> from_home;
    std::vector<size_t> from_away = {0};
    const int home = follow_wrist(wrist, moves, true, [&](size_t at) { from_home.push_back(at); });
    const int away = follow_wrist(wrist, moves, false, [&](size_t at) { from_away.push_back(at); });
    const std::vector<size_t>& fewer = home < away ? from_home : from_away;
    places.insert(places.end(), fewer.begin(), fewer.end());
  }
  std::ranges::sort(places);
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

}  // namespace twistbook
