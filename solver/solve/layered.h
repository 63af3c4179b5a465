#pragma once

#include <string>
#include <vector>

#include "puzzle/legality.h"
#include "solver/method/plan.h"
#include "solver/solve/solution.h"
#include "solver/tables/method_index.h"

namespace twistbook {

/// Solves stage by stage, taking the cheapest stored process for each case, in each of the method's holds.
/// Safe to share among threads.
class LayeredSolver {
 public:
  /// `legality` is that of the method's moves, and `faces` as for `Plan::holds`.
  LayeredSolver(MethodIndex& index, Legality legality, const std::string& faces = "");
  explicit LayeredSolver(MethodIndex& index) : LayeredSolver(index, Legality(index.method().moves)) {}

  const Plan& plan() const { return plan_; }
  /// The table of a link, which must not be in a stage that borrows.
  const MethodIndex::View& view_of(const Plan::Link& link) const { return *views_[link.number]; }
  /// The state as each of these holds sees it. Those that the method's moves cannot solve are left out.
  std::vector<std::pair<const Symmetry*, Effect>> starts(const Effect& state,
                                                         const std::vector<const Symmetry*>& holds) const;

  /// Undoes `state`, however the puzzle is held. Throws `not_found` if the library lacks the strings.
  Solution solve(const Effect& state) const;
  /// A string that performs `effect`: the shortest of the solutions to its symmetric and inverse images.
  /// It ends with a rotation if the method leaves the puzzle held otherwise.
  /// Once it is stopped, it tries no more images.
  Moves compose(const Effect& effect, const Stop& stop = {}) const;

 private:
  class Attempt;

  MethodIndex& index_;
  Legality legality_;
  Plan plan_;
  std::vector<const MethodIndex::View*> views_;
  std::string faces_;
  std::vector<const Symmetry*> holds_;
};

}  // namespace twistbook
