#include "search/join/meeting.h"

#include <algorithm>
#include <optional>

namespace twistbook {
namespace {

/// The renaming of colours that undoes a symmetry on both patterns, if there is one. Ignored stays
/// ignored.
std::optional<StickerMap> find_renaming(const Symmetry& symmetry, const StickerMap& start,
                                        const StickerMap& end) {
  StickerMap renamed(start.size());
  for (const StickerMap* pattern : {&start, &end}) {
    for (size_t place = 0; place < symmetry.forward.size(); ++place) {
      const size_t from = (*pattern)[place];
      const size_t to = (*pattern)[symmetry.forward[place]];
      if ((from == 0) != (to == 0) || (renamed[from] != 0 && renamed[from] != to))
        return std::nullopt;
      renamed.set(from, to);
    }
  }
  return renamed;
}

}  // namespace

Meeting::Meeting(const MoveSet& moves, const StickerMap& start, const StickerMap& end,
                 const SymmetryGroup& allowed, IdleTurns idle)
    : moves_(moves),
      start_(within_width(start)),
      end_(within_width(end)),
      idle_(std::move(idle)),
      group_(moves.puzzle(), allowed.with_inverses() && is_round_trip(),
             [&](const Symmetry& symmetry) {
               return std::ranges::count(allowed.members(), &symmetry) > 0 &&
                      find_renaming(symmetry, start_, end_);
             }),
      half_group_(group_.without_inverses()) {
  const size_t width = puzzle().width();
  for (const Symmetry* symmetry : group_.members()) {
    const StickerMap renamed = find_renaming(*symmetry, start_, end_).value_or(start_);
    pattern_maps_.insert(pattern_maps_.end(), renamed.data(), renamed.data() + width);
    pattern_maps_.insert(pattern_maps_.end(), symmetry->backward.data(),
                         symmetry->backward.data() + width);
  }
}

bool Meeting::satisfied_by(const Effect& effect) const { return end_.gathered(effect) == start_; }

}  // namespace twistbook
