#pragma once

#include "cli/context.h"
#include "solver/solve/solution.h"

namespace twistbook::cli {

Json insertion_json(const Puzzle& puzzle, const Insertion& insertion);
/// Two lines: the skeleton with a mark, and what goes there.
std::string insertion_text(const Puzzle& puzzle, const Insertion& insertion);

/// The step's name, after its stage's unless it repeats that.
std::string step_label(const SolvedStage& stage, const SolvedStep& step);
Json solution_json(const Context& context, const Solution& solution);
/// The moves after cancellation, and their length.
std::string solution_line(const Context& context, const Solution& solution);
/// One line a step and then the whole. Steps on the inverse scramble are in brackets.
std::string solution_text(const Context& context, const Solution& solution);

}  // namespace twistbook::cli
