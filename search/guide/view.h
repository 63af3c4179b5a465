// Ways to see less of a puzzle than a goal does, so that all their patterns fit in a table.
#pragma once

#include <bitset>
#include <memory>
#include <optional>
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
  /// By colour: what stands for it in a code. Colours that can lie on one place differ in that.
  StickerMap digits = StickerMap();
  /// A swap of colours that it does not see, which halves its patterns.
  std::optional<StickerMap> twin = {};
  /// If set, its patterns are this one's cases, and not those of the colours.
  std::shared_ptr<const Subgroup> subgroup = nullptr;

  bool is_kept_by(const Layout& layout, const Effect& effect) const;
  /// Equal for two states exactly when they show one pattern. It does not know of twins.
  uint64_t key_of(const Layout& layout, const Effect& state) const;
  /// Whether its patterns can be given codes of 32 bits that all differ.
  bool has_codes() const;
  bool is_met_by(const Layout& layout, const Effect& state) const;
  std::vector<size_t> stickers(const Layout& layout) const;
};

/// Pieces that the moves can put in each other's places.
struct Kin {
  std::vector<size_t> pieces;
  bool turns_in_a_circle = true;  ///< whether the stickers of a piece keep their order
  bool keeps_twist_sum = true;
  bool can_twist = false;  ///< whether a first sticker can take the place of a later one
  size_t twists = 0;       ///< that a piece can have in one place
};

std::vector<Kin> kin_of(const MoveSet& moves);

/// All that a goal's colours ask of some kins together.
View whole_view(const Goal& goal, std::span<const Kin> kins);

/// Some of the moves, for each kind of subgroup that solvers reduce a puzzle to: the turns of one
/// axis, the half turns, both of those, and all but the quarter turns of one axis.
std::vector<Moves> move_families(const MoveSet& moves);

/// Met by whatever these moves can make: each sticker is somewhere that they can take it.
Goal goal_within(const Puzzle& puzzle, const Moves& family);

/// No fewer than the cases of the goal's colours, and usually as many or twice as many.
double most_cases_of(const MoveSet& moves, const Goal& goal);

/// The views worth trying for a goal, with no more patterns than this. `in_fine_steps` adds some
/// that are two to six times as large as those, or half as large.
std::vector<View> views_of(const MoveSet& moves, const Goal& goal, double most_patterns,
                           bool in_fine_steps);

}  // namespace twistbook
