#include "sheets/sheet.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "notation/mc4d_log.h"
#include "sheets/events.h"
#include "sheets/headings.h"
#include "sheets/layouts.h"
#include "sheets/scramble_file.h"

namespace twistbook {
namespace {

/// Each delimiter is tried on this much: several hundred rows.
constexpr size_t kBytesSampled = 32768;
constexpr size_t kMostDecisions = 50;

void check_size(const Grid& grid) {
  if (grid.cells > kMaxCells) reject("it is over the limit of {} cells", kMaxCells);
}

void read_text(const Reader& reader, std::string_view text, char delimiter, SheetFile& file) {
  const Grid grid = read_columns(text, delimiter);
  check_size(grid);
  read_grid(reader, grid, file);
}

/// The first rows, whole.
std::string sample_of(std::string_view text) {
  std::string sample(text.substr(0, kBytesSampled));
  if (const size_t end = sample.rfind('\n');
      text.size() > kBytesSampled && end != std::string::npos)
    sample.resize(end + 1);
  if (std::ranges::count(sample, '"') % 2 != 0) sample += '"';
  return sample;
}

/// How well a trial reading went: the rows that have an algorithm, and the cells that can be
/// checked.
double score_of(const Puzzle& puzzle, const SheetFile& trial) {
  double score = 0;
  for (size_t i = 0; i < trial.cells.size(); ++i) {
    const SheetCell& cell = trial.cells[i];
    const bool starts_row = i == 0 || trial.cells[i - 1].row != cell.row;
    if (count_moves(puzzle, cell.text) > 0)
      score += (starts_row ? 1 : 0) + (cell.cycles.empty() ? 0 : 1);
  }
  return score;
}

/// Whether one of the first rows heads the columns.
bool starts_with_heading(const Puzzle& puzzle, const Grid& grid) {
  constexpr ptrdiff_t kRowsBeforeHeading = 5;
  const Grid::Row* heading = find_heading(puzzle, grid);
  return heading != nullptr && heading - grid.rows.data() < kRowsBeforeHeading;
}

/// Whether most lines are rows: too long for a cell, or with several in a name, as "t.png,T" has.
bool are_rows(const SheetFile& lines) {
  return 2 * std::ranges::count_if(lines.cells,
                                   [](const SheetCell& cell) {
                                     return cell.text.size() > kMaxCellBytes ||
                                            cell.name.find_first_of(",;") != std::string::npos;
                                   }) >
         std::ssize(lines.cells);
}

/// Commas and semicolons are notation too, so each is tried on the first rows to see how many then
/// parse.
char find_delimiter(const Reader& reader, const std::string& sample, bool is_named_csv) {
  std::vector<std::pair<char, Grid>> cuts;
  for (const char delimiter : {'\n', '\t', ';', ','}) {
    if (sample.find(delimiter) == std::string::npos && delimiter != (is_named_csv ? ',' : '\n'))
      continue;
    try {
      cuts.emplace_back(delimiter, read_columns(sample, delimiter));
    } catch (const Error&) {
      continue;
    }
  }
  bool is_table = is_named_csv || std::ranges::any_of(cuts, [&](const auto& cut) {
                    return starts_with_heading(reader.puzzle, cut.second);
                  });
  std::tuple<double, size_t, char> best = {0, 0, ','};
  for (const auto& [delimiter, grid] : cuts) {
    SheetFile trial;
    try {
      read_grid(reader, grid, trial);
    } catch (const Error&) {
      // Only a table is refused, and reading it again will say why.
      return delimiter;
    }
    double score = score_of(reader.puzzle, trial);
    if (delimiter == '\n') is_table = is_table || are_rows(trial);
    // In a text file, a line with a mistake may well have a half that parses.
    if (delimiter == '\n' && !is_table && sample.find('\t') == std::string::npos) score *= 1.5;
    const auto count = static_cast<size_t>(std::ranges::count(sample, delimiter));
    const size_t preference = delimiter == '\t'   ? SIZE_MAX
                              : delimiter == '\n' ? 1
                              : is_table          ? count + 2
                                                  : 0;
    best = std::max(best, {score, preference, delimiter});
  }
  return std::get<2>(best);
}

/// A table's cell may have a star or a backtick too, so the two readings are compared.
bool reads_best_as_markdown(const Reader& reader, const std::string& sample, char delimiter,
                            bool is_named_csv) {
  if (!looks_like_markdown(sample)) return false;
  if (delimiter == '\n') return true;
  SheetFile document;
  SheetFile table;
  try {
    read_markdown(reader, sample, document);
    read_text(reader, sample, delimiter, table);
  } catch (const Error&) {
    return !document.cells.empty();
  }
  const double lead = score_of(reader.puzzle, document) - score_of(reader.puzzle, table);
  const bool table_wins_tie = is_named_csv && table.cells.size() <= document.cells.size();
  return table_wins_tie ? lead > 0 : lead >= 0;
}

bool looks_like_json(std::string_view text, const std::string& path) {
  text = trim(text);
  const size_t inside = text.find_first_not_of("[ \t\n", 1);
  return in_capitals(path).ends_with(".JSON") ||
         (text.find_first_of("{[") == 0 && inside != std::string_view::npos &&
          (text[inside] == '"' || text[inside] == '{'));
}

void read_any(const Reader& reader, const std::string& path, const std::string& text,
              SheetFile& file) {
  if (const std::optional<size_t> at = find_invalid_utf8(text))
    reject("line {} is not UTF-8: save the file as UTF-8, or as .xlsx", line_at(text, *at));
  refuse_unread_log(text);
  if (looks_like_log(text)) reject("this is a log of Magic Cube 4D: give it to solve ‹input›");
  if (const std::string kind = kind_of_scramble_file(reader.puzzle, text); !kind.empty())
    reject("this is {}, which has scrambles and no algorithms: give it to solve ‹input›", kind);
  if (looks_like_json(text, path)) return read_json_set(reader.puzzle, text, file);
  if (text.starts_with(join({kExportColumns.begin(), kExportColumns.end()}, ",")) ||
      text.starts_with(fmt::format("\"{}\",", kGridTitle[0])))
    return read_text(reader, text, ',', file);
  // Excel's own way to name the delimiter.
  if (text.starts_with("sep=") && text.find('\n') == 5)
    return read_text(reader, text.substr(6), text[4], file);
  if (in_capitals(path).ends_with(".MD")) return read_markdown(reader, text, file);
  const std::string sample = sample_of(text);
  const bool is_named_csv = in_capitals(path).ends_with(".CSV");
  const char delimiter = find_delimiter(reader, sample, is_named_csv);
  reads_best_as_markdown(reader, sample, delimiter, is_named_csv)
      ? read_markdown(reader, text, file)
      : read_text(reader, text, delimiter, file);
}

/// A tab of letters, notes or times has nothing that is written as an algorithm is.
bool has_algorithms(const Puzzle& puzzle, const Grid& grid) {
  return std::ranges::any_of(grid.rows, [&](const Grid::Row& row) {
    return std::ranges::any_of(
        row.cells, [&](const Grid::Cell& cell) { return looks_like_algorithm(puzzle, cell.text); });
  });
}

void read_tabs(const Reader& reader, const std::string& bytes, SheetFile& file) {
  const std::vector<Grid> grids = read_workbook(bytes, file);
  for (const Grid& grid : grids) {
    check_size(grid);
    const Grid::Row* heading = find_heading(reader.puzzle, grid);
    if (heading == nullptr && !grid.rows.empty()) heading = grid.rows.data();
    const bool lists_scrambles = heading != nullptr && heads_scrambles(*heading);
    if (grids.size() == 1 && lists_scrambles)
      reject("this is a list of scrambles, with no algorithms: save it as CSV for solve ‹input›");
    if (grids.size() > 1 && (lists_scrambles || !has_algorithms(reader.puzzle, grid))) {
      file.pass_over("tabs with no algorithm", grid.tab);
      continue;
    }
    try {
      read_grid(reader, grid, file);
    } catch (const Error& error) {
      reject("{}{}", grid.tab.empty() ? "" : fmt::format("tab {}: ", on_one_line(grid.tab)),
             error.what());
    }
  }
}

/// A file whose rows all name one puzzle is for that one. Of several, only the reader's is kept.
void sort_by_puzzle(const Puzzle& puzzle, SheetFile& file) {
  std::map<std::string, std::string> called;
  std::set<std::string> named;
  for (SheetCell& cell : file.cells) {
    const auto [entry, is_new] = called.try_emplace(cell.puzzle);
    if (is_new) entry->second = puzzle_called(puzzle, entry->first);
    cell.puzzle = entry->second;
    if (!cell.puzzle.empty()) named.insert(cell.puzzle);
  }
  if (named.size() == 1) file.puzzle = *named.begin();
  if (named.size() < 2) return;
  for (SheetCell& cell : file.cells) {
    if (cell.puzzle.empty()) {
      cell.problem = "the file is for several puzzles, and this row names none";
    } else if (cell.puzzle != puzzle.name()) {
      file.pass_over(puzzle_of_event(cell.puzzle) ? "algorithms for the " + cell.puzzle
                                                  : "algorithms for other puzzles",
                     place_in(cell.tab, cell.row));
    }
  }
  std::erase_if(file.cells, [&](const SheetCell& cell) {
    return !cell.puzzle.empty() && cell.puzzle != puzzle.name();
  });
}

/// Each tab is a sheet, which is judged as a whole.
void check_tabs(const Reader& reader, const std::string& path, SheetFile& file) {
  for (auto start = file.cells.begin(); start != file.cells.end();) {
    const auto end = std::find_if(start, file.cells.end(),
                                  [&](const SheetCell& cell) { return cell.tab != start->tab; });
    finish_cells(reader, {start, end}, file);
    reader.known.check(
        {start, end}, start->tab.empty() ? std::filesystem::path(path).stem().string() : start->tab,
        file);
    start = end;
  }
}

}  // namespace

void SheetFile::decide(const std::string& decision) {
  if (reading.size() < kMostDecisions && std::ranges::count(reading, decision) == 0)
    reading.push_back(decision);
}

void SheetFile::pass_over(std::string_view what, const std::string& place) {
  auto kind = std::ranges::find(passed_over, what, &PassedOver::what);
  if (kind == passed_over.end())
    kind = passed_over.insert(kind, {std::string(what), 0, on_one_line(place)});
  ++kind->count;
}

void read_grid(const Reader& reader, const Grid& grid, SheetFile& file) {
  const bool is_one_column = std::ranges::all_of(grid.rows, [&](const Grid::Row& row) {
    return row.cells.size() == 1 &&
           row.cells.front().column == grid.rows.front().cells.front().column;
  });
  if (is_one_column) return read_lines(reader, grid, false, file);
  if (!read_export(grid, file) && !read_usage(grid, file) && !read_table(reader, grid, file))
    read_list(reader, grid, file);
}

SheetFile read_sheet(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                     const SheetSettings& settings) {
  const KnownCases known(puzzle);
  return read_sheet({puzzle, settings, known}, path, bytes);
}

SheetFile read_sheet(const Reader& reader, const std::string& path, const std::string& bytes) {
  if (bytes.starts_with("\xd0\xcf\x11\xe0"))
    reject("{} is an old or locked Excel file: save it as .xlsx or CSV", path);
  const bool is_workbook = bytes.starts_with("PK\3\4");
  const std::string text = is_workbook ? "" : without_fence(decode_text(bytes, path));
  SheetFile file;
  try {
    is_workbook ? read_tabs(reader, bytes, file) : read_any(reader, path, text, file);
    if (!file.doubt.empty()) reject("{}", file.doubt);
    sort_by_puzzle(reader.puzzle, file);
    check_tabs(reader, path, file);
  } catch (const Error& error) {
    reject("{}: {}", path, error.what());
  }
  return file;
}

}  // namespace twistbook
