// One way for a person to take the next step.
#pragma once

#include "solver/solve/method/start.h"
#include "solver/solve/steps/step_source.h"

namespace twistbook {

struct HumanWay {
  Moves moves;  ///< as the hands make them, rotations and all
  int cost;
  Effect reached;               ///< as the method names it
  PieceSet pieces;              ///< that it is for, likewise
  size_t algorithms = 0;        ///< from memory
  std::string which_case = {};  ///< that its last one solves
  Moves algorithm = {};         ///< that one
};

/// What is asked of a source, for someone who holds the puzzle as `start` has it.
struct HumanQuestion {
  const Start& start;
  size_t wanted;
  bool rotates_freely;             ///< as in inspection
  const MoveSet* turns = nullptr;  ///< that alone may be made, if not any
};

/// Each has been replayed.
std::vector<HumanWay> human_ways(const StepSource& source, const Plan::Choice& choice,
                                 const Cost& cost, const HumanQuestion& asked, const Stop& stop);

/// The ways by eye that rotate half way: a trigger such as U R U' R', and then one of the source's
/// from another side.
std::vector<HumanWay> ways_rotating_midway(const StepSource& source, const Stage& stage,
                                           const Plan::Choice& choice, const Cost& cost,
                                           const HumanQuestion& asked, const Stop& stop);

}  // namespace twistbook
