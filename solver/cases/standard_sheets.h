// The algorithms that tutorials teach, from db/sheets.
#pragma once

#include "macrodb/sheet_table.h"

namespace twistbook {

struct StandardSheet {
  std::vector<Algorithm> usual;
  std::vector<Algorithm> one_handed;  ///< that take the place of those for the same cases
};

std::vector<std::string> standard_sheets(const Puzzle& puzzle);
/// A built-in one, or else a file.
StandardSheet load_standard_sheet(const Puzzle& puzzle, const std::string& name_or_file);

/// From "NAME: MOVES".
Algorithm read_named_algorithm(const Puzzle& puzzle, const std::string& sheet,
                               const std::string& line);

/// In moves, of one in a data file.
constexpr size_t kLongestAlgorithm = 200;

}  // namespace twistbook
