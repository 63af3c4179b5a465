// What a solve pays for its moves.
#pragma once

#include "puzzle/moves.h"

namespace twistbook {

/// The beam and its sources of steps compare strings only through this. No move costs less than 1,
/// but for a rotation.
class Cost {
 public:
  Cost(const Puzzle& puzzle, Metric metric) : puzzle_(&puzzle), metric_(metric) {}

  const Puzzle& puzzle() const { return *puzzle_; }
  /// What a distance table counts in.
  Metric metric() const { return metric_; }

  int of(std::span<const MoveId> moves) const { return puzzle_->length_of(moves, metric_); }
  /// What `more` adds to a line, after cancellation. It may be less than nothing.
  int added(std::span<const MoveId> line, std::span<const MoveId> more) const {
    return added_length(*puzzle_, line, more, metric_);
  }

 private:
  const Puzzle* puzzle_;
  Metric metric_;
};

}  // namespace twistbook
