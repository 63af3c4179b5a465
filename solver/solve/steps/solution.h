// A finished solve, stage by stage.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notation/move_text.h"
#include "solver/solve/tables/insertion_table.h"

namespace twistbook {

struct Stage;

/// The name of the turns and rotations that come before an algorithm, or after the last.
constexpr const char* kAlignment = "align";

struct SolvedStep {
  std::string name;
  Moves moves;
  std::optional<std::string> process;  ///< its id, unless the step was searched for on the spot
  std::string spelling = {};           ///< of an algorithm from a sheet, if it is one

  // In human style:
  std::string which_case = {};
  Moves core = {};                 ///< the string in it that is a process
  const Symmetry* grip = nullptr;  ///< in which it is made
  int times = 1;                   ///< that its algorithm is done
  PieceSet pieces = {};            ///< that it is for
};

struct SolvedStage {
  std::string name;
  std::vector<SolvedStep> steps;  ///< none if the stage was already done
  bool on_inverse = false;
  std::optional<Insertion> insertion = {};
  std::vector<std::string> spans =
      {};                         ///< the stages that its one step covers, if they are several
  const Stage* source = nullptr;  ///< in human style, unless these moves are the user's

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

/// What a blindfold solver keeps in mind for one kind of piece.
struct Memo {
  std::string pieces;
  std::string buffer;
  std::string letters;  ///< in pairs
};

struct Solution {
  Moves line;  ///< every step, after cancellation, for the puzzle as it was given
  Moves hold;  ///< rotations that come before the stages
  std::vector<SolvedStage> stages;
  std::vector<HoldLength> spread =
      {};        ///< every solve that was tried, where each hold is solved to the end
  int cost = 0;  ///< of its moves as they are turned

  // In human style:
  Moves as_made = {};  ///< the hold and every step, with their rotations and wide turns
  const Symmetry* last_grip = nullptr;
  std::vector<Memo> memo = {};
};

}  // namespace twistbook
