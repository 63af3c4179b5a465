#include "solver/cases/case_set.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/breadth_first.h"
#include "base/budget.h"
#include "base/error.h"
#include "notation/move_list.h"
#include "puzzle/canonical.h"
#include "puzzle/group.h"

namespace twistbook {
namespace {

constexpr std::string_view kListingCases = "listing the cases";

/// The last free turn may be of the same layer as the first, or of the one that a rotation brings
/// there.
std::vector<Moves> endings_of(const Puzzle& puzzle, const FreeTurns& free) {
  std::vector<Moves> endings;
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (!rotation.notation) continue;
    endings.push_back(*rotation.notation);
    for (const MoveId turn : free.moves()) {
      Moves ending = rotation.notation.value_or(Moves{});
      ending.insert(ending.begin(), turn);
      endings.push_back(ending);
      if (std::ranges::count(free.moves(), rotation.turn_image[turn]) > 0) continue;
      std::ranges::rotate(ending, ending.begin() + 1);
      endings.push_back(ending);
    }
  }
  return endings;
}

bool is_right_where_untouched(const MoveSet& moves, const Goal& goal, const Effect& state) {
  const StickerMap pattern = goal.pattern_of(state);
  for (size_t place = 0; place < state.size(); ++place) {
    if (!moves.touched()[goal.layout().piece_of(place)] && pattern[place] != goal.colours()[place])
      return false;
  }
  return true;
}

std::string text_of(const StickerMap& pattern) {
  return {pattern.bytes().begin(), pattern.bytes().end()};
}

}  // namespace

FreeTurns::FreeTurns(const Puzzle& puzzle, std::string_view list) {
  if (list.empty()) return;
  moves_ = parse_move_set(puzzle, list).moves();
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
    return goal.met_by(turn) || goal.carried_by(turn) == goal;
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

std::vector<SetVariant> variants_of(const MoveSet& moves, const CaseSet& set) {
  if (!set.may_end_rotated) return {{set, set.free.choices()}};
  const Puzzle& puzzle = moves.puzzle();
  const Layout& layout = puzzle.layout();
  std::vector<SetVariant> variants;
  std::map<Goal, PieceSet> disturbed;
  for (const Moves& ending : endings_of(puzzle, set.free)) {
    const Effect closing = puzzle.effect_of(ending);
    const Goal goal = set.after.carried_by(closing.inverse());
    std::optional<PieceSet> moved;
    for (const Case& one : set.cases) {
      heed_budget(kListingCases);
      for (const Moves& first : set.free.choices()) {
        const Effect state = closing.then(one.state).then(puzzle.effect_of(first));
        if (is_right_where_untouched(moves, goal, state))
          moved = moved.value_or(PieceSet()) | layout.moved_by(state);
      }
    }
    if (!moved) continue;
    auto variant = std::ranges::find_if(
        variants, [&](const SetVariant& known) { return known.set.after == goal; });
    if (variant == variants.end())
      variant = variants.insert(variant, {{set.name, goal, goal, set.free, set.cases}, {}});
    variant->endings.push_back(ending);
    variant->set.before = Goal(layout).with_home(goal.home_pieces() & ~(disturbed[goal] |= *moved));
  }
  return variants;
}

// The goal is the one from before the ending, so the ending may as well be made before the case is
// set up.
CaseIndex::CaseIndex(const Puzzle& puzzle, const CaseSet& set, const std::vector<Moves>& endings)
    : after_(set.after) {
  const std::vector<Moves> choices = set.free.choices();
  // At most. A list that grew would for a moment be held twice.
  alignments_.reserve(set.cases.size() * endings.size() * choices.size());
  for (size_t which = 0; which < set.cases.size(); ++which) {
    heed_budget(kListingCases);
    for (const Moves& last : endings) {
      for (const Moves& first : choices) {
        const Effect state =
            puzzle.effect_of(last).then(set.cases[which].state).then(puzzle.effect_of(first));
        if (solved_by(state.inverse()) != nullptr) continue;
        by_case_.emplace(after_.case_of(state), alignments_.size());
        alignments_.push_back({which, first, last, state});
      }
    }
  }
}

const CaseIndex::Alignment* CaseIndex::solved_by(const Effect& process) const {
  // Two cases may share a key, so the key only says where to look.
  for (auto [entry, end] = by_case_.equal_range(after_.case_solved_by(process)); entry != end;
       ++entry) {
    if (after_.met_by(alignments_[entry->second].state.then(process)))
      return &alignments_[entry->second];
  }
  return nullptr;
}

void list_cases(const Puzzle& puzzle, CaseSet& set, const std::optional<Effect>& start) {
  const Layout& layout = puzzle.layout();
  if (!set.free.suit(puzzle, set.after) || !std::ranges::all_of(set.free.moves(), [&](MoveId move) {
        return set.before.met_by(puzzle.moves()[move].effect);
      }))
    reject("a free turn must keep what stays, and move the other pieces only among their like");
  const Group keeping =
      Group(layout.stickers(), parse_move_set(puzzle, set.moves).effects()).stabiliser(set.before);
  const double count = keeping.cases_of(set.after);
  if (count > kMostCasesInSet)
    reject("this set has {:.3g} cases, and the limit is {}: keep or ignore more pieces", count,
           kMostCasesInSet);

  // A state takes many times the room of its key, so each is made again from its way.
  BreadthFirst<Key> walk(set.after.case_of(puzzle.identity()));
  const std::vector<Effect>& generators = keeping.generators();
  std::vector<Effect> inverses(generators.size());
  std::ranges::transform(generators, inverses.begin(), &Effect::inverse);
  const auto reached_at = [&](size_t node) {
    Effect state = puzzle.identity();
    for (const size_t edge : walk.edges_to(node)) state = state.then(generators[edge]);
    return state;
  };
  const auto expand = [&](size_t node) {
    const Effect undone = reached_at(node).inverse();
    for (size_t edge = 0; edge < generators.size(); ++edge)
      walk.reach(set.after.case_solved_by(inverses[edge].then(undone)), node, edge, 0);
  };
  while (walk.advance(expand)) {
  }
  const auto state_at = [&](size_t node) {
    return start ? reached_at(node).then(*start) : reached_at(node);
  };
  if (start)
    set.before = Goal(layout).with_home(set.before.home_pieces() & ~layout.moved_by(*start));
  // Each case is shown in the alignment with the most stickers right, and the simplest cases come
  // first.
  std::vector<std::tuple<size_t, std::string, size_t>> order;
  order.reserve(walk.size());
  for (size_t node = 0; node < walk.size(); ++node) {
    heed_budget(kListingCases);
    const StickerMap pattern = set.after.pattern_of(state_at(node));
    size_t wrong = 0;
    for (size_t place = 0; place < layout.stickers(); ++place)
      wrong += pattern[place] != set.after.colours()[place] ? 1 : 0;
    order.emplace_back(wrong, text_of(pattern), node);
  }
  std::ranges::sort(order);
  std::vector<Effect> turns;
  for (const Moves& turn : set.free.choices()) turns.push_back(puzzle.effect_of(turn));
  std::unordered_set<Key> seen;
  for (const auto& entry : order) {
    heed_budget(kListingCases);
    const Effect state = state_at(std::get<2>(entry));
    if (seen.contains(set.after.case_of(state))) continue;
    if (!set.after.met_by(state))
      set.cases.push_back({fmt::format("{} {}", set.name, set.cases.size() + 1), state});
    for (const Effect& last : turns) {
      for (const Effect& first : turns)
        seen.insert(set.after.case_of(last.then(state).then(first)));
    }
  }
}

void take_like_pieces_alike(CaseSet& set) {
  set.is_alike = true;
  set.before = set.before.with_like_pieces_alike();
  set.after = set.after.with_like_pieces_alike();
  std::set<Key> seen = {set.after.case_of(Effect(set.after.layout().stickers()))};
  std::erase_if(set.cases,
                [&](const Case& one) { return !seen.insert(set.after.case_of(one.state)).second; });
}

CaseSet single_case(const Puzzle& puzzle, const Effect& effect, const Goal& after,
                    const FreeTurns& free) {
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
