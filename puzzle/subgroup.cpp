#include "puzzle/subgroup.h"

#include <algorithm>

#include "base/error.h"

namespace twistbook {
namespace {

/// The colours of a larger group take seconds to count, and seldom say all.
constexpr double kMostEffectsCounted = 1e25;

/// Like pieces with more patterns than this are taken to have them all.
constexpr size_t kMostPatternsInMixture = 2000;

PieceSet orbits_of_like_pieces(const Layout& layout) {
  PieceSet alike;
  for (const std::string& name : layout.orbits()) {
    const PieceSet& orbit = layout.sets().at(name);
    if (contains(layout.like_pieces(), orbit)) alike |= orbit;
  }
  return alike;
}

double count_arrangements(const Layout& layout, const std::vector<size_t>& stickers) {
  std::map<size_t, double> so_far;
  double ways = 1;
  double placed = 0;
  for (const size_t sticker : stickers) ways = ways * ++placed / ++so_far[layout.look_of(sticker)];
  return ways;
}

}  // namespace

Subgroup::Subgroup(const Layout& layout, const PieceSet& pieces,
                   const std::vector<Effect>& generators, const std::vector<Effect>& wider)
    : layout_(&layout), pieces_(pieces), alike_(orbits_of_like_pieces(layout)) {
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (alike_[layout.piece_of(sticker)]) masked_stickers_.push_back(sticker);
  }
  generate(generators);
  std::vector<Effect> all(wider.size());
  std::ranges::transform(wider, all.begin(), [&](const Effect& effect) { return masked(effect); });
  try {
    const Group known(layout.stickers(), all);
    // The one order divides the other, but large ones are rounded.
    is_colouring_ =
        mixtures_.empty() && known.order() <= kMostEffectsCounted &&
        known.stabiliser(Goal(layout).with_labels(labels())).order() < 1.5 * group_->order();
  } catch (const Error&) {
    // There are too many patterns to count, so the group is always asked.
    is_colouring_ = false;
  }
}

Effect Subgroup::masked(Effect effect) const {
  for (const size_t sticker : masked_stickers_) effect.send(sticker, sticker);
  return effect;
}

void Subgroup::generate(const std::vector<Effect>& generators) {
  generators_.clear();
  for (const Effect& generator : generators) generators_.push_back(masked(generator));
  std::sort(generators_.begin(), generators_.end());
  group_ = std::make_shared<const Group>(layout_->stickers(), generators_);
  hash_ = 0;
  mixing_ = generators;
  const Goal looking_solved = Goal(*layout_).with_solved(alike_);
  if (std::ranges::all_of(mixing_, [&](const Effect& one) { return looking_solved.met_by(one); }))
    mixing_.clear();
  std::sort(mixing_.begin(), mixing_.end());
  for (const Effect& generator : generators_) hash_ = generator.hash(hash_);
  for (const Effect& generator : mixing_) hash_ = generator.hash(hash_);
  find_mixtures();
}

uint64_t Subgroup::pattern_of(const Mixture& mixture, const Effect& state) const {
  uint64_t pattern = 0;
  for (const size_t sticker : mixture.stickers)
    pattern += mix(layout_->look_of(sticker) * kMaxStickers + state[sticker]);
  return pattern;
}

void Subgroup::find_mixtures() {
  mixtures_.clear();
  const StickerMap all = labels();
  std::map<size_t, Mixture> by_label;
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (alike_[layout_->piece_of(sticker)]) by_label[all[sticker]].stickers.push_back(sticker);
  }
  for (auto& [label, mixture] : by_label) {
    std::vector<Effect> states = {Effect(layout_->stickers())};
    mixture.patterns = {pattern_of(mixture, states.front())};
    for (size_t done = 0; done < states.size() && states.size() <= kMostPatternsInMixture; ++done) {
      for (const Effect& generator : mixing_) {
        const Effect next = states[done].then(generator);
        if (mixture.patterns.insert(pattern_of(mixture, next)).second) states.push_back(next);
      }
    }
    if (states.size() <= kMostPatternsInMixture &&
        static_cast<double>(states.size()) < count_arrangements(*layout_, mixture.stickers))
      mixtures_.push_back(std::move(mixture));
  }
}

bool Subgroup::contains(const Effect& effect) const {
  return std::ranges::all_of(mixtures_,
                             [&](const Mixture& mixture) {
                               return mixture.patterns.contains(pattern_of(mixture, effect));
                             }) &&
         group_->contains(masked(effect));
}

bool Subgroup::contains_group_of(const std::vector<Effect>& generators) const {
  // A mixture's patterns are no group, so only its own generators are sure to keep to them.
  const Goal looking_solved = Goal(*layout_).with_solved(alike_);
  const auto is_own = [&](const Effect& one) {
    return std::binary_search(mixing_.begin(), mixing_.end(), one);
  };
  const auto mixes_nothing = [&](const Effect& one) { return looking_solved.met_by(one); };
  return std::ranges::all_of(generators, [&](const Effect& one) { return contains(one); }) &&
         (mixtures_.empty() || std::ranges::all_of(generators, is_own) ||
          std::ranges::all_of(generators, mixes_nothing));
}

uint64_t Subgroup::case_of(const Effect& state) const {
  uint64_t key = group_->least_before(masked(state)).hash();
  for (const Mixture& mixture : mixtures_) key += pattern_of(mixture, state);
  return key;
}

bool Subgroup::keeps_apart(const PieceSet& pieces) const {
  return std::ranges::all_of(mixing_.empty() ? generators_ : mixing_, [&](const Effect& one) {
    return layout_->carry(pieces, one) == pieces;
  });
}

Subgroup Subgroup::restricted_to(const PieceSet& pieces) const {
  Subgroup result = *this;
  result.pieces_ &= pieces;
  result.alike_ &= pieces;
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (!pieces[layout_->piece_of(sticker)]) result.masked_stickers_.push_back(sticker);
  }
  result.generate(mixing_.empty() ? generators_ : mixing_);
  return result;
}

Subgroup Subgroup::image(const Symmetry& symmetry) const {
  std::vector<Effect> images;
  for (const Effect& generator : mixing_.empty() ? generators_ : mixing_)
    images.push_back(symmetry.image(generator));
  std::sort(images.begin(), images.end());
  Subgroup result = *this;
  if (mixing_.empty()
          ? std::ranges::all_of(images, [&](const Effect& one) { return contains(one); })
          : images == mixing_)
    return result;
  result.pieces_ = layout_->carry(pieces_, symmetry.forward);
  result.generate(images);
  return result;
}

StickerMap Subgroup::labels() const {
  StickerMap labels = StickerMap::counting(layout_->stickers());
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (alike_[layout_->piece_of(sticker)]) labels.set(sticker, layout_->look_of(sticker));
  }
  for (const Effect& generator : mixing_.empty() ? generators_ : mixing_) {
    for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
      const auto [kept, lost] = std::minmax({labels[sticker], labels[generator[sticker]]});
      if (kept != lost) labels.replace(lost, kept);
    }
  }
  return labels;
}

}  // namespace twistbook
