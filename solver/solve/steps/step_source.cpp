#include "solver/solve/steps/step_source.h"

#include <stdexcept>

#include "puzzle/canonical.h"

namespace twistbook {

Offer Question::price(Route route) const {
  for (const SolvedStep& part : route.parts)
    append_cancelling(cost.puzzle(), route.moves, part.moves);
  const int total = cost.added(tail, route.moves) + route.surcharge;
  return offer_of(total, std::move(route));
}

void StepSource::report_wrong_offer() const {
  throw std::logic_error("a step does not reach its goal");
}

Offer& cheapest_of(const Puzzle& puzzle, std::span<Offer> offers) {
  const int least = std::ranges::min_element(offers, {}, &Offer::cost)->cost;
  Offer* best = &offers.front();
  for (Offer& offer : offers) {
    if (offer.cost != least) continue;
    offer.word = canonical_image(puzzle, offer.word, puzzle.symmetries().front(), false);
    if (best->cost != least || offer.word < best->word) best = &offer;
  }
  return *best;
}

Word tail_after(const Puzzle& puzzle, const Word& tail, std::span<const MoveId> more) {
  thread_local Moves line;
  line.assign(tail.begin(), tail.end());
  append_cancelling(puzzle, line, more);
  return Word::of(std::span(line).last(std::min(line.size(), Word::kCapacity)));
}

}  // namespace twistbook
