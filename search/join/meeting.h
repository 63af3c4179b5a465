// The question that one join answers.
#pragma once

#include <vector>

#include "puzzle/move_set.h"
#include "puzzle/symmetry_group.h"
#include "search/join/idle_turns.h"

namespace twistbook {

/// What one join looks for: the strings that carry the colours of `start` to those of `end`.
/// A string `a b` does so exactly when `a` takes `start`, and the inverse of `b` takes `end`, to
/// one pattern.
class Meeting {
 public:
  /// Uses the members of `allowed` that leave both patterns as they are, up to one renaming of
  /// colours.
  Meeting(const MoveSet& moves, const StickerMap& start, const StickerMap& end,
          const SymmetryGroup& allowed, IdleTurns idle = {});

  const MoveSet& moves() const { return moves_; }
  const Puzzle& puzzle() const { return moves_.puzzle(); }
  const StickerMap& start() const { return start_; }
  const StickerMap& end() const { return end_; }
  bool is_round_trip() const { return start_ == end_; }
  /// Strings that others stand for may be left out.
  const IdleTurns& idle() const { return idle_; }
  bool satisfied_by(const Effect& effect) const;

  /// Acts on whole strings, so it may include inversion.
  const SymmetryGroup& group() const { return group_; }
  /// Acts on half strings.
  const SymmetryGroup& half_group() const { return half_group_; }
  /// For each member of the group, its renaming of colours and its map of places.
  ImageMaps pattern_maps() const { return {pattern_maps_.data(), group_.members().size()}; }
  size_t renamed_colour(size_t member, size_t colour) const {
    return entry_of(&pattern_maps_[member * 2 * puzzle().width()], puzzle().width(), colour);
  }

 private:
  MoveSet moves_;
  StickerMap start_;
  StickerMap end_;
  IdleTurns idle_;
  SymmetryGroup group_;
  SymmetryGroup half_group_;
  std::vector<uint8_t> pattern_maps_;
};

}  // namespace twistbook
