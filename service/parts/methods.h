// Finds the method that a request names, and a solver for it.
#pragma once

#include "service/call.h"

namespace twistbook::service {

struct ChosenMethod {
  KnownMethod& known;
  std::string file = {};                            ///< where a proposed method is kept
  std::string name = std::string(kProposedMethod);  ///< by which a request finds it

  const Method& method() const { return known.method(); }
};

/// The method of that name, or the puzzle's own. A proposed one is written beside the library, and
/// read from there afterwards, so that the user's edits count.
/// With `cost` it has the moves of that, and counts them in the call's metric. Unless `style` is
/// given, it is the method's usual one.
ChosenMethod choose_method(Call& call, const Text& name, const CostFields* cost = nullptr,
                           std::optional<Style> style = Style::shortest);
/// Each name may be a list with commas. With none, the puzzle's own.
std::vector<ChosenMethod> choose_methods(Call& call, const Texts& names,
                                         const CostFields* cost = nullptr,
                                         std::optional<Style> style = Style::shortest);
bool uses_spans(const SpanFields& fields, const Method& method);
/// Throws if the method cannot start on the faces that are asked for, or has no use for a field.
Effort read_effort(const EffortFields& fields, const Method& method);

/// `models` are from `read_ranking`, and must outlive the solver.
Solver::Settings solver_settings(Call& call, const Models* models, bool spans);

enum class Growth { none, starter };

/// A solver that is ready for so many puzzles: the workspace's last one, if the library has not
/// grown since.
const Solver& solver_for(Call& call, const ChosenMethod& chosen, Growth growth, size_t puzzles,
                         const EffortFields& fields);

/// Says so if the index has put off reading some processes, and returns how many.
uint64_t remark_on_unread(Call& call, const MethodIndex& index);

/// What the library has for each stage that uses it.
std::vector<Coverage> coverage_of(const std::vector<StageCoverage>& stages);
std::vector<Coverage> coverage_of(MethodIndex* index);
std::vector<Coverage> coverage_of(Call& call, const Method& method, const Stop& stop);
/// The same with the other stages, and how many algorithms each needs.
std::vector<Coverage> with_algorithms(const Method& method, std::vector<Coverage> stored);
std::string coverage_table(const std::vector<Coverage>& stages);

}  // namespace twistbook::service
