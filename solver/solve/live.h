#pragma once

#include <deque>

#include "puzzle/legality.h"
#include "search/ball.h"
#include "search/strings.h"
#include "solver/method/method.h"
#include "solver/solve/solution.h"

namespace twistbook {

/// Solves by a beam over every hold and many ways through each stage, searching as it goes. It is for stages
/// with too many cases to store. Each uses only the moves that keep what the stages before it reached.
class LiveSolver {
 public:
  /// Builds a distance table for each stage.
  LiveSolver(const Method& method, size_t memory, const Stop& stop);

  /// Widens the beam for `seconds`, or up to `widest`. The narrowest always finishes, and is the same on
  /// every machine.
  Solution solve(const Effect& state, double seconds, size_t widest = SIZE_MAX) const;

 private:
  struct Phase {
    MoveSet moves;
    Ball ball;
  };
  /// A way through the stages so far.
  struct Path {
    const Symmetry* hold;
    std::vector<Word> words;
    Moves line;
    int length;
    uint64_t reached;  ///< a hash of the state that it leads to
  };
  class Round;

  Solution present(const Path& path) const;

  const Method& method_;
  Stop stop_;
  Legality legality_;
  std::deque<Phase> phases_;
};

}  // namespace twistbook
