// What a table's headings say that its columns hold. They are believed before any cell is.
#pragma once

#include "sheets/grid.h"

namespace twistbook {

enum class Heading {
  unknown,  ///< the cells must tell
  moves,
  name,
  group,
  note,  ///< no algorithm, though it may be all that a row has for a name
  puzzle,
  scramble,
  time,
  date,
  aside  ///< neither an algorithm nor a name: a picture, a setup or a count
};

Heading heading_of(std::string_view text);
/// From left to right.
std::vector<size_t> columns_headed(const Grid::Row& heading, Heading kind);
/// The row that heads the columns, or null.
const Grid::Row* find_heading(const Puzzle& puzzle, const Grid& grid);
/// Whether the table under it lists scrambles or solves, and no cases.
bool heads_scrambles(const Grid::Row& heading);

/// As `read_delimited`, but the headings may have a delimiter of their own, as Twisty Timer's do.
Grid read_columns(std::string_view text, char delimiter);

}  // namespace twistbook
