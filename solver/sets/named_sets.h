// The sets that people ask for by name.
#pragma once

#include "base/data_file.h"
#include "notation/letters.h"
#include "solver/sets/case_set.h"

namespace twistbook {

/// The names of the puzzle's built-in sets that files define.
std::vector<std::string> builtin_sets(const Puzzle& puzzle);

/// A built-in set, or else a file: see docs/sets.md. Unless it is absent, `free` replaces the set's
/// own.
CaseSet load_set(const Puzzle& puzzle, const std::string& name_or_file,
                 const std::optional<std::string>& free = {});

CaseSet parse_set(const Puzzle& puzzle, const DataFile& file,
                  const std::optional<std::string>& free);

/// What people call a built-in set and its cases.
struct SetNames {
  /// A case for each name. Where a name is a family's, the goal asks only for what tells the
  /// families apart.
  CaseSet set;
  std::vector<std::string> set_words;              ///< the set's own name, and others for it
  std::map<std::string, std::string> other_names;  ///< each with the name that it stands for
};
SetNames load_set_names(const Puzzle& puzzle, const std::string& name);

/// The 3-cycles of one orbit, each named for the cycle that solves it. With letters, those from
/// their buffer.
CaseSet three_cycles(const Puzzle& puzzle, size_t orbit, const LetterScheme* letters);

/// The orbits whose 3-cycles `name` stands for: "3-cycles" for all, or as in "corner-3-cycles".
std::vector<size_t> orbits_of_cycles(const Puzzle& puzzle, std::string_view name);

}  // namespace twistbook
