#pragma once

#include "cli/context.h"
#include "solver/solve/method_solver.h"

namespace twistbook::cli {

struct ChosenMethod {
  Method method;
  std::string file = {};  ///< where a proposed method is kept
};

/// The method that --method names, or the default. A proposed one is written beside the library, and read
/// from there afterwards, so that the user's edits count.
ChosenMethod choose_method(Context& context);

SolveSettings read_solve_settings(const Context& context, size_t puzzles);
MethodSolver make_solver(Context& context, const Method& method, Legality legality,
                         const SolveSettings& settings);

/// What the library has for each stage. A live method has no stored stages.
std::vector<StageCoverage> coverage_of(Context& context, const Method& method, const Stop& stop);

}  // namespace twistbook::cli
