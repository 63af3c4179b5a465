// Goes through a user's attempt, and says where it could have been shorter.
#pragma once

#include "solver/solve/beam/solver.h"

namespace twistbook {

struct ReviewedStep {
  std::string name;
  std::vector<SidedMoves> moves;
  int length = 0;
  int total = 0;        ///< so far, after cancellation
  bool is_done = true;  ///< false for last moves that reach no goal
  /// To the same goal from the same state, on one side. Nothing if the search ran out of time.
  std::optional<SidedMoves> shortest = {};
  Moves best_before = {};  ///< the best whole solution found that begins with the earlier steps
};

struct Review {
  std::vector<ReviewedStep> steps;
  Moves best_after;  ///< the same with every step
};

struct ReviewSettings {
  Effort effort;  ///< for each of the solves
  double seconds_for_step;
  size_t memory;
  Guidance guidance;
};

/// A step ends at the first move that meets its goal. `solution` is the user's own, if there is
/// one.
Review review_attempt(const Solver& solver, const Effect& state,
                      std::span<const SidedMoves> attempt, const std::optional<Moves>& solution,
                      const ReviewSettings& settings, Progress& progress, const Stop& stop);

}  // namespace twistbook
