// Strings that change few pieces, from which the others are composed.
#pragma once

#include <functional>
#include <map>

#include "puzzle/move_set.h"
#include "puzzle/moves.h"

namespace twistbook {

/// A string with its effect, so that neither need be worked out again in a product.
struct Factor {
  Factor(const Puzzle& of, std::span<const MoveId> string)
      : puzzle(&of), moves(string.begin(), string.end()), effect(of.effect_of(string)) {}

  /// With any moves cancelled where they meet.
  Factor then(const Factor& second) const;
  Factor inverse() const;
  /// The conjugate with this for its setup.
  Factor around(const Factor& inner) const { return then(inner).then(inverse()); }
  bool fits_word() const { return moves.size() <= Word::kCapacity; }

  const Puzzle* puzzle;
  Moves moves;
  Effect effect;
};

/// The shortest few strings for each kind of effect.
class Seeds {
 public:
  /// How many pieces change, and then whatever else tells kinds apart.
  using Kind = std::vector<size_t>;
  using KindOf = Kind (*)(const Layout&, const Effect&);

  /// Commutators are made with each of `atoms`.
  Seeds(std::vector<Factor> atoms, KindOf kind_of, size_t most_of_kind, size_t most_stickers);

  const std::vector<Factor>& atoms() const { return atoms_; }
  /// Fewest pieces first, and each shortest first.
  const std::map<Kind, std::vector<Word>>& by_kind() const { return by_kind_; }

  void note(const Factor& found);
  void note_powers(const Factor& base);
  void note_commutators(const Factor& base);

 private:
  std::vector<Factor> atoms_;
  std::vector<Factor> undone_atoms_;
  KindOf kind_of_;
  size_t most_of_kind_;
  size_t most_stickers_;
  std::map<Kind, std::vector<Word>> by_kind_;
};

std::vector<Factor> each_move(const MoveSet& moves);

}  // namespace twistbook
