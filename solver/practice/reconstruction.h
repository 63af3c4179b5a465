// Writes a solve in human style down as cubers do: a line for each step, with its label.
#pragma once

#include "notation/colours.h"
#include "solver/solve/method/method.h"
#include "solver/solve/steps/solution.h"

namespace twistbook {

struct ReconstructedLine {
  Moves moves;
  std::string label;
  std::string words = {};  ///< for a beginner: how to hold the puzzle, and what to do
  std::optional<int64_t> process = {};
};

/// `solution` is for `state`, by `method`.
std::vector<ReconstructedLine> reconstruct(const Method& method, const Effect& state,
                                           const Solution& solution, const ColourScheme& colours);

/// With a wide turn of the 3x3x3 as a small letter, as people write it.
std::string format_as_written(const Puzzle& puzzle, const Moves& moves);

}  // namespace twistbook
