// Explains why a state cannot be reached.
#pragma once

#include <string>

#include "puzzle/group.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// Tells at once whether a set of moves can make an effect and, if not, why.
class Legality {
 public:
  explicit Legality(const MoveSet& moves)
      : moves_(moves), group_(moves.puzzle().layout().stickers(), moves.effects()) {}

  const MoveSet& moves() const { return moves_; }
  const Group& group() const { return group_; }
  bool can_make(const Effect& effect) const { return group_.contains(effect); }
  /// Throws an `impossible` error that names the cause, unless the moves can make `effect`.
  void require(const Effect& effect) const {
    if (!can_make(effect)) refuse(effect);
  }
  /// The same for an effect that they cannot make. `remark` follows the cause.
  [[noreturn]] void refuse(const Effect& effect, std::string_view remark = "") const;
  /// A state that the moves can make, and that nobody could tell from this one, since like pieces
  /// and unseen twists do not show.
  std::optional<Effect> possible_twin(const Effect& state) const;

 private:
  MoveSet moves_;
  Group group_;
};

}  // namespace twistbook
