// Measures a method on random states.
#pragma once

#include <map>

#include "solver/solve/solver.h"

namespace twistbook {

/// How often each length came up.
struct Histogram {
  std::map<int, size_t> counts;

  double mean() const;
  int longest() const { return counts.empty() ? 0 : counts.rbegin()->first; }
};

/// A string that a stage needed. Its inverse sets the case up.
struct CostlyCase {
  Moves moves;
  int length;
  size_t processes;  ///< more than one if it went piece by piece, fell back or chained
};

struct StageSample {
  std::string name;
  Histogram
      lengths;  ///< before cancellation with other stages, over the solves that had this stage
  std::vector<CostlyCase> costliest;
};

struct MethodSample {
  Metric metric = Metric::htm;
  Histogram lengths;
  size_t states = 0;
  size_t unsolved = 0;
  std::vector<StageSample> stages;
};

/// Solves `count` uniformly random states, which depend on the seed alone. It begins no more after
/// `seconds`.
MethodSample sample_method(const Solver& solver, const Effort& effort, size_t count, uint64_t seed,
                           Metric metric, double seconds, const Stop& stop);

}  // namespace twistbook
