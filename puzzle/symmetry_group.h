// Picks one member to stand for each class of strings or effects.
#pragma once

#include <functional>
#include <vector>

#include "puzzle/puzzle.h"

namespace twistbook {

/// An effect's class under a group of symmetries.
struct EffectClass {
  Effect least;
  LeastTies ties;  ///< how many images of the effect, and of its inverse, equal `least`

  Key key() const { return to_key(least.hash()); }
  /// A second hash, for where a clash of keys would lose a string.
  uint64_t witness() const { return least.hash(1); }
};

/// Some of a puzzle's symmetries, with or without inversion, acting on strings and on effects.
class SymmetryGroup {
 public:
  /// The symmetries that `keeps` accepts, which must form a group.
  SymmetryGroup(const Puzzle& puzzle, bool with_inverses,
                const std::function<bool(const Symmetry&)>& keeps);
  /// Every symmetry, and inversion: the group by which a library stores.
  static SymmetryGroup whole(const Puzzle& puzzle);
  SymmetryGroup without_inverses() const;

  const Puzzle& puzzle() const { return *puzzle_; }
  const std::vector<const Symmetry*>& members() const { return members_; }
  bool with_inverses() const { return with_inverses_; }
  unsigned order() const {
    return static_cast<unsigned>(members_.size()) * (with_inverses_ ? 2 : 1);
  }

  /// Calls `visit(symmetry, inverted)` once for each element of the group.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Symmetry* symmetry : members_) {
      visit(*symmetry, false);
      if (with_inverses_) visit(*symmetry, true);
    }
  }

  /// The first canonical string of a word's class.
  Word least(const Word& word) const;
  /// How many canonical strings are in the class of a canonical word, or 0 if it is not the first
  /// of them.
  unsigned class_size_if_least(const Word& word) const;

  EffectClass classify(const Effect& effect) const;
  unsigned class_size(const EffectClass& found) const {
    return order() / (found.ties.forward + found.ties.backward);
  }

  /// Whether some element of the group carries `source` to `target`; `visit(symmetry, inverted)`
  /// sees each.
  bool for_each_carrying(const Effect& source, const Effect& target,
                         const std::function<void(const Symmetry&, bool)>& visit) const;

 private:
  /// The least move that a move can become, and the members that make it so.
  struct LeastMove {
    MoveId move = 0;
    std::vector<const Symmetry*> by;
  };

  template <class Visit>
  void for_each_opening(const Word& word, Visit visit) const;
  ImageMaps maps() const { return {maps_.data(), members_.size()}; }

  const Puzzle* puzzle_;
  bool with_inverses_;
  std::vector<const Symmetry*> members_;
  std::vector<LeastMove> least_moves_;
  std::vector<uint8_t> maps_;
};

}  // namespace twistbook
