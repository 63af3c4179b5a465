// What a request says of human style, and the solver for it.
#pragma once

#include "notation/colours.h"
#include "service/parts/methods.h"

namespace twistbook::service {

/// Nothing if it is left to the method.
std::optional<Style> read_style(const Text& style);
/// The same, but a field that only a search for few moves can take asks for that style, and is
/// refused with the other. `other_field` is any such that only this job has.
std::optional<Style> read_style(const EffortFields& fields, const char* other_field = nullptr);
/// Refuses those that the method has no use for.
void check_person_fields(const EffortFields& fields, const Method& method);
ColourScheme read_colours(const Puzzle& puzzle, const Text& colours);
/// That a solve may start on, as `Effort` has them. Turns that are given speak for themselves.
std::string read_faces(const EffortFields& fields, const Method& method,
                       const ColourScheme& colours, const Sides& given = {});

/// The puzzle's built-in methods that people use, in human style.
std::vector<ChosenMethod> human_methods(Call& call);
enum class Eyes { open, shut };
std::vector<ChosenMethod> methods_with(const std::vector<ChosenMethod>& methods, Eyes eyes);

/// The sheets that `only` names, which may be standard ones.
std::vector<Algorithm> read_only_sheets(Call& call, const Texts& only);

/// The workspace's last one, if nothing has changed. Unless `practice` is given, it has as much as
/// the library holds the strings for.
WarmSolver& human_solver_for(Call& call, const ChosenMethod& chosen, Growth growth,
                             const EffortFields& fields, std::optional<int> practice = {});

}  // namespace twistbook::service
