#include "solver/solve/steps/fallback_source.h"

#include <stdexcept>

namespace twistbook {
namespace {

std::optional<Offer> cheapest_offer(const StepSource& source, Question question) {
  std::vector<Offer> offers;
  if (!source.deepens()) source.offer(question, offers);
  for (question.most = 0; source.deepens() && source.work(question.most) > 0; ++question.most) {
    source.offer(question, offers);
    if (!offers.empty() || question.stop.requested()) break;
  }
  if (offers.empty()) return std::nullopt;
  return cheapest_of(question.cost.puzzle(), offers);
}

}  // namespace

void FallbackSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Puzzle& puzzle = question.cost.puzzle();
  Effect undone = question.undone;
  Word tail = question.tail;
  Route route;
  for (const Leg& leg : legs_) {
    const std::optional<Offer> best =
        cheapest_offer(*leg.source, {question.cost, undone, tail, kNoLimit, 1, question.stop});
    if (!best) return;
    route.parts.push_back({leg.name, best->word.moves(), leg.source->process_of(*best)});
    undone = puzzle.effect_of(best->word).inverse().then(undone);
    tail = tail_after(puzzle, tail, best->word);
  }
  offers.push_back(question.price(std::move(route)));
}

void FallbackSource::report_wrong_offer() const {
  legs_.front().source->report_wrong_offer();
  throw std::logic_error("a fallback does not reach its goal");
}

}  // namespace twistbook
