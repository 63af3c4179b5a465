#pragma once

#include "solver/solve/layered.h"
#include "solver/tables/insertion_table.h"

namespace twistbook {

/// Solves by keeping the shortest ways to each point of a method, over all its holds and stored strings.
/// A width gives the same answer on any number of threads.
class BeamSolver {
 public:
  BeamSolver(MethodIndex& index, const LayeredSolver& layered, const std::string& faces);

  /// The best solution under `bound` moves. If it is stopped, the best that was finished by then.
  std::optional<Solution> solve(const Effect& state, size_t width, int bound, const Stop& stop) const;

 private:
  /// Moves that keep a point's goal, and may come before a stored string.
  struct Setup {
    Word word;
    Effect undone;
  };
  class Search;

  MethodIndex& index_;
  const LayeredSolver& layered_;
  std::vector<const Symmetry*> holds_;
  std::vector<std::vector<Setup>> setups_;  ///< by point, shortest first
  std::optional<InsertionTable> insertions_;
};

}  // namespace twistbook
