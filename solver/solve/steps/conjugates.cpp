#include "solver/solve/steps/conjugates.h"

#include <set>

namespace twistbook {
namespace {

/// There are so many commutators that a longer setup is tried only where none so short will do.
constexpr size_t kShortSetup = 2;

}  // namespace

Conjugates::Conjugates(const Puzzle& puzzle, const std::vector<Moves>& algorithms,
                       bool are_commutators)
    : puzzle_(puzzle), are_commutators_(are_commutators) {
  std::set<Moves> all(algorithms.begin(), algorithms.end());
  for (const Moves& algorithm :
       are_commutators ? std::span(algorithms) : std::span<const Moves>()) {
    for (const Symmetry& side : puzzle.symmetries()) {
      const Moves image = image_of(puzzle, side, algorithm);
      all.insert({image, invert(puzzle, image)});
    }
  }
  algorithms_.assign(all.begin(), all.end());
  for (size_t at = 0; at < algorithms_.size(); ++at)
    by_effect_.emplace(puzzle.effect_of(algorithms_[at]).hash(), at);
}

Moves Conjugates::between(const Word& setup, const Moves& algorithm) const {
  Moves moves = setup.moves();
  for (const Moves& more : {algorithm, invert(puzzle_, setup)}) {
    if (are_commutators_) {
      append_cancelling(puzzle_, moves, more);
    } else {
      moves.insert(moves.end(), more.begin(), more.end());
    }
  }
  return moves;
}

std::optional<Conjugates::Found> Conjugates::easiest(const Effect& effect,
                                                     const std::vector<Setup>& setups,
                                                     const Hands& hands) const {
  std::optional<Found> best;
  std::pair<int, size_t> least = {INT32_MAX, 0};
  size_t longest = SIZE_MAX;
  for (const Setup& setup : setups) {
    if (setup.word.size() > longest) break;
    const Effect inner = setup.undone.then(effect).then(puzzle_.effect_of(setup.word));
    for (auto [known, end] = by_effect_.equal_range(inner.hash()); known != end; ++known) {
      const Moves& algorithm = algorithms_[known->second];
      const Found found{between(setup.word, algorithm), &algorithm};
      const std::pair cost{hands.cost_of(found.moves), known->second};
      if (cost >= least) continue;
      least = cost;
      best = found;
      if (are_commutators_) longest = std::max(kShortSetup, setup.word.size());
    }
  }
  return best;
}

}  // namespace twistbook
