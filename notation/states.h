// Reads a state, in whichever form it is given.
#pragma once

#include "puzzle/puzzle.h"

namespace twistbook {

/// Whether there are several words, and each names a piece by more than one letter.
bool lists_pieces(const Layout& layout, const std::vector<std::string>& words);

/// Whether `text` is a state in one of the forms that cannot be taken for a scramble.
bool looks_like_state(const Puzzle& puzzle, std::string_view text);

/// Facelets, a Reid string, arrays in JSON, or the cycles that lead to the state, which any puzzle
/// has. `face_order` is as for `parse_facelets`.
Effect parse_state(const Puzzle& puzzle, std::string_view text, std::string_view face_order = "");

/// For each of the definition's cubies, the faces that now show there.
std::string format_cubies(const Puzzle& puzzle, const Effect& state);

}  // namespace twistbook
