// Writes sheets.
#pragma once

#include <ostream>

#include "macrodb/sheet_table.h"
#include "notation/letters.h"
#include "puzzle/goal.h"

namespace twistbook {

enum class SheetFormat { csv, json, json_line, html, xlsx };
/// A row for each algorithm, or one buffer's 3-cycles by their two targets.
enum class SheetLayout { list, grid };

SheetFormat parse_sheet_format(std::string_view name);

/// Without the byte-order mark, Excel reads another encoding.
constexpr std::string_view kCsvOpening = "\ufeff";

/// Quoted, and safe to open in a spreadsheet.
std::string csv_cell(std::string text);

/// What a printed sheet shows of one algorithm's case.
struct CaseCard {
  Goal goal;  ///< for its picture
  std::vector<std::string> scrambles;
};

struct SheetStyle {
  SheetFormat format = SheetFormat::csv;
  /// Unless it is given, HTML and workbooks have a grid for each sheet that loses nothing by it.
  std::optional<SheetLayout> layout = {};
  Metric metric = Metric::htm;
  const LetterScheme* letters = nullptr;  ///< for a grid, in place of those in the names
  std::string work_folder = {};           ///< for a workbook's parts, in place of the system's
  std::vector<CaseCard> cards = {};       ///< none, or one for each algorithm of a list

  bool prefers_grid() const {
    return layout ? layout == SheetLayout::grid
                  : format == SheetFormat::html || format == SheetFormat::xlsx;
  }
};

/// CSV, JSON and workbooks import again unchanged. HTML is for printing, with a picture of each
/// case as `goal` sees it.
void write_sheet(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms,
                 const SheetStyle& style, const Goal& goal, std::ostream& out);

}  // namespace twistbook
