// Measures a method on random states.
#pragma once

#include <map>

#include "solver/solve/beam/solver.h"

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
  double total_cost = 0;  ///< of the solves
  size_t states = 0;
  size_t unsolved = 0;
  std::vector<StageSample> stages;
};

/// Uniformly random states that a method can start from. Two methods with the puzzle's own moves
/// meet the same ones.
class RandomStates {
 public:
  explicit RandomStates(const Method& method);

  Effect at(uint64_t seed, size_t index) const;

 private:
  Group group_;
};

/// Nothing if the library lacks the steps.
std::optional<Solution> try_solving(const Solver& solver, const Effect& state, const Effort& effort,
                                    const Stop& stop);

struct SampleStates {
  size_t count;
  std::function<Effect(size_t)> at;
};

/// It begins no more solves after `seconds`.
MethodSample sample_method(const Solver& solver, const Effort& effort, const SampleStates& states,
                           Metric metric, double seconds, const Stop& stop);

}  // namespace twistbook
