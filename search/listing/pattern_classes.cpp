#include "search/listing/pattern_classes.h"

#include <algorithm>

namespace twistbook {

PatternClasses::PatternClasses(const Goal& goal, const SymmetryGroup& group)
    : goal_(goal),
      kernels_(group.puzzle().kernels()),
      members_(group.members()),
      colours_(within_width(goal.colours())) {
  const size_t width = group.puzzle().width();
  for (const Symmetry* symmetry : members_) {
    StickerMap renamed(colours_.size());
    for (size_t place = 0; place < symmetry->forward.size(); ++place)
      renamed.set(colours_[place], colours_[symmetry->forward[place]]);
    maps_.insert(maps_.end(), renamed.data(), renamed.data() + width);
    maps_.insert(maps_.end(), symmetry->backward.data(), symmetry->backward.data() + width);
  }
}

PatternClasses::Class PatternClasses::classify(const Effect& process) const {
  Class found{colours_.gathered(process), {process.size(), StickerMap::Unset{}}, 0};
  kernels_.least_image(found.pattern.data(), nullptr, maps(), found.least.data());
  found.key = found.least.hash();
  return found;
}

uint64_t PatternClasses::key_of(const Effect& process) const {
  const Class found = classify(process);
  if (goal_.is_colouring()) return found.key;
  uint64_t counts = UINT64_MAX;
  for_each_carrier(found, [&](const Symmetry& symmetry) {
    counts = std::min(counts, goal_.counts_solved_by(symmetry.image(process)));
  });
  return mix(found.key + counts);
}

Moves moves_keeping(const MoveSet& moves, const Goal& goal) {
  Moves keeping = moves.moves();
  std::erase_if(keeping,
                [&](MoveId move) { return !goal.met_by(moves.puzzle().moves()[move].effect); });
  return keeping;
}

SymmetryGroup symmetries_keeping(const MoveSet& moves, std::initializer_list<const Goal*> goals) {
  return {moves.puzzle(), false, [&](const Symmetry& symmetry) {
            return moves.preserved_by(symmetry) &&
                   std::ranges::all_of(
                       goals, [&](const Goal* goal) { return goal->image(symmetry) == *goal; });
          }};
}

}  // namespace twistbook
