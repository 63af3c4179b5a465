#include "sheets/scramble_table.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "sheets/events.h"
#include "sheets/headings.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr size_t kRowsThatTellTable = 200;
constexpr std::array kTableDelimiters = {'\t', ';', ','};

/// As in "2026-01-05 10:15" or "05/01/2026".
bool is_date(std::string_view text) {
  return std::ranges::count_if(text, is_digit) >= 8 && std::ranges::count_if(text, is_letter) <= 2;
}

/// Seconds or milliseconds since 1970, which only a program writes.
bool is_time_stamp(std::string_view text) {
  return (text.size() == 10 || text.size() == 13) && std::ranges::all_of(text, is_digit);
}

bool is_timed(const Grid::Row& row) {
  return std::ranges::any_of(row.cells, is_time_stamp, &Grid::Cell::text) ||
         (std::ranges::any_of(row.cells, is_time, &Grid::Cell::text) &&
          std::ranges::any_of(row.cells, is_date, &Grid::Cell::text));
}

/// Empty if this is not its delimiter.
Grid first_rows(std::string_view start, char delimiter) {
  std::string whole(start);
  // The file may have been cut inside a cell.
  if (std::ranges::count(whole, '"') % 2 != 0) whole += '"';
  try {
    Grid grid = read_columns(whole, delimiter);
    grid.rows.resize(std::min(grid.rows.size(), kRowsThatTellTable));
    return grid;
  } catch (const Error&) {
    return {};
  }
}

bool is_mostly_wide(std::span<const Grid::Row> rows) {
  return 2 * std::ranges::count_if(
                 rows, [](const Grid::Row& row) { return row.cells.back().column > 1; }) >=
         std::ssize(rows);
}

/// How many cells of each column hold a string of moves.
std::map<size_t, size_t> count_scrambles(const Puzzle& puzzle, const Grid& grid) {
  std::map<size_t, size_t> counts;
  for (const Grid::Row& row : grid.rows) {
    for (const Grid::Cell& cell : row.cells) {
      if (looks_like_algorithm(puzzle, cell.text)) ++counts[cell.column];
    }
  }
  return counts;
}

/// The column in which every row names an event, or 0.
size_t find_events(const Grid& grid) {
  for (const Grid::Cell& cell : grid.rows.back().cells) {
    if (std::ranges::all_of(grid.rows, [&](const Grid::Row& row) {
          return !is_timed(row) || puzzle_of_event(row.at(cell.column)).has_value();
        }))
      return cell.column;
  }
  return 0;
}

}  // namespace

bool is_time(std::string_view word) {
  const bool is_unfinished = word.find("DN") <= 1;
  return is_unfinished || (word.find_first_not_of("0123456789.,:+()=") == std::string_view::npos &&
                           word.find_first_of(".,:") != std::string_view::npos &&
                           std::ranges::any_of(word, is_digit));
}

std::optional<ScrambleTable> find_headed_table(const Puzzle& puzzle, std::string_view start) {
  for (const char delimiter : kTableDelimiters) {
    const Grid grid = first_rows(start, delimiter);
    const Grid::Row* heading = find_heading(puzzle, grid);
    if (heading == nullptr || !is_mostly_wide({heading + 1, &grid.rows.back() + 1})) continue;
    const std::vector<size_t> headed = columns_headed(*heading, Heading::scramble);
    if (headed.empty()) continue;
    const std::map<size_t, size_t> counts = count_scrambles(puzzle, grid);
    ScrambleTable table{delimiter, headed, 0, heading->number};
    // Such as "Scramble #".
    std::erase_if(table.columns, [&](size_t column) { return !counts.contains(column); });
    if (table.columns.empty()) table.columns = {headed.back()};
    const std::vector<size_t> puzzles = columns_headed(*heading, Heading::puzzle);
    if (!puzzles.empty()) table.puzzle_column = puzzles.front();
    const std::vector<size_t> solves = columns_headed(*heading, Heading::moves);
    if (!solves.empty()) table.solve_column = solves.front();
    // Algorithms may stand beside their scrambles, under a heading that we do not know.
    const bool may_have_algorithms =
        columns_headed(*heading, Heading::time).empty() &&
        std::ranges::any_of(counts, [&](const auto& entry) {
          return heading_of(heading->at(entry.first)) == Heading::unknown;
        });
    table.is_timers = heads_scrambles(*heading) && !may_have_algorithms;
    return table;
  }
  return std::nullopt;
}

std::optional<ScrambleTable> find_bare_table(const Puzzle& puzzle, std::string_view start) {
  for (const char delimiter : kTableDelimiters) {
    const Grid grid = first_rows(start, delimiter);
    const std::map<size_t, size_t> counts = count_scrambles(puzzle, grid);
    if (counts.empty() || !is_mostly_wide(grid.rows)) continue;
    const auto most =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    const bool has_rival = std::ranges::any_of(counts, [&](const auto& entry) {
      return entry.first != most->first && 2 * entry.second > most->second;
    });
    if (has_rival) continue;
    ScrambleTable table{delimiter, {most->first}};
    const Grid::Row* heading = find_heading(puzzle, grid);
    const bool has_algorithms =
        heading != nullptr && heading_of(heading->at(most->first)) == Heading::moves;
    table.is_timers =
        !has_algorithms && 2 * std::ranges::count_if(grid.rows, is_timed) >= std::ssize(grid.rows);
    if (heading != nullptr && !columns_headed(*heading, Heading::puzzle).empty()) {
      table.puzzle_column = columns_headed(*heading, Heading::puzzle).front();
      table.heading_row = heading->number;
    } else if (table.is_timers) {
      table.puzzle_column = find_events(grid);
    }
    return table;
  }
  return std::nullopt;
}

ScrambleFile read_scramble_table(const Puzzle& puzzle, std::string_view text,
                                 const ScrambleTable& table) {
  const Grid grid = read_columns(text, table.delimiter);
  if (grid.cells > kMaxCells) reject("it is over the limit of {} cells", kMaxCells);
  EventSorter events(puzzle);
  size_t titles = 0;
  bool has_begun = false;
  for (const Grid::Row& row : grid.rows) {
    const std::string event(trim(row.at(table.puzzle_column)));
    const std::string_view first = row.at(table.columns.front());
    has_begun = table.heading_row > 0
                    ? row.number > table.heading_row
                    : has_begun || looks_like_moves(puzzle, first) || puzzle_of_event(event);
    // Exports that were joined repeat their headings.
    if (!has_begun || heading_of(first) == Heading::scramble) {
      ++titles;
      continue;
    }
    for (const size_t column : table.columns) {
      const std::string_view cell = row.at(column);
      InputLine line{row.number, std::string(cell), "row"};
      line.solve = row.at(table.solve_column);
      if (cell.empty() && column != table.columns.front()) continue;
      if (event.empty() && table.puzzle_column > 0) line.problem = "it names no puzzle";
      if (cell.empty()) line.problem = "it has no scramble";
      if (cell.size() > kMaxCellBytes)
        line.problem = fmt::format("the cell is over the limit of {} bytes", kMaxCellBytes);
      events.add(event, std::move(line));
    }
  }
  ScrambleFile file = events.finish();
  if (titles > 0)
    file.remarks.insert(file.remarks.begin(), fmt::format("passed over: {} of titles and headings",
                                                          counted(titles, "row")));
  return file;
}

}  // namespace twistbook
