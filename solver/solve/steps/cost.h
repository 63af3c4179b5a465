// What a solve pays for its moves.
#pragma once

#include <memory>

#include "puzzle/moves.h"
#include "solver/hands/hands.h"

namespace twistbook {

/// Length in a metric, or ease. The beam and its sources of steps compare strings only through
/// this.
class Cost {
 public:
  /// With `hands`, which must outlive it, the cost is theirs.
  Cost(const MoveSet& moves, Metric metric, const Hands* hands = nullptr);

  /// The same for moves that will be turned as this symmetry renames them, and perhaps undone.
  Cost turned_as(const Symmetry& shown, bool undone) const;

  const Puzzle& puzzle() const { return *puzzle_; }
  Metric metric() const { return metric_; }
  const Hands* hands() const { return hands_; }
  bool is_ease() const { return hands_ != nullptr; }
  /// About what a move of length 1 costs.
  int unit() const { return unit_; }
  /// Hardly any string that is longer in htm costs so little.
  int longest_within(int cost) const;

  /// Of ease it counts only the runs of moves, since those can be added up a step at a time.
  int of(std::span<const MoveId> moves) const;
  /// With all that a model of hands weighs.
  int in_full(std::span<const MoveId> moves) const;
  /// What `more` adds to a line, after cancellation. It may be less than nothing.
  int added(std::span<const MoveId> line, std::span<const MoveId> more) const {
    return is_sum_of_moves() ? added_length(*puzzle_, line, more, metric_)
                             : added_after_runs(line, more);
  }

 private:
  bool is_sum_of_moves() const { return hands_ == nullptr && slice_pairs_ == nullptr; }
  int added_after_runs(std::span<const MoveId> line, std::span<const MoveId> more) const;

  const Puzzle* puzzle_;
  Metric metric_;
  const Hands* hands_;
  const Symmetry* shown_;
  bool is_undone_ = false;
  int unit_ = 1;
  /// In stm: for each turn, those that make one slice with it.
  std::shared_ptr<const std::vector<std::bitset<256>>> slice_pairs_;
};

}  // namespace twistbook
