#include "solver/solve/steps/eye_source.h"

#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// A first step has far more cases than its table holds, so more moves may come before the string.
constexpr int kSetupOfFirstStep = 2;
constexpr int kSetupOfLaterSteps = 1;
/// Dearer ones hardly ever lead to the easiest way.
constexpr size_t kMostEyeSetups = 200;

Setups easiest_of(const Setups& all, const Cost& cost) {
  std::vector<Setup> setups = *all;
  std::ranges::stable_sort(setups, {}, [&](const Setup& setup) { return cost.of(setup.word); });
  if (setups.size() > kMostEyeSetups) setups.erase(setups.begin() + kMostEyeSetups, setups.end());
  return std::make_shared<const std::vector<Setup>>(std::move(setups));
}

/// Those from which the turns can lead to `last`, as a wide turn does by taking the centres along.
std::vector<const Symmetry*> grips_leading_to(const Symmetry& last, const MoveSet& turns) {
  const Puzzle& puzzle = turns.puzzle();
  const PieceSet still = puzzle.spec().frame & ~turns.touched();
  std::vector<const Symmetry*> grips;
  for (const Symmetry& first : puzzle.symmetries()) {
    if (first.notation &&
        (puzzle.layout().moved_by(last.backward.then(first.forward)) & still).none())
      grips.push_back(&first);
  }
  return grips;
}

}  // namespace

EyeSource::EyeSource(const Stage& stage, const Step& step, Shared& shared)
    : step_(step),
      cost_(shared.costs
                .try_emplace(&stage, *stage.habits.turns, Metric::htm,
                             &shared.person.hands_for(stage))
                .first->second) {
  const Puzzle& puzzle = step.moves->puzzle();
  const std::shared_ptr<const MoveSet>& turns = stage.habits.turns;
  // The first step has nothing to keep, so it may begin in any grip.
  const bool is_first = step.before == shared.method.stages.front().whole.before;
  std::vector<const Symmetry*> grips = stage.habits.grips;
  if (grips.empty()) grips = {&puzzle.symmetries().front()};
  // The method's goals say nothing of pieces that its own moves leave alone, as a wide turn does
  // not.
  const PieceSet still = turns->touched() & ~shared.method.moves.touched();
  for (const Symmetry* grip : grips) {
    const Step seen{step.name,
                    is_first ? Goal(puzzle.layout()) : step.before.with_home(still).image(*grip),
                    step.after.with_home(still).image(*grip), turns};
    Setups& setups = shared.setups[{turns.get(), seen.before}];
    if (!setups)
      setups =
          easiest_of(setups_for(seen, is_first ? kSetupOfFirstStep : kSetupOfLaterSteps), cost_);
    views_.push_back({grip, is_first ? grips_leading_to(*grip, *turns) : std::vector{grip},
                      &shared.tables.table_for(seen, *cost_.hands()), setups});
  }
}

/// Keeps `ways` in order, and no longer than is wanted.
void EyeSource::add_ways(const Question& question, const View& view, const Symmetry& first_grip,
                         std::vector<Way>& ways) const {
  const Puzzle& puzzle = cost_.puzzle();
  // Seen from the last grip, whose colours name the faces.
  const Effect undone = first_grip.backward.then(question.undone).then(view.grip->forward);
  const Moves rotation = rotation_between(puzzle, *question.grip, first_grip);
  Moves moves;
  const auto add = [&](const Setup& setup, const Word& core) {
    moves = rotation;
    moves.insert(moves.end(), setup.word.begin(), setup.word.end());
    append_cancelling(puzzle, moves, core);
    const int cost =
        cost_.of(std::span(moves).subspan(question.is_inspection ? rotation.size() : 0));
    if (ways.size() == question.wanted && cost >= ways.back().cost) return;
    if (std::ranges::count(ways, moves, &Way::moves) > 0) return;
    ways.insert(std::ranges::upper_bound(ways, cost, {}, &Way::cost),
                {cost, moves, view.grip, core.empty() ? nullptr : &core});
    if (ways.size() > question.wanted) ways.pop_back();
  };
  for (const Setup& setup : *view.setups) {
    const Effect left = setup.undone.then(undone);
    if (view.table->step().after.met_by(left)) {
      add(setup, {});
      continue;
    }
    for (const EasyTable::Entry& entry : view.table->strings_for(left)) add(setup, entry.word);
  }
}

void EyeSource::offer(const Question& question, std::vector<Offer>& offers) const {
  if (step_.after.met_by(question.undone.inverse()))
    return offers.push_back(offer_of(0, {.parts = {}, .grip = question.grip}));
  std::vector<Way> ways;
  for (const View& view : views_) {
    for (const Symmetry* first_grip : view.first_grips) add_ways(question, view, *first_grip, ways);
  }
  for (const Way& way : ways) {
    const SolvedStep part{.name = step_.name,
                          .moves = way.moves,
                          .process = {},
                          .core = way.core != nullptr ? way.core->moves() : Moves{},
                          .grip = way.grip};
    offers.push_back(offer_of(
        way.cost, {.parts = {part},
                   .moves = without_grips(cost_.puzzle(), *question.grip, way.moves, *way.grip),
                   .grip = way.grip}));
  }
}

}  // namespace twistbook
