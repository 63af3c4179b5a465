#include "solver/solve/steps/shortest_source.h"

#include <fmt/format.h>

#include <set>

#include "base/error.h"
#include "puzzle/respelling.h"
#include "search/chooser.h"

namespace twistbook {

ShortestSource::ShortestSource(const Step& step, size_t memory, const SearchMeans& means,
                               bool counts_slices, const Cost* own_cost)
    : name_(step.name),
      moves_(*step.moves),
      goal_(step.after),
      memory_(memory),
      means_(means),
      own_cost_(own_cost) {
  if (!counts_slices) return;
  const Puzzle& puzzle = moves_.puzzle();
  const MoveSet with_slices = MoveSet::usual(puzzle, Metric::stm);
  if (with_slices.moves() == MoveSet::usual(puzzle).moves()) return;
  if (moves_.moves() == MoveSet::usual(puzzle).moves() && means.guidance.store != nullptr)
    held_ = means.guidance.store->held(with_slices);
  if (held_ == nullptr)
    reject(
        "step '{}' is shortest in stm only by all the faces of a puzzle with fixed centres: use "
        "«lookup ‹optimal›»",
        name_);
}

Word ShortestSource::in_own_moves(const Word& found) const {
  if (held_ == nullptr) return found;
  const Puzzle& puzzle = moves_.puzzle();
  const auto faces = Respeller(puzzle).in_default_moves(held_->as_turned(found, puzzle.identity()));
  if (!faces || faces->turns.size() > Word::kCapacity)
    throw std::logic_error("a string of slices has no spelling in faces");
  return Word::of(faces->turns);
}

bool ShortestSource::can_solve(const Effect& state) const {
  std::call_once(has_group_, [&] { group_.emplace(goal_.layout().stickers(), moves_.effects()); });
  return group_ && (group_->contains(state) || group_->solutions(goal_, {state}).front());
}

void ShortestSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Effect state = question.undone.inverse();
  if (!can_solve(state)) return;
  const Cost& cost = own_cost_ != nullptr ? *own_cost_ : question.cost;
  const size_t earlier = offers.size();
  for (const Word& word : question.listed) {
    if (goal_.met_by(state.then(moves_.puzzle().effect_of(word))))
      offers.push_back({cost.added(question.tail, word), word});
  }
  if (offers.size() > earlier) return;
  Progress quiet;
  StateSearch search(held_ != nullptr ? held_->moves() : moves_, goal_, memory_, means_.guidance);
  Progress& progress = means_.progress != nullptr ? *means_.progress : quiet;
  // Its first move may cancel the line's last.
  const int most =
      std::min(kMaxDepth, question.cost.longest_within(question.most) + 2 * moves_.longest_move());
  const std::optional<Word> first = search.shortest(state, most, progress, question.stop);
  if (!first) return;
  std::set<Word> words = {*first};
  if (cost.is_ease()) {
    std::mutex mutex;
    const StateSearch::Visit keep = [&](const Word& word) {
      const std::lock_guard lock(mutex);
      words.insert(word);
    };
    search.list(state, moves_.length_of(*first), keep, progress, question.stop);
  }
  for (const Word& found : words) {
    const Word word = in_own_moves(found);
    offers.push_back({cost.added(question.tail, word), word});
  }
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
