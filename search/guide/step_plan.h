// Chooses the tables for a step of a method, which a beam asks for thousands of times.
#pragma once

#include "search/guide/table_plan.h"

namespace twistbook {

/// Tables of exact distances, each within `bytes`, that between them see all that the goal asks of
/// each kind of piece. It has none if some kind has too many cases for that. Its views may be of
/// subgroups, so only a `StepWalk` can follow it.
GuidePlan plan_for_steps(const MoveSet& moves, const Goal& goal, double bytes);

}  // namespace twistbook
