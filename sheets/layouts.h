// The ways in which people lay a sheet out, and what the readers of them share.
#pragma once

#include <fmt/format.h>

#include "notation/letters.h"
#include "sheets/grid.h"
#include "sheets/known_cases.h"
#include "sheets/sheet.h"

namespace twistbook {

/// How the heading of an exported list begins.
constexpr std::array<std::string_view, 6> kExportColumns = {"sheet",  "name",   "moves",
                                                            "cycles", "length", "puzzle"};

/// The title row of an exported grid has each of these, and after each its value.
constexpr std::array<std::string_view, 3> kGridTitle = {"twistbook sheet", "puzzle", "buffer"};

/// What a layout goes by, apart from the file itself.
struct Reader {
  const Puzzle& puzzle;
  const SheetSettings& settings;
  const KnownCases& known;
};

/// For reading many files with one table of known cases.
SheetFile read_sheet(const Reader& reader, const std::string& path, const std::string& bytes);

/// A dash or the like, for a cell with nothing to say.
bool is_placeholder(std::string_view text);
/// A picture's file or a web address, which is no part of a name.
bool is_picture_or_address(std::string_view text);
/// Whether it is only the names of stickers, as "UBL" and "UF UB RD (AO)" are, whatever they spell.
bool names_stickers(const Puzzle& puzzle, std::string_view text);
/// Whether it is mostly moves, and is written as an algorithm is and a name is not: with spaces or
/// marks.
bool looks_like_algorithm(const Puzzle& puzzle, std::string_view text);
/// How many pieces a text that parses changes.
size_t pieces_changed(const Puzzle& puzzle, std::string_view text);
/// A name such as "UF-UB-RD (AO)" says what its algorithm must do.
std::string cycle_in_name(const Layout& layout, const std::string& name);
/// The cycle that a name such as "FB" stands for; empty if it is no pair of letters.
std::string cycle_of_pair(const Layout& layout, const LetterScheme& letters, std::string_view name);
/// As in "UF-UB-RD (AO)", from a buffer and two targets, whose letters may be empty.
std::string name_in_grid(const Layout& layout, const std::array<size_t, 3>& stickers,
                         std::string_view first_letter, std::string_view second_letter);
/// Undoes the apostrophe that keeps an exported text from being a formula.
std::string unguarded(std::string_view text);
/// As in "PLL, row 3, column 2". A column of 0 is left out.
std::string place_in(const std::string& tab, size_t row, size_t column = 0);

/// Whichever of the layouts below it has.
void read_grid(const Reader& reader, const Grid& grid, SheetFile& file);
/// What `export` wrote. Returns false, and adds nothing, if the grid is something else.
bool read_export(const Grid& grid, SheetFile& file);
/// Columns headed "users" and "spellings", with " = " between spellings, likewise.
bool read_usage(const Grid& grid, SheetFile& file);
/// A two-way blindfold table, likewise.
bool read_table(const Reader& reader, const Grid& grid, SheetFile& file);
/// A row for each case, with columns of names and of algorithms.
void read_list(const Reader& reader, const Grid& grid, SheetFile& file);
/// A line for each algorithm, perhaps with its name. In a document, headings are names and prose is
/// no fault.
void read_lines(const Reader& reader, const Grid& grid, bool is_document, SheetFile& file);

/// Without the ``` lines that a chat puts round a whole file. The other lines keep their numbers.
std::string without_fence(std::string text);
bool looks_like_markdown(std::string_view text);
void read_markdown(const Reader& reader, std::string_view text, SheetFile& file);
void read_json_set(const Puzzle& puzzle, const std::string& text, SheetFile& file);

/// What any layout's cells may have: a link in place of moves, a name after them, or letters to
/// check.
void finish_cells(const Reader& reader, std::span<SheetCell> cells, SheetFile& file);

}  // namespace twistbook
