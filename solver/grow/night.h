// Grows a library for some methods within a budget: it chooses a search, runs it, and chooses
// again.
#pragma once

#include "solver/grow/prospects.h"

namespace twistbook {

struct NightMethod {
  const Method* method;
  Solver::Settings settings;
  std::string title;  ///< its name, with any cost or moves that are not the usual ones
};

struct NightBudget {
  double seconds;
  size_t memory;
  Shard shard;
  bool is_dry_run;
  bool tracks = false;  ///< whether the means are measured between searches too
};

/// A new process, and how much shorter it made one of the measured solves.
struct NightFind {
  std::string stage;
  SolvedStep step;
  int saved;
};

/// On states that did not guide the choice of searches.
struct NightMeasure {
  size_t states = 0;
  std::optional<size_t> width;  ///< of the beam
  std::optional<double> before;
  std::optional<double> after;
  std::vector<NightFind> finds;
  std::vector<StageCoverage> stages;
};

struct NightReport {
  enum class End { time, disk, exhausted, interrupted, dry_run };

  End end = End::time;
  std::vector<NightMeasure> measures;  ///< for each method
  std::vector<std::string> searches;   ///< that were run
  bool has_gaps = false;               ///< whether the stages' own tables still come first
  std::vector<Prospect> next;          ///< best first; their searches are gone
};

NightReport grow_for_night(ProcessTable& processes, const std::vector<NightMethod>& methods,
                           const NightBudget& budget, Progress& progress, const Stop& stop);

}  // namespace twistbook
