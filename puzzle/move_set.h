// A choice of moves, and a way to count them.
#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzle/puzzle.h"

namespace twistbook {

Metric parse_metric(std::string_view name);
const char* metric_name(Metric metric);

/// The turns that a search or an answer may use, and the metric that measures them.
/// It holds whatever its moves of one layer make together, so it is closed under inverting and
/// cancelling.
class MoveSet {
 public:
  MoveSet(const Puzzle& puzzle, const Moves& generators, Metric metric);
  /// The puzzle's default moves. A metric that counts a slice as one move has the slices too.
  static MoveSet usual(const Puzzle& puzzle, Metric metric = Metric::htm);

  /// The same moves in another metric, or in htm if that gives them the same lengths.
  MoveSet counted_in(Metric metric) const;

  /// In its usual notation, since what is searched is stored.
  const Puzzle& puzzle() const { return *puzzle_; }
  Metric metric() const { return metric_; }
  const std::vector<MoveId>& moves() const { return moves_; }
  bool contains(MoveId move) const { return members_[move]; }
  bool contains_all(std::span<const MoveId> moves) const;
  int length_of(MoveId move) const { return lengths_[move]; }
  int length_of(std::span<const MoveId> moves) const;
  int longest_move() const { return longest_move_; }

  /// The pieces that some move disturbs.
  const PieceSet& touched() const { return touched_; }
  /// The centres among them, if the puzzle has any.
  PieceSet touched_centres() const {
    return puzzle_->spec().frame_is_centres ? puzzle_->spec().frame & touched_ : PieceSet();
  }
  std::vector<Effect> effects() const;
  bool preserved_by(const Symmetry& symmetry) const;
  /// The same text for the same set, however it was typed.
  const std::string& text() const { return text_; }

 private:
  std::string compute_text() const;

  const Puzzle* puzzle_;
  Metric metric_;
  std::bitset<256> members_;
  std::vector<MoveId> moves_;
  std::array<uint8_t, 256> lengths_{};
  int longest_move_ = 0;
  PieceSet touched_;
  std::string text_;
};

}  // namespace twistbook
