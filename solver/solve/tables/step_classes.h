// Tells which steps are images of each other, and so share a table.
#pragma once

#include "search/listing/case_table.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// Finds the classes of steps with one set of moves. Many steps share a start, whose images it
/// works out once.
class StepClassifier {
 public:
  explicit StepClassifier(const MoveSet& moves) : group_(Filter::none(moves).symmetries()) {}

  StepClass classify(const Step& step);

 private:
  struct Start {
    Goal least;
    std::vector<const Symmetry*> ways;
  };

  SymmetryGroup group_;
  std::map<Goal, Start> starts_;
};

/// The same for spans, whose moves differ.
class SpanClassifier {
 public:
  StepClass classify(const Step& step) {
    return by_moves_.try_emplace(step.moves->moves(), *step.moves).first->second.classify(step);
  }

 private:
  std::map<Moves, StepClassifier> by_moves_;
};

}  // namespace twistbook
