// Ways to see less of a puzzle than a goal does, so that all their patterns fit in a table.
#pragma once

#include <bitset>
#include <vector>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// By their numbers.
using SymmetrySet = std::bitset<kMaxSymmetries>;

/// A colouring of pieces that can take each other's places. A string that meets the goal meets the
/// view too, so a distance in the view is a lower bound. The colour of any one sticker tells those
/// of the rest of its piece.
struct View {
  std::vector<size_t> pieces;
  StickerMap colours;   ///< 0 on other pieces
  double patterns = 1;  ///< at most
  SymmetrySet kept_by = {};

  bool is_kept_by(const Layout& layout, const Effect& effect) const;
  /// Whether each of its stickers has a colour of its own.
  bool is_whole(const Layout& layout) const;
  std::vector<size_t> stickers(const Layout& layout) const;
};

/// Some of the moves, for each kind of subgroup that solvers reduce a puzzle to: the turns of one
/// axis, the half turns, both of those, and all but the quarter turns of one axis.
std::vector<Moves> move_families(const MoveSet& moves);

/// Met by whatever these moves can make: each sticker is somewhere that they can take it.
Goal goal_within(const Puzzle& puzzle, const Moves& family);

/// No fewer than the cases of the goal's colours, and usually as many or twice as many.
double most_cases_of(const MoveSet& moves, const Goal& goal);

/// The views worth trying for a goal, with no more patterns than this.
std::vector<View> views_of(const MoveSet& moves, const Goal& goal, double most_patterns);

}  // namespace twistbook
