#pragma once

#include <string>
#include <string_view>

#include "puzzle/puzzle.h"

namespace twistbook {

/// The face letter now showing at each of the definition's facelets.
std::string format_facelets(const Puzzle& puzzle, const Effect& state);

/// Whether `text` is a facelet string rather than moves: one face letter for each facelet.
bool looks_like_facelets(const Puzzle& puzzle, std::string_view text);

Effect parse_facelets(const Puzzle& puzzle, std::string_view text);

/// Facelets, or the cycles that lead to the state, which any puzzle has.
Effect parse_state(const Puzzle& puzzle, std::string_view text);

}  // namespace twistbook
