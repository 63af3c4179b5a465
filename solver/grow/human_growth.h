// Keeps in the library the strings that a person's steps are made of.
#pragma once

#include "solver/solve/beam/solver.h"

namespace twistbook {

/// The most practice whose strings the library holds; nothing if it has none of them.
std::optional<int> stored_practice(Library& library, const Method& method, const Person& person);

/// Stores those of a solver that was made for `person`. It needs a turn at writing.
void store_own_strings(ProcessTable& processes, const Solver& solver, const Person& person);

}  // namespace twistbook
