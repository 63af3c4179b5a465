// Ranks the algorithms that someone might learn next, by what each would save them.
#pragma once

#include "solver/practice/cutting.h"
#include "solver/practice/standard_ways.h"
#include "solver/solve/beam/solver.h"

namespace twistbook {

struct CaseToLearn {
  size_t stage;  ///< its number in the method
  std::string name;
  Moves algorithm;
  double share = 0;  ///< of solves that have the case, by chance
  size_t seen = 0;   ///< in the user's own solves
  /// The mean for the case, with the turns before and after. Nothing where they have no way at all.
  std::optional<double> turns_now = {};
  double turns_after = 0;

  /// In an average solve.
  std::optional<double> saves() const {
    return turns_now ? std::optional(share * (*turns_now - turns_after)) : std::nullopt;
  }
};

struct StageMeans {
  std::string name;
  double own = 0;     ///< turns
  double solver = 0;  ///< on the same scrambles and colours
  std::optional<double> seconds = {};
};

struct RecordedSolve {
  SpeedSolve solve;
  CutSolve cut;
};

class Coach {
 public:
  /// The solver has the user's algorithms. Turns are counted in `metric`.
  Coach(const Solver& solver, const StandardWays& standard, Metric metric, const Stop& stop)
      : solver_(solver), standard_(standard), metric_(metric), stop_(stop) {}

  // Both put the most useful first.
  /// The cases that no one of those algorithms solves.
  std::vector<CaseToLearn> from_repertoire() const;
  /// The cases that took more turns than the standard algorithm does. All the solves solve.
  std::vector<CaseToLearn> from_solves(std::span<const RecordedSolve> solves) const;

  std::vector<StageMeans> means_of(std::span<const RecordedSolve> solves) const;

 private:
  /// A named case, and its state after each free turn.
  struct Known {
    CaseToLearn lesson;
    std::vector<Start> starts;
  };

  std::vector<Known> standard_cases() const;
  int length_of(const RecordedSolve& recorded, const CutStep& step) const;

  const Solver& solver_;
  const StandardWays& standard_;
  Metric metric_;
  const Stop& stop_;
};

}  // namespace twistbook
