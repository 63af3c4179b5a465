#include "solver/case_set.h"

#include <algorithm>
#include <unordered_set>

#include "puzzle/canonical.h"
#include "puzzle/error.h"
#include "puzzle/group.h"

namespace twistbook {

FreeTurns::FreeTurns(const Puzzle& puzzle, std::string_view list) {
  if (list.empty()) return;
  moves_ = MoveSet(puzzle, list).moves();
  if (puzzle.layer_of(moves_.front()) != puzzle.layer_of(moves_.back()))
    reject("free turns must be of one layer, unlike {}", list);
}

std::vector<Moves> FreeTurns::choices() const {
  std::vector<Moves> result(1);
  for (const MoveId move : moves_) result.push_back({move});
  return result;
}

bool FreeTurns::suit(const Puzzle& puzzle, const Goal& goal) const {
  return std::ranges::all_of(moves_, [&](MoveId move) {
    const Effect& turn = puzzle.moves()[move].effect;
    return goal.image({turn, turn.inverse(), false, 0, 0, {}, {}}) == goal;
  });
}

Word FreeTurns::stripped(const Puzzle& puzzle, Word word) const {
  for (const bool from_back : {false, true}) {
    std::optional<size_t> needless;
    for_each_free_move(puzzle, word, from_back, 0, [&](size_t at, MoveId move) {
      if (std::ranges::count(moves_, move) > 0) needless = from_back ? word.size() - 1 - at : at;
    });
    if (!needless) continue;
    Moves moves = word.moves();
    moves.erase(moves.begin() + static_cast<ptrdiff_t>(*needless));
    word = canonical_image(puzzle, Word::of(moves), puzzle.symmetries().front(), false);
  }
  return word;
}

// The last turn suits the goal, so it may as well be made before the case is set up.
CaseIndex::CaseIndex(const Puzzle& puzzle, const CaseSet& set) : after_(set.after) {
  const std::vector<Moves> choices = set.free.choices();
  for (size_t which = 0; which < set.cases.size(); ++which) {
    for (const Moves& last : choices) {
      for (const Moves& first : choices) {
        const Effect state =
            puzzle.effect_of(last).then(set.cases[which].state).then(puzzle.effect_of(first));
        if (by_case_.emplace(after_.case_of(state), alignments_.size()).second)
          alignments_.push_back({which, first, last, state});
      }
    }
  }
}

const CaseIndex::Alignment* CaseIndex::solved_by(const Effect& process) const {
  const auto found = by_case_.find(after_.case_solved_by(process));
  return found != by_case_.end() ? &alignments_[found->second] : nullptr;
}

void list_cases(const Puzzle& puzzle, CaseSet& set) {
  const Layout& layout = puzzle.layout();
  if (!set.free.suit(puzzle, set.after) || !std::ranges::all_of(set.free.moves(), [&](MoveId move) {
        return set.before.met_by(puzzle.moves()[move].effect);
      }))
    reject("a free turn must keep what stays, and move the other pieces only among their like");
  const Group keeping = Group(layout.stickers(), MoveSet(puzzle, "").effects()).stabiliser(set.before);
  const double count = keeping.order() / keeping.stabiliser(set.after).order();
  if (count > kMostCasesInSet)
    reject("this set has {:.3g} cases, and the limit is {}: keep or ignore more pieces", count,
           kMostCasesInSet);

  std::vector<Effect> states = {puzzle.identity()};
  std::unordered_set<Key> seen = {set.after.case_of(states[0])};
  for (size_t done = 0; done < states.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    for (const Effect& generator : keeping.generators()) {
      const Effect next = states[done].then(generator);
      if (seen.insert(set.after.case_of(next)).second) states.push_back(next);
    }
  }
  // Each case is shown in the alignment with the most stickers right, and the simplest cases come first.
  std::vector<std::tuple<size_t, std::string, const Effect*>> order;
  for (const Effect& state : states) {
    const StickerBytes pattern = set.after.pattern_of(state);
    size_t wrong = 0;
    for (size_t place = 0; place < layout.stickers(); ++place)
      wrong += pattern[place] != set.after.colours()[place] ? 1 : 0;
    order.emplace_back(wrong, std::string(pattern.data(), pattern.data() + layout.stickers()), &state);
  }
  std::ranges::sort(order);
  seen.clear();
  for (const auto& entry : order) {
    const Effect& state = *std::get<2>(entry);
    if (seen.contains(set.after.case_of(state))) continue;
    if (!seen.empty()) set.cases.push_back({fmt::format("{} {}", set.name, set.cases.size() + 1), state});
    for (const Moves& last : set.free.choices()) {
      for (const Moves& first : set.free.choices())
        seen.insert(set.after.case_of(puzzle.effect_of(last).then(state).then(puzzle.effect_of(first))));
    }
  }
}

CaseSet single_case(const Puzzle& puzzle, const Effect& effect, const Goal& after, const FreeTurns& free) {
  const Layout& layout = puzzle.layout();
  if (!free.suit(puzzle, after))
    reject("the free turn must move ignored or oriented pieces only among their like");
  PieceSet kept = after.home_pieces() & ~layout.moved_by(effect);
  for (const MoveId move : free.moves()) kept &= ~layout.moved_by(puzzle.moves()[move].effect);
  return {"", Goal(layout).with_home(kept), after, free, {{"", effect.inverse()}}};
}

Goal goal_with_exceptions(const Layout& layout, const PieceSet& ignored, const PieceSet& oriented) {
  return Goal(layout)
      .with_home(layout.all_pieces() & ~ignored & ~oriented)
      .with_oriented(oriented & ~ignored);
}

}  // namespace twistbook
