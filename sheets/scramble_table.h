// Reads tables that have a column of scrambles.
#pragma once

#include "sheets/scramble_file.h"

namespace twistbook {

struct ScrambleTable {
  char delimiter = ',';
  std::vector<size_t> columns;
  size_t puzzle_column = 0;  ///< 0 if it has none
  size_t heading_row = 0;    ///< likewise
  size_t solve_column = 0;   ///< likewise
  bool is_timers = false;    ///< it lists solves, and is no sheet of algorithms
};

/// "13.52", "1:02.3", "(16.07+)" or "DNF(15.01)", perhaps with its splits after an equals sign.
bool is_time(std::string_view word);

/// The table whose headings name a column of scrambles. `start` is the file's first lines.
std::optional<ScrambleTable> find_headed_table(const Puzzle& puzzle, std::string_view start);
/// Failing that, the table that has just one column of moves.
std::optional<ScrambleTable> find_bare_table(const Puzzle& puzzle, std::string_view start);

ScrambleFile read_scramble_table(const Puzzle& puzzle, std::string_view text,
                                 const ScrambleTable& table);

}  // namespace twistbook
