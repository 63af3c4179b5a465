// The sets that people ask for by name.
#pragma once

#include "base/data_file.h"
#include "solver/cases/case_set.h"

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
  std::vector<std::string> set_words;  ///< the set's own name, and others for it
  bool checks_sheets = true;           ///< whether import holds a sheet's algorithms to these names
  int naming_order = 0;    ///< among the sets that name what a string solves; 0 if it is none
  bool is_listed = false;  ///< whether it has only its named cases, whose names stand alone
};
SetNames load_set_names(const Puzzle& puzzle, const std::string& name);

/// Keeps the cases that are called `name`, or numbered under it, or have it as their letters.
void keep_named(CaseSet& set, std::string_view name);

}  // namespace twistbook
