// Reads the JSON of timers and scramble programs.
#pragma once

#include "sheets/scramble_file.h"

namespace twistbook {

/// "csTimer's JSON" or "the WCA's scrambles in JSON"; empty for any other text.
std::string kind_of_scramble_json(std::string_view text);

/// The scrambles that are for `puzzle`.
ScrambleFile read_scramble_json(const Puzzle& puzzle, std::string_view text);
/// From a list of objects, each with a `scramble`, a `solution` and perhaps a `puzzle`.
ScrambleFile read_solve_list(const Puzzle& puzzle, std::string_view text);

}  // namespace twistbook
