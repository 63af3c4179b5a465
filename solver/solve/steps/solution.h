// A finished solve, stage by stage.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notation/move_text.h"
#include "solver/solve/tables/insertion_table.h"

namespace twistbook {

struct SolvedStep {
  std::string name;
  Moves moves;
  std::optional<int64_t>
      process;                ///< the library's row, unless the step was searched for on the spot
  std::string spelling = {};  ///< of the user's own algorithm, if it is one
};

struct SolvedStage {
  std::string name;
  std::vector<SolvedStep> steps;  ///< none if the stage was already done
  bool on_inverse = false;
  std::optional<Insertion> insertion = {};
  std::vector<std::string> spans =
      {};  ///< the stages that its one step covers, if they are several

  /// Whether its moves are made on the puzzle itself, after those of the stages before.
  bool is_in_line() const { return !on_inverse && !insertion; }
  /// Its steps, after cancellation.
  Moves moves(const Puzzle& puzzle) const {
    Moves all;
    for (const SolvedStep& step : steps) append_cancelling(puzzle, all, step.moves);
    return all;
  }
};

struct HoldLength {
  Moves hold;
  int length;
};

struct Solution {
  Moves line;  ///< every step, after cancellation, for the puzzle as it was given
  Moves hold;  ///< rotations that come before the stages
  std::vector<SolvedStage> stages;
  std::vector<HoldLength> spread =
      {};        ///< every solve that was tried, where each hold is solved to the end
  int cost = 0;  ///< of its moves as they are turned
};

}  // namespace twistbook
