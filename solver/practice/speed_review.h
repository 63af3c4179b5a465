// Goes through a speed solve as a coach would: each step's case, and how it could have gone better.
#pragma once

#include "notation/colours.h"
#include "solver/cases/case_names.h"
#include "solver/practice/cutting.h"
#include "solver/practice/standard_ways.h"
#include "solver/solve/beam/solver.h"

namespace twistbook {

struct BetterWay {
  Moves moves;  ///< in place of the step's own
  int cost;
  std::string colours;  ///< of its pieces
};

struct Pause {
  size_t after;  ///< so many of the step's moves
  double seconds;
};

struct SpeedStep {
  std::string name;
  size_t begin;  ///< among the solve's moves
  size_t end;
  bool is_done = true;
  std::string colours = {};
  std::string which_case = {};
  /// Its moves as the hands made them. Where the grip is a guess, a free rotation comes first.
  Moves made = {};
  int rotations = 0;
  int cost = 0;
  int wasted = 0;                         ///< quarter turns that undo others
  size_t looks = 0;                       ///< for a step from memory
  std::optional<HumanWay> one_look = {};  ///< the standard way, if it took several and is longer
  std::vector<BetterWay> better = {};
  std::optional<double> seconds = {};
  std::vector<Pause> pauses = {};
};

struct SpeedReview {
  std::string cross;  ///< the colour that it starts on
  bool is_grip_guessed;
  std::vector<SpeedStep> steps;
};

/// Who is being coached.
struct Pupil {
  const Solver& solver;  ///< with their hands and their algorithms
  const StandardWays& standard;
  const CaseNames& names;
  const ColourScheme& colours;
};

/// How long it took, and where it paused, if the solve has times.
void add_times(const SpeedSolve& solve, SpeedStep& step);

SpeedReview review_speed_solve(const Pupil& pupil, const SpeedSolve& solve, const CutSolve& cut,
                               const Stop& stop);

}  // namespace twistbook
