#include "sheets/sheet.h"

#include <algorithm>

#include "puzzle/error.h"
#include "puzzle/text.h"
#include "puzzle/text_file.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr size_t kBytesSampled = 32768;

void check_size(const Grid& grid) {
  if (grid.cells > kMaxCells) reject("it is over the limit of {} cells", kMaxCells);
}

void read_grid(const Puzzle& puzzle, const Grid& grid, const TableSettings& table, SheetFile& file) {
  check_size(grid);
  if (!read_export(grid, file) && !read_table(puzzle, grid, table, file)) read_list(puzzle, grid, file);
}

void read_text(const Puzzle& puzzle, std::string_view text, char delimiter, const TableSettings& table,
               SheetFile& file) {
  const Grid grid = read_delimited(text, delimiter);
  check_size(grid);
  delimiter == '\n' ? read_lines(puzzle, grid, file) : read_grid(puzzle, grid, table, file);
}

/// Commas and semicolons are notation too, so each is tried on the first rows to see how many then parse.
char find_delimiter(const Puzzle& puzzle, std::string_view text, bool is_named_csv,
                    const TableSettings& table) {
  std::string sample(text.substr(0, kBytesSampled));
  if (const size_t end = sample.rfind('\n'); text.size() > kBytesSampled && end != std::string::npos)
    sample.resize(end + 1);
  if (std::ranges::count(sample, '"') % 2 != 0) sample += '"';
  std::tuple<double, size_t, char> best = {0, 0, ','};
  for (const char delimiter : {'\n', '\t', ';', ','}) {
    const auto count = static_cast<size_t>(std::ranges::count(sample, delimiter));
    if (count == 0 && delimiter != (is_named_csv ? ',' : '\n')) continue;
    SheetFile trial;
    Grid grid;
    try {
      grid = read_delimited(sample, delimiter);
    } catch (const Error&) {
      continue;
    }
    try {
      delimiter == '\n' ? read_lines(puzzle, grid, trial) : read_grid(puzzle, grid, table, trial);
    } catch (const Error&) {
      // Only a table is refused, and reading it again will say why.
      return delimiter;
    }
    double score = 0;
    for (size_t i = 0; i < trial.cells.size(); ++i) {
      const SheetCell& cell = trial.cells[i];
      const bool starts_row = i == 0 || trial.cells[i - 1].row != cell.row;
      if (count_moves(puzzle, cell.text) > 0) score += (starts_row ? 1 : 0) + (cell.cycles.empty() ? 0 : 1);
    }
    // In a text file, a line with a mistake may well have a half that parses.
    if (delimiter == '\n' && !is_named_csv && sample.find('\t') == std::string::npos) score *= 1.5;
    const size_t preference = delimiter == '\n'   ? 1
                              : delimiter == '\t' ? SIZE_MAX
                              : is_named_csv      ? count + 2
                                                  : 0;
    best = std::max(best, {score, preference, delimiter});
  }
  return std::get<2>(best);
}

bool looks_like_json(std::string_view text, const std::string& path) {
  text = trim(text);
  const std::string_view inside = trim(text.substr(std::min<size_t>(1, text.size()), 100));
  return in_capitals(path).ends_with(".JSON") ||
         (text.find_first_of("{[") == 0 && (inside.starts_with('"') || inside.starts_with('{')));
}

void read_any(const Puzzle& puzzle, const std::string& path, std::string text, const TableSettings& table,
              SheetFile& file) {
  if (const std::optional<size_t> at = find_invalid_utf8(text))
    reject("line {} is not UTF-8: save the file as UTF-8, or as .xlsx", line_at(text, *at));
  if (looks_like_json(text, path)) return read_json_set(text, file);
  if (text.starts_with(join({kExportColumns.begin(), kExportColumns.end()}, ",")))
    return read_text(puzzle, text, ',', table, file);
  // Excel's own way to name the delimiter.
  if (text.starts_with("sep=") && text.find('\n') == 5)
    return read_text(puzzle, text.substr(6), text[4], table, file);
  read_text(puzzle, text, find_delimiter(puzzle, text, in_capitals(path).ends_with(".CSV"), table), table,
            file);
}

}  // namespace

SheetFile read_sheet(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                     const TableSettings& table) {
  if (bytes.starts_with("\xd0\xcf\x11\xe0"))
    reject("{} is an old or locked Excel file: save it as .xlsx or CSV", path);
  const bool is_workbook = bytes.starts_with("PK\3\4");
  std::string text = is_workbook ? "" : decode_text(bytes, path);
  SheetFile file;
  try {
    if (!is_workbook) read_any(puzzle, path, std::move(text), table, file);
    for (const Grid& grid : is_workbook ? read_workbook(bytes) : std::vector<Grid>())
      read_grid(puzzle, grid, table, file);
  } catch (const Error& error) {
    reject("{}: {}", path, error.what());
  }
  return file;
}

}  // namespace twistbook
