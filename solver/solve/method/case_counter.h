// Says how many cases a step has.
#pragma once

#include <map>
#include <optional>

#include "puzzle/group.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// Counts a step's cases from the orders of groups, so that "every case" needs no list to check
/// against.
class CaseCounter {
 public:
  explicit CaseCounter(const MoveSet& moves) : moves_(moves) {}

  /// How many effects of the moves preserve `goal`.
  long double preserving(const Goal& goal);
  double cases(const Goal& before, const Goal& after);

 private:
  const MoveSet& moves_;
  std::optional<Group> group_;
  std::optional<std::pair<Goal, Group>>
      last_;  ///< that was worked out, and the effects that keep it
  std::map<Goal, long double> known_;
};

}  // namespace twistbook
