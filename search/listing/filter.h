// Says which strings a search wants, and which symmetries it may use.
#pragma once

#include <optional>
#include <string>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"
#include "puzzle/symmetry_group.h"

namespace twistbook {

/// Which effects a search is after.
class Filter {
 public:
  static Filter none(const MoveSet& moves) { return Filter(moves); }
  /// These pieces come home untwisted, relative to the centres.
  /// With `alike` they need only look solved.
  static Filter keep(const MoveSet& moves, const PieceSet& pieces, bool alike = false);
  /// The goal is still met afterwards, in the fixed frame. Such a filter has no `text()`.
  static Filter preserve(const MoveSet& moves, const Goal& goal);
  static Filter max_pieces(const MoveSet& moves, size_t most);
  /// Reads `text()` back.
  static Filter parse(const MoveSet& moves, std::string_view text);

  const MoveSet& moves() const { return moves_; }
  const std::string& text() const { return text_; }
  /// What is said of strings that pass, as in " that change only the last layer"; or nothing.
  std::string in_words() const;
  const std::optional<Goal>& goal() const { return goal_; }
  const std::optional<size_t>& most_pieces() const { return most_pieces_; }
  bool passes_everything() const { return !goal_ && !most_pieces_; }
  /// Whether the goal may be met with the whole puzzle rotated, because the moves shift the
  /// centres.
  bool follows_centres() const { return follows_centres_; }

  bool passes(const Effect& effect) const;
  /// The symmetries that carry passing strings to passing strings.
  SymmetryGroup symmetries() const;

 private:
  explicit Filter(MoveSet moves) : moves_(std::move(moves)) {}

  MoveSet moves_;
  std::string text_ = "all";
  std::optional<Goal> goal_;
  std::optional<size_t> most_pieces_;
  bool follows_centres_ = false;
};

}  // namespace twistbook
