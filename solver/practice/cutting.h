// Cuts a speed solve into the steps of a method, and tells which method it follows.
#pragma once

#include <deque>

#include "notation/write_up.h"
#include "solver/solve/method/start.h"

namespace twistbook {

/// The moves from `begin` up to `end` take one step. There are none if it was skipped.
struct CutStep {
  Start from;
  const Goal* goal;  ///< that it reaches; null for last moves that reach none
  PieceSet pieces;
  size_t begin;
  size_t end;
  size_t looks = 1;      ///< how often it comes back to where the step starts from
  size_t lining_up = 0;  ///< how many of its last moves only line the layer up
};

struct CutSolve {
  size_t method;  ///< its number among the cutter's
  const Symmetry* hold;
  std::vector<CutStep> steps;
};

/// Safe to share among threads.
class Cutter {
 public:
  /// Of methods that fit alike, the first is taken.
  explicit Cutter(std::span<const Method* const> methods);

  const Plan& plan(size_t method) const { return methods_[method].plan; }
  /// By the method and the hold that fit best.
  CutSolve cut(const SpeedSolve& solve) const;
  /// By those of another solve.
  CutSolve cut_like(const SpeedSolve& solve, const CutSolve& other) const;

 private:
  struct Candidate {
    explicit Candidate(const Method& method)
        : plan(method), viewer(method), holds(plan.distinct_holds({}, true)) {}

    Plan plan;
    Viewer viewer;
    std::vector<const Symmetry*> holds;
  };

  std::deque<Candidate> methods_;
};

}  // namespace twistbook
