#pragma once

#include "sheets/grid.h"
#include "sheets/sheet.h"

// The ways in which people lay out algorithms.

namespace twistbook {

/// The heading of the CSV that `export` writes.
constexpr std::array<std::string_view, 6> kExportColumns = {"sheet",  "name",   "moves",
                                                            "cycles", "length", "puzzle"};

/// How many moves a text is; nothing if it does not parse.
std::optional<size_t> count_moves(const Puzzle& puzzle, std::string_view text);
/// Whether it is mostly moves, as an algorithm with a typing mistake is and a title is not.
bool looks_like_moves(const Puzzle& puzzle, std::string_view text);
/// A dash or the like, for a cell with nothing to say.
bool is_placeholder(std::string_view text);

/// What `export` wrote. Returns false, and adds nothing, if the grid is something else.
bool read_export(const Grid& grid, SheetFile& file);
/// A two-way blindfold table, likewise.
bool read_table(const Puzzle& puzzle, const Grid& grid, const TableSettings& settings, SheetFile& file);
/// A row for each case, with columns of names and of algorithms.
void read_list(const Puzzle& puzzle, const Grid& grid, SheetFile& file);
/// A line for each algorithm, perhaps after its name.
void read_lines(const Puzzle& puzzle, const Grid& grid, SheetFile& file);
void read_json_set(const std::string& text, SheetFile& file);

}  // namespace twistbook
