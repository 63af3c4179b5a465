// Finds the case, or the cases, that a user names.
#pragma once

#include "service/call.h"
#include "solver/cases/case_set.h"

namespace twistbook::service {

/// "pll", "pll/T", "OLL 27", "T perm" or "my-sheet/name". Nothing if it is no such name.
std::optional<CaseSet> find_case(Call& call, const std::string& typed, const GoalFields& goal,
                                 const Text& free_turn);
/// The same, or else cycles.
CaseSet read_case(Call& call, const std::string& typed, const GoalFields& goal,
                  const Text& free_turn);

}  // namespace twistbook::service
