#pragma once

#include "macrodb/stored_search.h"
#include "solver/solve/beam.h"
#include "solver/solve/live.h"

namespace twistbook {

struct SolveSettings {
  std::optional<size_t> beam;     ///< a fixed width
  std::optional<double> seconds;  ///< for each puzzle
  std::string faces;              ///< that the method may start on; empty for any
  size_t puzzles = 1;             ///< how many there will be
  size_t memory = size_t{1} << 30;
  bool may_grow = true;  ///< a starter library, if there is none
};

/// Solves by any method, with the solver that the method and the settings call for.
class MethodSolver {
 public:
  /// `legality` is that of the method's moves. `processes` is called only if the method needs a library.
  MethodSolver(const Method& method, Legality legality, const SolveSettings& settings,
               const std::function<ProcessTable&()>& processes, Progress& progress, const Stop& stop);

  bool has_grown_library() const { return has_grown_library_; }
  /// Null for a live method.
  MethodIndex* index() const { return index_.get(); }
  /// If not, puzzles are best solved side by side.
  bool uses_all_threads() const { return live_ || beam_; }
  Solution solve(const Effect& state) const;

 private:
  Solution widen(const Effect& state) const;

  const Method& method_;
  SolveSettings settings_;
  Stop stop_;
  bool has_grown_library_ = false;
  std::unique_ptr<LiveSolver> live_;
  std::unique_ptr<MethodIndex> index_;
  std::unique_ptr<LayeredSolver> layered_;
  std::unique_ptr<BeamSolver> beam_;
};

/// Throws if the settings do not fit the method.
void check_settings(const Method& method, const SolveSettings& settings);

}  // namespace twistbook
