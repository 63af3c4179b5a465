#include "solver/solve/steps/human_way.h"

#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

constexpr size_t kWaysAfterTrigger = 4;

/// A turn, a free turn and the first undone, after any free turn. Each keeps the goal.
std::vector<Moves> triggers_keeping(const MoveSet& turns, const Goal& goal) {
  const Puzzle& puzzle = turns.puzzle();
  const Moves free = moves_keeping(turns, goal);
  std::vector<Moves> triggers;
  for (const MoveId turn : turns.moves()) {
    for (const MoveId middle : std::ranges::count(free, turn) == 0 ? free : Moves()) {
      const Moves trigger = {turn, middle, puzzle.inverse(turn)};
      if (!goal.met_by(puzzle.effect_of(trigger))) continue;
      triggers.push_back(trigger);
      for (const MoveId first : free)
        triggers.push_back({first, turn, middle, puzzle.inverse(turn)});
    }
  }
  return triggers;
}

}  // namespace

std::vector<HumanWay> human_ways(const StepSource& source, const Plan::Choice& choice,
                                 const Cost& cost, const HumanQuestion& asked, const Stop& stop) {
  const Puzzle& puzzle = cost.puzzle();
  const Start& start = asked.start;
  const Effect undone = start.state.inverse();
  const Word no_tail;
  std::vector<Offer> offers;
  source.offer({.cost = cost,
                .undone = undone,
                .tail = no_tail,
                .most = kNoLimit,
                .wanted = asked.wanted,
                .stop = stop,
                .grip = start.grip,
                .is_inspection = asked.rotates_freely},
               offers);
  std::vector<HumanWay> ways;
  for (const Offer& offer : offers) {
    HumanWay way{{}, offer.cost, start.state, choice.pieces};
    const bool is_as_made = offer.route && offer.route->grip != nullptr;
    const Symmetry& last_grip = is_as_made ? *offer.route->grip : puzzle.symmetries().front();
    if (!is_as_made) {
      // It is in the method's own grip.
      way.moves = rotation_between(puzzle, *start.grip, last_grip);
      way.cost += asked.rotates_freely ? 0 : cost.of(way.moves);
      std::ranges::copy(offer.moves(), std::back_inserter(way.moves));
    }
    for (const SolvedStep& part :
         is_as_made ? std::span(offer.route->parts) : std::span<const SolvedStep>()) {
      std::ranges::copy(part.moves, std::back_inserter(way.moves));
      if (part.spelling.empty()) continue;
      ++way.algorithms;
      way.which_case = part.which_case;
      way.algorithm = part.core;
    }
    way.reached = start.state.then(start.grip->forward)
                      .then(puzzle.effect_of(way.moves))
                      .then(last_grip.backward);
    if (!choice.step.after.met_by(way.reached)) source.report_wrong_offer();
    if (asked.turns == nullptr || asked.turns->contains_all(turns_of(puzzle, way.moves)))
      ways.push_back(std::move(way));
  }
  return ways;
}

std::vector<HumanWay> ways_rotating_midway(const StepSource& source, const Stage& stage,
                                           const Plan::Choice& choice, const Cost& cost,
                                           const HumanQuestion& asked, const Stop& stop) {
  const Puzzle& puzzle = cost.puzzle();
  const Symmetry& grip = *asked.start.grip;
  std::vector<HumanWay> ways;
  if (std::ranges::count(stage.habits.grips, &grip) == 0) return ways;
  for (const Moves& trigger :
       triggers_keeping(*stage.habits.turns, choice.step.before.image(grip))) {
    Start next = asked.start;
    next.state = next.state.then(puzzle.effect_of(without_grips(puzzle, grip, trigger, grip)));
    if (asked.turns != nullptr && !asked.turns->contains_all(trigger)) continue;
    for (HumanWay& way :
         human_ways(source, choice, cost, {next, kWaysAfterTrigger, true, asked.turns}, stop)) {
      if (opening_rotations(puzzle, way.moves) != 1 || way.moves.size() == 1) continue;
      way.moves.insert(way.moves.begin(), trigger.begin(), trigger.end());
      // People mostly make the free turn as they rotate, or before.
      const auto rotation = way.moves.begin() + std::ssize(trigger);
      if (puzzle.effect_of(Moves{rotation[0], rotation[1]}) ==
          puzzle.effect_of(Moves{rotation[1], rotation[0]}))
        std::iter_swap(rotation, rotation + 1);
      way.cost = cost.of(way.moves);
      ways.push_back(std::move(way));
    }
  }
  return ways;
}

}  // namespace twistbook
