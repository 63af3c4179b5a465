#pragma once

#include <string>
#include <vector>

#include "puzzle/legality.h"
#include "solver/method_index.h"

namespace twistbook {

/// One stored process, as the solver used it.
struct SolvedStep {
  std::string name;
  Word word;
  int64_t process;
};

struct SolvedStage {
  std::string name;
  std::vector<SolvedStep> steps;  ///< none if the stage was already done
};

struct Solution {
  Moves line;  ///< every step, after cancellation
  std::vector<SolvedStage> stages;
};

/// Solves stage by stage, taking the cheapest stored process for each case. Safe to share among threads.
class LayeredSolver {
 public:
  /// `legality` is that of the method's moves.
  LayeredSolver(MethodIndex& index, Legality legality) : index_(index), legality_(std::move(legality)) {}
  explicit LayeredSolver(MethodIndex& index) : LayeredSolver(index, Legality(index.method().moves)) {}

  /// Undoes `state`, however the puzzle is held. Throws `not_found` if the library lacks the strings.
  Solution solve(const Effect& state) const;
  /// A string that performs `effect`: the shortest of the solutions to its symmetric and inverse images.
  Moves compose(const Effect& effect) const;

 private:
  MethodIndex& index_;
  Legality legality_;
};

/// The same state with its frame at home: what someone who names faces by the centres sees.
Effect as_held(const Puzzle& puzzle, const Effect& state);

}  // namespace twistbook
