// What some moves can make, as something that a goal may ask for.
#pragma once

#include "puzzle/group.h"

namespace twistbook {

/// A colouring says most of it: each sticker must be somewhere that the moves can take it. Where
/// that allows too much, as for a cube's half turns, the group itself tells the cases apart.
class Subgroup {
 public:
  /// Of the effects that move these pieces. Like pieces that the generators keep looking solved may
  /// trade places freely. `wider` generate a group that the states are known to be in.
  Subgroup(const Layout& layout, const PieceSet& pieces, const std::vector<Effect>& generators,
           const std::vector<Effect>& wider);

  /// The same, seen through a symmetry.
  Subgroup image(const Symmetry& symmetry) const;

  const PieceSet& pieces() const { return pieces_; }
  /// Those that it tells apart.
  PieceSet distinct_pieces() const { return pieces_ & ~alike_; }
  const std::vector<Effect>& generators() const { return generators_; }
  /// For each sticker, the first of those whose places it can take.
  StickerMap labels() const;
  /// Whether, in the wider group, those say all.
  bool is_colouring() const { return is_colouring_; }
  /// The like pieces are left to the labels.
  bool contains(const Effect& effect) const { return group_->contains(masked(effect)); }
  /// The same for two processes exactly when they take the same states into the subgroup.
  uint64_t case_solved_by(const Effect& process) const {
    return group_->least_before(masked(process.inverse())).hash();
  }
  uint64_t hash() const { return hash_; }

 private:
  Effect masked(Effect effect) const;
  void generate(const std::vector<Effect>& generators);

  const Layout* layout_;
  PieceSet pieces_;
  PieceSet alike_;
  std::vector<size_t> alike_stickers_;
  std::vector<Effect> generators_;  ///< masked and sorted
  std::shared_ptr<const Group> group_;
  uint64_t hash_ = 0;
  bool is_colouring_ = false;
};

}  // namespace twistbook
