#pragma once

#include "solver/method/plan.h"
#include "solver/tables/insertion_table.h"

namespace twistbook {

/// One step that a beam has taken.
struct BeamStep {
  const Plan::Point* point = nullptr;
  const Plan::Link* link = nullptr;  ///< null for moves that only end a skeleton
  bool on_inverse = false;
  const Word* setup = nullptr;
  const Word* stored = nullptr;    ///< as its table has it
  const Symmetry* back = nullptr;  ///< from the table

  Word moves() const;
};

/// A whole way through a method, in one hold.
struct BeamPath {
  const Symmetry* hold = nullptr;
  std::vector<BeamStep> steps;
  std::optional<Insertion> insertion;

  /// The steps on the scramble, and then those on its inverse, undone.
  Moves skeleton(const Puzzle& puzzle) const;
  /// `start` is the state as the hold sees it.
  Solution present(const Method& method, const ProcessCodec& codec, const Effect& start) const;
};

}  // namespace twistbook
