// What some moves can make, as something that a goal may ask for.
#pragma once

#include "puzzle/group.h"

namespace twistbook {

/// A colouring says most of it: each sticker must be somewhere that the moves can take it. Where
/// that allows too much, as for a cube's half turns, the group itself tells the cases apart.
class Subgroup {
 public:
  /// Of the group that `all` generate, which touch these pieces.
  Subgroup(const Layout& layout, const PieceSet& pieces, std::vector<Effect> generators,
           const std::vector<Effect>& all);

  /// The same, seen through a symmetry.
  Subgroup image(const Layout& layout, const Symmetry& symmetry) const;

  const PieceSet& pieces() const { return pieces_; }
  const std::vector<Effect>& generators() const { return generators_; }
  /// For each sticker, the first of those whose places it can take.
  StickerBytes labels() const;
  bool is_colouring() const { return is_colouring_; }
  bool contains(const Effect& effect) const { return group_.contains(effect); }
  /// The same for two processes exactly when they take the same states into the subgroup.
  uint64_t case_solved_by(const Effect& process) const {
    return group_.least_before(process.inverse()).hash();
  }
  uint64_t hash() const { return hash_; }

 private:
  Subgroup(size_t stickers, const PieceSet& pieces, std::vector<Effect> generators);

  size_t stickers_;
  PieceSet pieces_;
  std::vector<Effect> generators_;  ///< sorted
  Group group_;
  uint64_t hash_ = 0;
  bool is_colouring_ = false;
};

}  // namespace twistbook
