// What a search by cost knows of a cost: the price of each move after the two before it.
#pragma once

#include "puzzle/move_set.h"

namespace twistbook {

class SequenceCosts {
 public:
  /// A move, `edge()` or `unknown()`.
  using Place = size_t;

  /// Stands before the first move and after the last.
  Place edge() const { return places_ - 2; }
  /// Stands before a part of a string, where nothing is known of what came earlier.
  Place unknown() const { return places_ - 1; }
  /// The weight of all the sequences that end with `next`.
  int step(Place before_last, Place last, Place next) const {
    return steps_[context(before_last, last) * places_ + next];
  }
  /// Numbers the pairs of places after which steps may differ, from 0 to below `contexts()`.
  size_t context(Place before_last, Place last) const {
    return (has_triples_ ? before_last * places_ : 0) + last;
  }
  size_t contexts() const { return steps_.size() / places_; }

  const Puzzle& puzzle() const { return puzzle_; }

 protected:
  SequenceCosts(const Puzzle& puzzle, bool has_triples)
      : puzzle_(puzzle),
        places_(puzzle.moves().size() + 2),
        has_triples_(has_triples),
        steps_((has_triples ? places_ : 1) * places_ * places_) {}

  const Puzzle& puzzle_;
  size_t places_;
  bool has_triples_;
  std::vector<int> steps_;
};

}  // namespace twistbook
