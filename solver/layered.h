#pragma once

#include <string>
#include <vector>

#include "puzzle/legality.h"
#include "solver/method_index.h"
#include "solver/solution.h"

namespace twistbook {

/// Solves stage by stage, taking the cheapest stored process for each case. Safe to share among threads.
class LayeredSolver {
 public:
  /// `legality` is that of the method's moves.
  LayeredSolver(MethodIndex& index, Legality legality) : index_(index), legality_(std::move(legality)) {}
  explicit LayeredSolver(MethodIndex& index) : LayeredSolver(index, Legality(index.method().moves)) {}

  /// Undoes `state`, however the puzzle is held. Throws `not_found` if the library lacks the strings.
  Solution solve(const Effect& state) const;
  /// A string that performs `effect`: the shortest of the solutions to its symmetric and inverse images.
  /// It ends with a rotation if the method leaves the puzzle held otherwise.
  Moves compose(const Effect& effect) const;

 private:
  MethodIndex& index_;
  Legality legality_;
};

}  // namespace twistbook
