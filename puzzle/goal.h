// What is asked of a state, and which case a state is under that.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "puzzle/puzzle.h"

namespace twistbook {

/// The sum of the twists of some pieces of one orbit, which must come to nothing.
struct Counter {
  size_t orbit = 0;
  PieceSet pieces;

  /// The sum in the state that `process` solves.
  unsigned undone_by(const Layout& layout, const Effect& process) const;
  bool operator==(const Counter&) const = default;
  bool operator<(const Counter& other) const {
    return pieces.to_string() < other.pieces.to_string();
  }
};

class Subgroup;

/// A colouring of the stickers, met when every sticker lies on its own colour, plus any counters
/// and subgroups.
/// Colour 0 is for ignored stickers. The others are numbered as they first appear, so equal goals
/// are equal bytes.
class Goal {
 public:
  /// Asks for nothing.
  explicit Goal(const Layout& layout) : layout_(&layout), colours_(layout.stickers()) {}

  // Each of these asks for more on top of what the goal already asks.
  /// In their own places, twisted or not.
  Goal with_placed(const PieceSet& pieces) const;
  /// Anywhere among these places, first stickers on first stickers.
  Goal with_oriented(const PieceSet& pieces) const;
  /// In their own places and untwisted.
  Goal with_home(const PieceSet& pieces) const;
  /// Looking solved: home, except that pieces which look alike may trade places.
  Goal with_solved(const PieceSet& pieces) const;
  /// Anywhere among these places, any way round.
  Goal with_gathered(const PieceSet& pieces) const;
  /// Their stickers of these faces lie on these faces.
  Goal with_colour(const PieceSet& pieces, std::string_view faces) const;
  /// Anywhere among these places, with twists that add up to nothing.
  Goal with_twist_sum(const PieceSet& pieces) const;
  /// Every sticker on a place with the same label as its own.
  Goal with_labels(const StickerMap& labels) const;
  /// In a state that the subgroup's moves can solve.
  Goal with_subgroup(const std::shared_ptr<const Subgroup>& subgroup) const;

  /// Without the subgroups that these cannot leave, which is quicker and the same for their states.
  Goal among(const std::vector<Effect>& generators) const;
  /// Like pieces that had to be home need only look solved.
  Goal with_like_pieces_alike() const;
  /// Stops asking anything of these pieces.
  Goal ignoring(const PieceSet& pieces) const;
  /// The same goal, seen through a symmetry.
  Goal image(const Symmetry& symmetry) const;
  /// The same, with each colour taken to where any effect sends it.
  Goal carried_by(const Effect& effect) const {
    return image({effect, effect.inverse(), false, 0, 0, {}, {}});
  }

  const Layout& layout() const { return *layout_; }
  const StickerMap& colours() const { return colours_; }
  /// Whether the colours are all that it asks.
  bool is_colouring() const { return counters_.empty() && subgroups_.empty(); }
  const std::vector<std::shared_ptr<const Subgroup>>& subgroups() const { return subgroups_; }
  /// The colour now lying on each place.
  StickerMap pattern_of(const Effect& state) const { return colours_.scattered(state); }
  bool met_by(const Effect& state) const;
  /// Names what a state looks like under this goal. A string solves all the states of one case or
  /// none.
  Key case_of(const Effect& state) const { return case_solved_by(state.inverse()); }
  Key case_solved_by(const Effect& process) const;
  /// The part of that which the colours do not show.
  uint64_t counts_solved_by(const Effect& process) const;

  /// The pieces that must be home.
  PieceSet home_pieces() const;
  /// The pieces that must look solved.
  PieceSet solved_pieces() const;
  /// The pieces that must be home, if the goal asks for nothing else.
  std::optional<PieceSet> as_kept_pieces() const;

  uint64_t hash(uint64_t seed = 0) const;
  bool operator==(const Goal& other) const {
    return colours_ == other.colours_ && counters_ == other.counters_ &&
           hash_of_subgroups() == other.hash_of_subgroups();
  }
  bool operator<(const Goal& other) const;

 private:
  template <class Label>
  Goal refined(const PieceSet& pieces, Label label) const;
  void renumber();
  uint64_t hash_of_subgroups() const;

  const Layout* layout_;
  StickerMap colours_;
  std::vector<Counter> counters_;
  std::vector<std::shared_ptr<const Subgroup>> subgroups_;  ///< that the colours do not imply
};

/// Whether a goal asks for one effect alone.
inline bool is_exact(const Goal& goal) { return goal.home_pieces() == goal.layout().all_pieces(); }

}  // namespace twistbook
