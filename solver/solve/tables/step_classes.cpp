#include "solver/solve/tables/step_classes.h"

#include "base/budget.h"

namespace twistbook {

StepClass StepClassifier::classify(const Step& step) {
  heed_budget("preparing the method");
  const auto [known, is_new] = starts_.try_emplace(step.before, Start{step.before, {}});
  Start& start = known->second;
  for (size_t i = 0; is_new && i < group_.members().size(); ++i) {
    const Goal before = step.before.image(*group_.members()[i]);
    if (before < start.least) start = {before, {}};
    if (before == start.least) start.ways.push_back(group_.members()[i]);
  }
  StepClass least{start.least, step.after.image(*start.ways.front()), start.ways.front(), 0};
  for (const Symmetry* symmetry : std::span(start.ways).subspan(1)) {
    if (const Goal after = step.after.image(*symmetry); after < least.after)
      least = {start.least, after, symmetry, 0};
  }
  const MoveSet& moves = *step.moves;
  const uint64_t seed =
      hash_bytes(moves.moves(), static_cast<uint64_t>(moves.puzzle().fingerprint()));
  least.metric = moves.metric();
  least.key =
      to_key(least.after.hash(least.before.hash(seed + static_cast<uint64_t>(least.metric))));
  return least;
}

}  // namespace twistbook
