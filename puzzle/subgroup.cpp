#include "puzzle/subgroup.h"

#include <algorithm>

#include "base/error.h"

namespace twistbook {
namespace {

/// The colours of a larger group take seconds to count, and seldom say all.
constexpr double kMostEffectsCounted = 1e25;

/// The whole orbits of like pieces that the generators keep looking solved.
PieceSet like_pieces_kept(const Layout& layout, const std::vector<Effect>& generators) {
  PieceSet kept;
  for (const std::string& name : layout.orbits()) {
    const PieceSet& orbit = layout.sets().at(name);
    const Goal solved = Goal(layout).with_solved(orbit);
    if (contains(layout.like_pieces(), orbit) &&
        std::ranges::all_of(generators,
                            [&](const Effect& effect) { return solved.met_by(effect); }))
      kept |= orbit;
  }
  return kept;
}

}  // namespace

Subgroup::Subgroup(const Layout& layout, const PieceSet& pieces,
                   const std::vector<Effect>& generators, const std::vector<Effect>& wider)
    : layout_(&layout), pieces_(pieces), alike_(like_pieces_kept(layout, generators)) {
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (alike_[layout.piece_of(sticker)]) alike_stickers_.push_back(sticker);
  }
  generate(generators);
  std::vector<Effect> all(wider.size());
  std::ranges::transform(wider, all.begin(), [&](const Effect& effect) { return masked(effect); });
  try {
    const Group known(layout.stickers(), all);
    // The one order divides the other, but large ones are rounded.
    is_colouring_ =
        known.order() <= kMostEffectsCounted &&
        known.stabiliser(Goal(layout).with_labels(labels())).order() < 1.5 * group_->order();
  } catch (const Error&) {
    // There are too many patterns to count, so the group is always asked.
    is_colouring_ = false;
  }
}

Effect Subgroup::masked(Effect effect) const {
  for (const size_t sticker : alike_stickers_) effect.send(sticker, sticker);
  return effect;
}

void Subgroup::generate(const std::vector<Effect>& generators) {
  generators_.clear();
  for (const Effect& generator : generators) generators_.push_back(masked(generator));
  std::sort(generators_.begin(), generators_.end());
  group_ = std::make_shared<const Group>(layout_->stickers(), generators_);
  hash_ = 0;
  for (const Effect& generator : generators_) hash_ = generator.hash(hash_);
}

Subgroup Subgroup::image(const Symmetry& symmetry) const {
  std::vector<Effect> images;
  images.reserve(generators_.size());
  for (const Effect& generator : generators_) images.push_back(symmetry.image(generator));
  Subgroup result = *this;
  if (std::ranges::all_of(images, [&](const Effect& image) { return contains(image); }))
    return result;
  result.pieces_ = layout_->carry(pieces_, symmetry.forward);
  result.generate(images);
  return result;
}

StickerMap Subgroup::labels() const {
  StickerMap labels = StickerMap::counting(layout_->stickers());
  for (const size_t sticker : alike_stickers_) labels.set(sticker, layout_->look_of(sticker));
  for (const Effect& generator : generators_) {
    for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
      const auto [kept, lost] = std::minmax({labels[sticker], labels[generator[sticker]]});
      if (kept != lost) labels.replace(lost, kept);
    }
  }
  return labels;
}

}  // namespace twistbook
