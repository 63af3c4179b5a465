// Keys for a goal's cases that symmetry does not change.
#pragma once

#include <vector>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"
#include "puzzle/symmetry_group.h"

namespace twistbook {

/// Sorts strings by the pattern of a goal's colours that they solve, up to symmetry.
class PatternClasses {
 public:
  /// Every member of `group` must preserve `goal`.
  PatternClasses(const Goal& goal, const SymmetryGroup& group);

  /// A class, and what its members have in common.
  struct Class {
    StickerMap pattern;
    StickerMap least;
    uint64_t key;
  };
  /// Of the colours alone.
  Class classify(const Effect& process) const;
  /// With the goal's counters and subgroups: equal for two strings exactly when one solves an image
  /// of the other's case.
  uint64_t key_of(const Effect& process) const;

  /// Calls `visit(symmetry)` for each member that carries the pattern to its least image.
  template <class Visit>
  void for_each_carrier(const Class& found, Visit visit) const {
    std::array<uint16_t, kMaxSymmetries> carriers;
    const size_t count =
        kernels_.matching_images(found.pattern.data(), found.least.data(), maps(), carriers.data());
    for (size_t i = 0; i < count; ++i) visit(*members_[carriers[i]]);
  }

 private:
  ImageMaps maps() const { return {maps_.data(), members_.size()}; }

  Goal goal_;
  const Kernels& kernels_;
  std::vector<const Symmetry*> members_;
  StickerMap colours_;
  std::vector<uint8_t> maps_;
};

/// The moves that preserve a goal by themselves.
Moves moves_keeping(const MoveSet& moves, const Goal& goal);

/// The symmetries that preserve a set of moves and each of some goals.
SymmetryGroup symmetries_keeping(const MoveSet& moves, std::initializer_list<const Goal*> goals);

}  // namespace twistbook
