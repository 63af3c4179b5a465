// Adds to a solve in human style what cubers post: the write-up, its link and any memo.
#pragma once

#include "service/jobs/solve.h"
#include "solver/cases/case_names.h"
#include "solver/practice/reconstruction.h"

namespace twistbook::service {

struct HumanSolve {
  const Method& method;
  const Effect& state;
  std::optional<Moves> scramble;  ///< if it is known
  const Solution& solution;
  const ColourScheme& colours;
  const CaseNames& names;
};

/// `puzzle` is in the user's notation.
void add_write_up(const Puzzle& puzzle, const HumanSolve& solve, SolveResult& result);

}  // namespace twistbook::service
