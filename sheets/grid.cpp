#include "sheets/grid.h"

#include <csv.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

struct CsvReading {
  Grid grid;
  size_t row = 1;
  size_t column = 1;
};

}  // namespace

std::string_view Grid::Row::at(size_t column) const {
  const auto cell = std::ranges::lower_bound(cells, column, {}, &Cell::column);
  return cell != cells.end() && cell->column == column ? std::string_view(cell->text) : "";
}

void Grid::add(size_t row, size_t column, std::string_view text, std::string_view problem) {
  if (trim(text).empty() || ++cells > kMaxCells) return;
  if (rows.empty() || rows.back().number != row) rows.push_back({row, {}});
  // Enough to show that it is too long, since a workbook may repeat one text a million times.
  rows.back().cells.push_back({column, std::string(text.substr(0, kMaxCellBytes + 1)), problem});
}

Grid read_delimited(std::string_view text, char delimiter) {
  CsvReading reading;
  if (delimiter == '\n') {
    for (size_t start = 0; start < text.size(); ++reading.row) {
      const size_t end = std::min(text.find('\n', start), text.size());
      reading.grid.add(reading.row, 1, text.substr(start, end - start));
      start = end + 1;
    }
    return std::move(reading.grid);
  }
  const auto end_cell = [](void* bytes, size_t size, void* state) {
    auto& so_far = *static_cast<CsvReading*>(state);
    so_far.grid.add(so_far.row, so_far.column++, {static_cast<const char*>(bytes), size});
  };
  const auto end_row = [](int, void* state) {
    auto& so_far = *static_cast<CsvReading*>(state);
    ++so_far.row;
    so_far.column = 1;
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_blk_size(&parser, text.size() + 1);
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &reading);
  // A stray quote inside a cell is the cell's own mistake, but one left open swallows the rest of
  // the file.
  csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  const bool is_whole = csv_fini(&parser, end_cell, end_row, &reading) == 0;
  csv_free(&parser);
  if (!is_whole)
    reject("the quote that opens row {}, column {} is never closed", reading.row, reading.column);
  return std::move(reading.grid);
}

}  // namespace twistbook
