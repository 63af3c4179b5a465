#include "solver/hands/speller.h"

#include <algorithm>

#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// A step depends on the two moves before it, so the best way to a hold is not always the one to
/// go on from.
constexpr size_t kWaysForHold = 2;
/// A way that has fallen further behind the best does not catch up. A rotation has one move to
/// start.
constexpr int kWidestGap = 75;
/// Ways that end further behind the best are not worth scoring in full.
constexpr int kGapWorthScoring = 30;
constexpr int kNoWay = INT32_MAX / 2;

}  // namespace

/// How some of a string's turns have been typed.
struct Speller::Way {
  int cost = kNoWay;
  uint16_t before_last = 0;
  uint16_t last = 0;
  uint32_t from = 0;
  const Option* option = nullptr;

  void type(const Hands& hands, Hands::Place next) {
    cost += hands.step(before_last, last, next);
    before_last = std::exchange(last, static_cast<uint16_t>(next));
  }
};

Speller::Speller(const Hands& hands)
    : hands_(hands), puzzle_(hands.puzzle()), respeller_(hands.puzzle()) {
  const std::vector<Symmetry>& holds = puzzle_.symmetries();
  const size_t turns = puzzle_.turn_count();
  std::vector<std::vector<Respeller::Spelling>> forms(holds.size());
  for (const Symmetry& hold : holds) {
    for (size_t turn = 0; turn < turns && hold.notation; ++turn)
      forms[hold.number].push_back(respeller_.turn_after(hold, static_cast<MoveId>(turn)));
    options_.emplace_back(turns);
    openings_.push_back(hold.number == 0 || hands.weights().rotates ? hold.notation : std::nullopt);
  }
  // Unless a move's cost depends on the one before it, two moves are never better than one.
  const bool has_runs = std::ranges::any_of(hands.weights().values, [](const auto& entry) {
    return entry.first.kind == Feature::Kind::run && entry.first.tokens[1] != kAbsent;
  });
  for (size_t hold = 0; hold < holds.size(); ++hold) {
    for (size_t turn = 0; turn < forms[hold].size(); ++turn) {
      const auto first = static_cast<MoveId>(turn);
      const Respeller::Spelling& form = forms[hold][first];
      add_option(hold, {first}, form);
      for (size_t other = 0; other < turns && has_runs; ++other) {
        const auto second = static_cast<MoveId>(other);
        if ((puzzle_.commuting_with(first) & puzzle_.layer_of(second)) == 0) continue;
        const Respeller::Spelling& then = forms[form.rotation->number][second];
        Respeller::Spelling both{form.turns, then.rotation};
        append_cancelling(puzzle_, both.turns, then.turns);
        add_option(hold, {first, second}, both);
      }
    }
  }
}

void Speller::add_option(size_t hold, const Moves& typed, const Respeller::Spelling& form) {
  if (form.turns.size() > 2) return;
  for (size_t first = 0; first < form.turns.size(); ++first) {
    options_[hold][form.turns[first]].push_back({{typed.front(), typed.back()},
                                                 static_cast<uint8_t>(typed.size()),
                                                 static_cast<uint8_t>(form.turns.size()),
                                                 form.turns[form.turns.size() - 1 - first],
                                                 static_cast<uint16_t>(form.rotation->number)});
  }
}

/// `ways` has a row for each count of turns done, and in it `kWaysForHold` for each hold.
void Speller::extend(std::vector<Way>& ways, size_t from, std::span<const MoveId> turns) const {
  const size_t done = from / kWaysForHold / options_.size();
  for (const Option& option : options_[from / kWaysForHold % options_.size()][turns[done]]) {
    const size_t reach = done + option.covers;
    if (reach > turns.size() || turns[reach - 1] != option.then_covered) continue;
    Way way = ways[from];
    way.from = static_cast<uint32_t>(from);
    way.option = &option;
    way.type(hands_, option.typed[0]);
    if (option.size == 2) way.type(hands_, option.typed[1]);
    Way* kept = &ways[(reach * options_.size() + option.hold) * kWaysForHold];
    for (size_t rank = 0; rank < kWaysForHold; ++rank) {
      if (way.cost < kept[rank].cost) std::swap(way, kept[rank]);
    }
  }
}

Moves Speller::typed_along(const std::vector<Way>& ways, size_t end) const {
  Moves backwards;
  for (; ways[end].option != nullptr; end = ways[end].from) {
    const Option& option = *ways[end].option;
    if (option.size == 2) backwards.push_back(option.typed[1]);
    backwards.push_back(option.typed[0]);
  }
  Moves moves = openings_[end / kWaysForHold].value_or(Moves{});
  moves.insert(moves.end(), backwards.rbegin(), backwards.rend());
  return moves;
}

/// A shortest path over (turns done, hold), by the weights of runs. Rotations come only at the
/// ends.
Moves Speller::respelt(std::span<const MoveId> turns) const {
  const std::optional<Respeller::Spelling> plain = respeller_.in_default_moves(turns);
  if (!plain || plain->rotation->number != 0 || plain->turns.empty()) return reordered(turns);
  const size_t row = options_.size() * kWaysForHold;
  std::vector<Way> ways((plain->turns.size() + 1) * row);
  const auto edge = static_cast<uint16_t>(hands_.edge());
  for (size_t hold = 0; hold < openings_.size(); ++hold) {
    const std::optional<Moves>& opening = openings_[hold];
    if (!opening) continue;
    Way& way = ways[hold * kWaysForHold] = {0, edge, edge};
    for (const MoveId move : *opening) way.type(hands_, move);
  }
  const size_t last_row = ways.size() - row;
  const auto least_in = [&](size_t start) {
    return std::ranges::min(std::span(ways).subspan(start, row), {}, &Way::cost).cost;
  };
  for (size_t start = 0; start < last_row; start += row) {
    const int most = std::min(start == 0 ? kNoWay : least_in(start) + kWidestGap, kNoWay - 1);
    for (size_t at = start; at < start + row; ++at) {
      if (ways[at].cost <= most) extend(ways, at, plain->turns);
    }
  }

  const auto closing_of = [&](size_t end) -> const std::optional<Moves>& {
    return openings_[puzzle_.symmetries()[(end - last_row) / kWaysForHold].inverse];
  };
  for (size_t end = last_row; end < ways.size(); ++end) {
    const std::optional<Moves>& closing = closing_of(end);
    if (!closing) ways[end].cost = kNoWay;
    if (!closing || ways[end].cost == kNoWay) continue;
    for (const MoveId move : *closing) ways[end].type(hands_, move);
    ways[end].type(hands_, edge);
  }
  Moves best(turns.begin(), turns.end());
  int least = hands_.cost_of(best);
  const int most = std::min(least_in(last_row) + kGapWorthScoring, kNoWay - 1);
  for (size_t end = last_row; end < ways.size(); ++end) {
    const std::optional<Moves>& closing = closing_of(end);
    if (!closing || ways[end].cost > most) continue;
    Moves moves = typed_along(ways, end);
    moves.insert(moves.end(), closing->begin(), closing->end());
    if (const int cost = hands_.cost_of(moves); cost < least) {
      least = cost;
      best = std::move(moves);
    }
  }
  return best;
}

Moves Speller::reordered(std::span<const MoveId> turns) const {
  Moves moves(turns.begin(), turns.end());
  for (size_t at = 1; at < moves.size(); ++at) {
    if ((puzzle_.commuting_with(moves[at - 1]) & puzzle_.layer_of(moves[at])) == 0) continue;
    const int cost = hands_.cost_of(moves);
    std::swap(moves[at - 1], moves[at]);
    if (hands_.cost_of(moves) >= cost) std::swap(moves[at - 1], moves[at]);
  }
  return moves;
}

}  // namespace twistbook
