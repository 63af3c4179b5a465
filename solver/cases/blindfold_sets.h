// The sets that a blindfold solver learns for one buffer.
#pragma once

#include "notation/letters.h"
#include "solver/cases/case_set.h"

namespace twistbook {

/// The names that `blindfold_sets` knows for this puzzle, but for those of one orbit's 3-cycles.
std::vector<std::string> blindfold_set_names(const Puzzle& puzzle);
bool is_blindfold_set(const Puzzle& puzzle, std::string_view name);

/// "3-cycles" or as in "corner-3-cycles", "flips", "twists" or "parity", with a set for each orbit.
/// With letters, only the cases that have their buffer. `swap` names the two other pieces that
/// parity swaps.
std::vector<CaseSet> blindfold_sets(const Puzzle& puzzle, std::string_view name,
                                    const LetterScheme* letters,
                                    const std::optional<std::string>& swap = {});

}  // namespace twistbook
