// Lists what a person could do next.
#pragma once

#include "notation/colours.h"
#include "solver/solve/beam/solver.h"

namespace twistbook {

struct NextStep {
  Moves moves;  ///< from how the puzzle is held now
  int cost;
  std::string step;
  PieceSet places;      ///< that it fills, as it is held now
  std::string colours;  ///< of those pieces
  std::string which_case;
};

struct NextStepQuestion {
  Effect scrambled;
  Effort effort;       ///< for its faces, and the moves that are given
  bool has_own_faces;  ///< if not, those are only the usual ones
  std::string stage;   ///< empty for whatever comes next
  const ColourScheme& colours;
  std::optional<MoveSet> turns;  ///< that alone may be made
  size_t limit;
  bool searches;  ///< see `Solver::ways_on`
};

/// Easiest first. As far as the limit allows, every pair or face has its easiest among them.
std::vector<NextStep> find_next_steps(const Solver& solver, const NextStepQuestion& asked,
                                      const Stop& stop);

}  // namespace twistbook
