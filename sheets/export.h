// Writes sheets.
#pragma once

#include <ostream>

#include "macrodb/sheet_table.h"
#include "puzzle/goal.h"

namespace twistbook {

enum class SheetFormat { csv, json, json_line, html };

SheetFormat parse_sheet_format(std::string_view name);

/// CSV and JSON import again unchanged. HTML is for printing, with a picture of each case as `goal`
/// sees it.
void write_sheet(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, SheetFormat format,
                 Metric metric, const Goal& goal, std::ostream& out);

}  // namespace twistbook
