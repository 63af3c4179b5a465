#include "puzzle/subgroup.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"

namespace twistbook {
namespace {

std::vector<Effect> in_order(std::vector<Effect> effects) {
  std::sort(effects.begin(), effects.end());
  return effects;
}

}  // namespace

Subgroup::Subgroup(size_t stickers, const PieceSet& pieces, std::vector<Effect> generators)
    : stickers_(stickers),
      pieces_(pieces),
      generators_(in_order(std::move(generators))),
      group_(stickers, generators_) {
  for (const Effect& generator : generators_) hash_ = generator.hash(hash_);
}

Subgroup::Subgroup(const Layout& layout, const PieceSet& pieces, std::vector<Effect> generators,
                   const std::vector<Effect>& all)
    : Subgroup(layout.stickers(), pieces, std::move(generators)) {
  try {
    const Group allowed = Group(stickers_, all).stabiliser(Goal(layout).with_labels(labels()));
    // The one order divides the other, but large ones are rounded.
    is_colouring_ = allowed.order() < 1.5 * group_.order();
  } catch (const Error&) {
    // There are too many patterns to count, so the group is always asked.
    is_colouring_ = false;
  }
}

Subgroup Subgroup::image(const Layout& layout, const Symmetry& symmetry) const {
  std::vector<Effect> images;
  images.reserve(generators_.size());
  for (const Effect& generator : generators_) images.push_back(symmetry.image(generator));
  if (in_order(images) == generators_) return *this;
  Subgroup result(stickers_, layout.carry(pieces_, symmetry.forward), std::move(images));
  result.is_colouring_ = is_colouring_;
  return result;
}

StickerBytes Subgroup::labels() const {
  StickerBytes labels;
  std::iota(labels.begin(), labels.end(), uint8_t{0});
  for (const Effect& generator : generators_) {
    for (size_t sticker = 0; sticker < stickers_; ++sticker) {
      const auto [kept, lost] = std::minmax({labels[sticker], labels[generator[sticker]]});
      if (kept != lost) std::ranges::replace(labels, lost, kept);
    }
  }
  return labels;
}

}  // namespace twistbook
