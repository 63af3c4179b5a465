#include "solver/solve/steps/human_way.h"

namespace twistbook {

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

}  // namespace twistbook
