// Checks a method before any search is spent on it.
#pragma once

#include "solver/solve/method/method.h"

namespace twistbook {

/// Refuses a method that no search could fill: one with a step that has too many cases, or cases
/// that its moves cannot solve. It takes a few milliseconds a step, so it is for just before a
/// search.
void check_method(const Method& method);

}  // namespace twistbook
