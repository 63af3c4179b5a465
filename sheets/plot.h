// Draws how solves have shortened with the hours searched.
#pragma once

#include <ostream>

#include "macrodb/runs.h"

namespace twistbook {

/// An SVG picture with a line for each method of the puzzle. Throws if no run measured one.
void write_history_plot(const std::vector<RunRecord>& runs, const std::string& puzzle,
                        std::ostream& out);

}  // namespace twistbook
