// What `review` does in human style.
#pragma once

#include "service/jobs/review.h"
#include "service/parts/methods.h"
#include "solver/practice/cutting.h"

namespace twistbook::service {

/// Throws if it has no scramble, no turns or too many.
SpeedSolve read_whole_solve(const Puzzle& puzzle, const std::string& text,
                            const std::optional<Moves>& scramble);
/// Throws if there is no method, or one is blindfold.
Cutter cutter_for(const Call& call, const std::vector<ChosenMethod>& methods);

/// By whichever of the methods fits best.
ReviewResult review_speed(const ReviewRequest& request, Call& call,
                          const std::vector<ChosenMethod>& methods,
                          const std::optional<Moves>& scramble, const std::string& text);

}  // namespace twistbook::service
