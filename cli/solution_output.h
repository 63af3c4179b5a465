#pragma once

#include "cli/context.h"
#include "solver/solution.h"

namespace twistbook::cli {

Json solution_json(const Context& context, const Solution& solution);
/// The moves after cancellation, and their length.
std::string solution_line(const Context& context, const Solution& solution);
/// One line a step and then the whole, in a form that pastes back as moves.
std::string solution_text(const Context& context, const Solution& solution);

}  // namespace twistbook::cli
