// What some moves can make, as something that a goal may ask for.
#pragma once

#include <set>

#include "puzzle/group.h"

namespace twistbook {

/// A colouring says most of it: each sticker must be somewhere that the moves can take it. Where
/// that allows too much, as for a cube's half turns, the group itself tells the cases apart.
class Subgroup {
 public:
  /// Of the effects that move these pieces. Like pieces may trade places freely, so long as they
  /// show a pattern that the generators can make. `wider` generate a group that the states are
  /// known to be in.
  Subgroup(const Layout& layout, const PieceSet& pieces, const std::vector<Effect>& generators,
           const std::vector<Effect>& wider);

  /// The same, seen through a symmetry.
  Subgroup image(const Symmetry& symmetry) const;

  /// Whether it keeps these pieces among their own places.
  bool keeps_apart(const PieceSet& pieces) const;
  /// What it asks of such pieces.
  Subgroup restricted_to(const PieceSet& pieces) const;

  const PieceSet& pieces() const { return pieces_; }
  /// Those that it tells apart.
  PieceSet distinct_pieces() const { return pieces_ & ~alike_; }
  const std::vector<Effect>& generators() const { return generators_; }
  /// For each sticker, the first of those whose places it can take.
  StickerMap labels() const;
  /// Whether, in the wider group, those say all.
  bool is_colouring() const { return is_colouring_; }
  /// Whether it holds whatever these make.
  bool contains_group_of(const std::vector<Effect>& generators) const;
  /// Whether it holds all of another.
  bool contains(const Subgroup& other) const {
    return contains_group_of(other.mixing_.empty() ? other.generators_ : other.mixing_);
  }
  /// What the labels say of like pieces is left to them.
  bool contains(const Effect& effect) const;
  /// The same for two processes only if they take the same states into the subgroup.
  uint64_t case_solved_by(const Effect& process) const { return case_of(process.inverse()); }
  uint64_t case_of(const Effect& state) const;
  uint64_t hash() const { return hash_; }

 private:
  /// Like pieces of several looks that the generators mix, but not into every pattern: as the
  /// centres of two opposite faces of a 4x4x4, by half turns.
  struct Mixture {
    std::vector<size_t> stickers;
    std::set<uint64_t> patterns;
  };

  Effect masked(Effect effect) const;
  uint64_t pattern_of(const Mixture& mixture, const Effect& state) const;
  void generate(const std::vector<Effect>& generators);
  void find_mixtures();

  const Layout* layout_;
  PieceSet pieces_;
  PieceSet alike_;
  std::vector<size_t> masked_stickers_;
  std::vector<Effect> generators_;  ///< masked and sorted
  std::vector<Effect> mixing_;      ///< the same unmasked, if they mix like pieces
  std::vector<Mixture> mixtures_;
  std::shared_ptr<const Group> group_;
  uint64_t hash_ = 0;
  bool is_colouring_ = false;
};

}  // namespace twistbook
