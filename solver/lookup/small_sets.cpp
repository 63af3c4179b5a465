#include "solver/lookup/small_sets.h"

#include <deque>
#include <mutex>
#include <set>

#include "notation/move_list.h"
#include "puzzle/canonical.h"
#include "puzzle/group.h"
#include "puzzle/respelling.h"
#include "search/chooser.h"

namespace twistbook {
namespace {

/// In probes for one length. Every set is tried this far before any goes further.
constexpr std::array kWorkOfRounds = {3e4, 2e5, 1e6, 5e6};

/// One state, in one set that can solve it.
struct Trial {
  Trial(const MoveSet& moves, const Goal& goal, const Effect& start, size_t memory)
      : search(moves, goal, memory, {}), state(start) {}

  StateSearch search;
  const Effect& state;
  int length = 1;
};

}  // namespace

SmallSets::SmallSets(const MoveSet& moves) : moves_(moves) {
  const Puzzle& puzzle = moves.puzzle();
  std::set<std::string> seen;
  for (const std::string& list : puzzle.spec().small_move_sets) {
    const Moves listed = parse_move_list(puzzle, list);
    for (const Symmetry& side : puzzle.symmetries()) {
      const MoveSet set(puzzle, image_of(side, listed), Metric::stm);
      if (seen.insert(set.text()).second && set.moves().size() < moves.moves().size() &&
          without_slices(moves, set.moves()))
        sets_.push_back(set);
    }
  }
}

std::vector<Word> SmallSets::search(const Goal& goal, const std::vector<const Effect*>& states,
                                    size_t memory, const Stop& stop) const {
  const Puzzle& puzzle = moves_.puzzle();
  std::deque<Trial> trials;
  for (const MoveSet& set : sets_) {
    const Goal untouched = goal.ignoring(set.touched());
    std::vector<const Effect*> near;
    std::vector<Effect> copies;
    for (const Effect* state : states) {
      if (!untouched.met_by(*state)) continue;
      near.push_back(state);
      copies.push_back(*state);
    }
    if (near.empty()) continue;
    const auto solutions = Group(puzzle.layout().stickers(), set.effects()).solutions(goal, copies);
    for (size_t at = 0; at < near.size(); ++at) {
      if (solutions[at]) trials.emplace_back(set, goal, *near[at], memory / sets_.size());
    }
  }
  std::mutex mutex;
  std::set<Word> found;
  const StateSearch::Visit keep = [&](const Word& word) {
    const std::optional<Moves> spelt = without_slices(moves_, word);
    if (!spelt || spelt->size() > Word::kCapacity) return;
    const std::lock_guard lock(mutex);
    found.insert(canonical_image(puzzle, Word::of(*spelt), puzzle.symmetries().front(), false));
  };
  Progress quiet;
  for (const double most_work : kWorkOfRounds) {
    for (Trial& trial : trials) {
      while (found.empty() && trial.length < kMaxDepth &&
             trial.search.plan(trial.length, {&trial.state}, quiet, stop) <= most_work &&
             trial.search.run(keep, quiet, stop))
        ++trial.length;
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace twistbook
