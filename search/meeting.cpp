#include "search/meeting.h"

#include <algorithm>
#include <optional>

namespace twistbook {
namespace {

/// The renaming of colours that undoes a symmetry on both patterns, if there is one. Ignored stays
/// ignored.
std::optional<StickerBytes> find_renaming(const Symmetry& symmetry, const StickerBytes& start,
                                          const StickerBytes& end) {
  StickerBytes renamed{};
  for (const StickerBytes* pattern : {&start, &end}) {
    for (size_t place = 0; place < symmetry.forward.size(); ++place) {
      const uint8_t from = (*pattern)[place];
      const uint8_t to = (*pattern)[symmetry.forward[place]];
      if ((from == 0) != (to == 0) || (renamed[from] != 0 && renamed[from] != to))
        return std::nullopt;
      renamed[from] = to;
    }
  }
  return renamed;
}

/// Colours index a table as wide as the kernel, so a puzzle that fills it must leave one sticker at
/// 0. That loses nothing: with every other colour in use once, the last sticker has nowhere else to
/// be.
StickerBytes within_width(StickerBytes pattern, size_t width) {
  std::ranges::replace_if(
      pattern, [&](uint8_t colour) { return colour >= width; }, 0);
  return pattern;
}

}  // namespace

Meeting::Meeting(const MoveSet& moves, const StickerBytes& start, const StickerBytes& end,
                 const SymmetryGroup& allowed, IdleTurns idle)
    : moves_(moves),
      start_(within_width(start, puzzle().width())),
      end_(within_width(end, puzzle().width())),
      idle_(std::move(idle)),
      group_(moves.puzzle(), allowed.with_inverses() && is_round_trip(),
             [&](const Symmetry& symmetry) {
               return std::ranges::count(allowed.members(), &symmetry) > 0 &&
                      find_renaming(symmetry, start_, end_);
             }),
      half_group_(group_.without_inverses()) {
  const size_t width = puzzle().width();
  for (const Symmetry* symmetry : group_.members()) {
    const StickerBytes renamed = find_renaming(*symmetry, start_, end_).value_or(StickerBytes{});
    pattern_maps_.insert(pattern_maps_.end(), renamed.data(), renamed.data() + width);
    pattern_maps_.insert(pattern_maps_.end(), symmetry->backward.data(),
                         symmetry->backward.data() + width);
  }
}

bool Meeting::satisfied_by(const Effect& effect) const {
  StickerBytes arrived;
  puzzle().kernels().gather(end_.data(), effect.data(), arrived.data());
  return std::memcmp(arrived.data(), start_.data(), effect.size()) == 0;
}

}  // namespace twistbook
