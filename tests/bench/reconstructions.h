// Experts' solves, cut into steps, and the models of hands that are fitted to them.
#pragma once

#include "solver/hands/weights.h"

namespace twistbook::testing {

/// A line of a write-up.
struct WrittenStep {
  Moves moves;
  std::string label;
};

struct WrittenSolve {
  std::vector<WrittenStep> steps;
  bool is_one_handed = false;
  std::string scramble = {};

  bool is_roux() const;
  /// With no opening rotations or turns of U.
  std::vector<Moves> pairs() const;
};

const Puzzle& written_cube();
WrittenSolve read_written_solve(const std::string& write_up);
/// Those of the 3x3x3 that are in plain notation.
std::vector<WrittenSolve> read_reconstructions(const std::string& path);

/// `kind` is cross, pairs or blocks.
Weights fit_steps(std::span<const WrittenSolve> solves, const std::string& kind, bool for_one_hand);
void write_step_model(const std::string& path, const Weights& weights);
/// Without its opening rotations and turns of U.
Moves without_opening(const Moves& moves);

}  // namespace twistbook::testing
