#include "solver/steps/shortest_source.h"

#include <fmt/format.h>

#include "search/guide/state_search.h"

namespace twistbook {

ShortestSource::ShortestSource(const Step& step, Metric metric, size_t memory,
                               const SearchMeans& means)
    : name_(step.name),
      moves_(step.moves->puzzle(), step.moves->moves(), metric),
      group_(step.after.layout().stickers(), moves_.effects()),
      goal_(step.after),
      memory_(memory),
      means_(means) {}

bool ShortestSource::can_solve(const Effect& state) const {
  return group_.contains(state) || group_.solutions(goal_, {state}).front();
}

void ShortestSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Effect state = question.undone.inverse();
  if (!can_solve(state)) return;
  Progress quiet;
  StateSearch search(moves_, goal_, state, memory_, means_.guidance);
  // Its first move may cancel the line's last.
  const int most = std::min(kMaxDepth, question.most + 2 * moves_.longest_move());
  if (const std::optional<Word> word = shortest_by(
          search, most, means_.progress != nullptr ? *means_.progress : quiet, question.stop))
    offers.push_back({question.cost.added(question.tail, *word), *word});
}

std::string ShortestSource::lack(const Effect& state) const {
  if (!can_solve(state))
    return fmt::format("no solution was found: the moves {} cannot do step '{}'", moves_.text(),
                       name_);
  return fmt::format(
      "the search for a shortest '{}' was stopped: «lookup» keeps its best so far, and goes on "
      "from there",
      name_);
}

}  // namespace twistbook
