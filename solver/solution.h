#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzle/word.h"

namespace twistbook {

struct SolvedStep {
  std::string name;
  Moves moves;
  std::optional<int64_t> process;  ///< the library's row, unless the step was searched for on the spot
};

struct SolvedStage {
  std::string name;
  std::vector<SolvedStep> steps;  ///< none if the stage was already done
};

struct Solution {
  Moves line;  ///< every step, after cancellation, for the puzzle as it was given
  Moves hold;  ///< rotations that come before the stages
  std::vector<SolvedStage> stages;
};

}  // namespace twistbook
