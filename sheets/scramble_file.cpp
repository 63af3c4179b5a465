#include "sheets/scramble_file.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "notation/foreign.h"
#include "notation/scanner.h"
#include "notation/states.h"
#include "puzzle/move_set.h"
#include "sheets/layouts.h"
#include "sheets/scramble_json.h"

namespace twistbook {
namespace {

/// A few hundred scrambles tell a file's kind as well as all would.
constexpr size_t kBytesThatTellKind = 32768;
constexpr size_t kRowsThatTellKind = 200;

/// The first lines, whole.
std::string_view start_of(std::string_view text) {
  return text.size() <= kBytesThatTellKind
             ? text
             : text.substr(0, text.rfind('\n', kBytesThatTellKind) + 1);
}

/// "13.52", "1:02.3", "(16.07+)" or "DNF(15.01)", perhaps with its splits after an equals sign.
bool is_time(std::string_view word) {
  const bool is_unfinished = word.find("DN") <= 1;
  return is_unfinished || (word.find_first_not_of("0123456789.,:+()=") == std::string_view::npos &&
                           word.find_first_of(".,:") != std::string_view::npos &&
                           std::ranges::any_of(word, is_digit));
}

/// As in "2026-01-05 10:15" or "05/01/2026".
bool is_date(std::string_view text) {
  return std::ranges::count_if(text, is_digit) >= 8 && std::ranges::count_if(text, is_letter) <= 2;
}

/// How many bytes at the front number a scramble: "12.", or "E1)" for an extra one.
size_t number_size(std::string_view line) {
  const size_t start = line.find_first_not_of(" \t");
  const size_t digits =
      start + (line.substr(std::min(start, line.size())).starts_with('E') ? 1 : 0);
  const size_t end = line.find_first_not_of("0123456789", digits);
  const bool is_number =
      start != std::string_view::npos && end != std::string_view::npos && end > digits;
  return is_number && std::string_view(".):\t").find(line[end]) != std::string_view::npos ? end + 1
                                                                                          : 0;
}

/// The scramble in "3. 16.07+[comment]   B L2 D   @2026-01-05"; nothing for a line with no number
/// and time.
std::optional<std::string_view> timed_scramble(std::string_view line) {
  const size_t number = number_size(line);
  if (number == 0 || !line.substr(number).starts_with(' ')) return std::nullopt;
  line = trim(line.substr(number));
  size_t end = std::min(line.find_first_of(" \t["), line.size());
  if (!is_time(line.substr(0, end))) return std::nullopt;
  if (line.substr(end).starts_with('['))
    end = std::min(line.find_first_of(" \t", line.find(']')), line.size());
  return trim(line.substr(end, line.find('@', end) - end));
}

bool is_time_list(std::string_view text) {
  return std::ranges::any_of(lines_of(start_of(text)), [](std::string_view line) {
    return timed_scramble(line).has_value();
  });
}

ScrambleFile read_time_list(const Puzzle& puzzle, std::string_view text) {
  ScrambleFile file;
  size_t others = 0;
  for (InputLine& line : input_lines(text)) {
    if (const std::optional<std::string_view> scramble = timed_scramble(line.text)) {
      file.scrambles.push_back({line.number, std::string(*scramble), "line", false,
                                scramble->empty() ? "this time has no scramble" : ""});
    } else if (file.scrambles.empty() ||
               (number_size(line.text) == 0 && !looks_like_moves(puzzle, line.text))) {
      ++others;
    } else if (number_size(line.text) == 0) {
      // A long scramble runs over several lines.
      file.scrambles.back().text += " " + line.text.substr(0, line.text.find('@'));
      file.scrambles.back().problem.clear();
    } else {
      file.scrambles.push_back(std::move(line));
    }
  }
  if (others > 0)
    file.remarks.push_back(
        fmt::format("passed over: {} with no scramble", counted(others, "line")));
  return file;
}

bool is_scramble(const Puzzle& puzzle, std::string_view text) {
  return looks_like_state(puzzle, text) || count_moves(puzzle, text) > 0;
}

/// A table with one column of scrambles.
struct ScrambleTable {
  char delimiter;
  size_t column;
  bool is_timers;  ///< by its heading, or by having times and dates
};

std::optional<ScrambleTable> find_table(const Puzzle& puzzle, std::string_view text,
                                        char delimiter) {
  Grid grid;
  try {
    grid = read_delimited(start_of(text), delimiter);
  } catch (const Error&) {
    return std::nullopt;
  }
  grid.rows.resize(std::min(grid.rows.size(), kRowsThatTellKind));
  std::map<size_t, size_t> scrambles;
  size_t wide_rows = 0;
  size_t timed_rows = 0;
  size_t headed = 0;
  for (const Grid::Row& row : grid.rows) {
    wide_rows += row.cells.back().column > 1 ? 1U : 0U;
    timed_rows += std::ranges::any_of(row.cells, is_time, &Grid::Cell::text) &&
                          std::ranges::any_of(row.cells, is_date, &Grid::Cell::text)
                      ? 1U
                      : 0U;
    for (const Grid::Cell& cell : row.cells) {
      if (looks_like_algorithm(puzzle, cell.text)) ++scrambles[cell.column];
      if (headed == 0 && scrambles.empty() && row.cells.size() > 1 &&
          in_capitals(trim(cell.text)).starts_with("SCRAMBLE"))
        headed = cell.column;
    }
  }
  if (headed != 0)
    return ScrambleTable{delimiter, headed, heads_scrambles(grid) && scrambles.size() <= 1};
  if (scrambles.empty() || 2 * wide_rows < grid.rows.size()) return std::nullopt;
  const auto most =
      std::ranges::max_element(scrambles, {}, [](const auto& entry) { return entry.second; });
  const bool has_rival = std::ranges::any_of(scrambles, [&](const auto& entry) {
    return entry.first != most->first && 2 * entry.second > most->second;
  });
  if (has_rival) return std::nullopt;
  return ScrambleTable{delimiter, most->first,
                       2 * timed_rows >= grid.rows.size() && scrambles.size() == 1};
}

/// Commas and tabs may stand among moves, so a text whose lines mostly read as they are is no
/// table.
std::optional<ScrambleTable> find_table(const Puzzle& puzzle, std::string_view text) {
  std::vector<InputLine> lines = input_lines(start_of(text));
  lines.resize(std::min(lines.size(), kRowsThatTellKind));
  const auto plain = std::ranges::count_if(lines, [&](const InputLine& line) {
    return number_size(line.text) == 0 && is_scramble(puzzle, line.text);
  });
  if (2 * static_cast<size_t>(plain) >= lines.size()) return std::nullopt;
  for (const char delimiter : {'\t', ';', ','}) {
    if (const std::optional<ScrambleTable> table = find_table(puzzle, text, delimiter))
      return table;
  }
  return std::nullopt;
}

ScrambleFile read_scramble_table(const Puzzle& puzzle, std::string_view text,
                                 const ScrambleTable& table) {
  const Grid grid = read_delimited(text, table.delimiter);
  if (grid.cells > kMaxCells) reject("it is over the limit of {} cells", kMaxCells);
  ScrambleFile file;
  size_t titles = 0;
  for (const Grid::Row& row : grid.rows) {
    const std::string_view cell = row.at(table.column);
    if (file.scrambles.empty() && !looks_like_moves(puzzle, cell)) {
      ++titles;
      continue;
    }
    file.scrambles.push_back(
        {row.number, std::string(cell), "row", false,
         cell.empty() ? "it has no scramble"
         : cell.size() > kMaxCellBytes
             ? fmt::format("the cell is over the limit of {} bytes", kMaxCellBytes)
             : ""});
  }
  if (titles > 0)
    file.remarks.push_back(
        fmt::format("passed over: {} above the first scramble", counted(titles, "row")));
  return file;
}

/// In a numbered list "E1." is an extra scramble's number, and not a move.
ScrambleFile read_plain_list(std::string_view text) {
  // A state that is laid out over several lines is still one.
  const bool is_one_state = trim(text).starts_with('{') && text.size() <= kBytesThatTellKind &&
                            nlohmann::json::accept(text);
  if (is_one_state) return {{{1, std::string(text)}}, {}};
  ScrambleFile file{input_lines(text), {}};
  const auto is_numbered = [](const InputLine& line) {
    return number_size(line.text) > 0 && is_digit(trim(line.text).front());
  };
  if (std::ranges::none_of(file.scrambles, is_numbered)) return file;
  for (InputLine& line : file.scrambles)
    line.text.replace(0, number_size(line.text), number_size(line.text), ' ');
  return file;
}

}  // namespace

size_t label_size(const Puzzle& puzzle, std::string_view scramble) {
  constexpr size_t kFewestScramblingMoves = 15;
  if (const size_t number = number_size(scramble); number > 0) return number;
  const std::vector<std::string> words = split(scramble, " \r\n");
  if (words.size() < 2 || number_size(words[0] + ".") != words[0].size() + 1) return 0;
  const bool could_be_move = puzzle.find_move(words[0]).has_value();
  const MoveSet usual = MoveSet::usual(puzzle);
  const bool is_scramble_after =
      words.size() > kFewestScramblingMoves &&
      std::all_of(words.begin() + 1, words.end(), [&](const std::string& word) {
        const std::optional<MoveId> move = puzzle.find_move(word);
        return move && usual.contains(*move);
      });
  return !could_be_move || is_scramble_after ? scramble.find(words[0]) + words[0].size() : 0;
}

std::string kind_of_scramble_file(const Puzzle& puzzle, std::string_view text) {
  if (std::string kind = kind_of_scramble_json(text); !kind.empty()) return kind;
  if (looks_like_tws_scrambles(text)) return "a scramble file of ksolve or twsearch";
  if (is_time_list(text)) return "a timer's list of times";
  const std::optional<ScrambleTable> table = find_table(puzzle, text);
  return table && table->is_timers ? "a timer's table of times" : "";
}

ScrambleFile read_scramble_file(const Puzzle& puzzle, const DataFile& file) {
  ScrambleFile result;
  std::string kind = kind_of_scramble_file(puzzle, file.text);
  if (looks_like_tws_scrambles(file.text)) {
    result.scrambles = read_tws_scrambles(puzzle, file, result.remarks);
  } else {
    try {
      if (!kind_of_scramble_json(file.text).empty()) {
        result = read_scramble_json(puzzle, file.text);
      } else if (is_time_list(file.text)) {
        result = read_time_list(puzzle, file.text);
      } else if (const std::optional<ScrambleTable> table = find_table(puzzle, file.text)) {
        result = read_scramble_table(puzzle, file.text, *table);
        kind = fmt::format("column {} of {}", table->column, kind.empty() ? "a table" : kind);
      } else {
        return read_plain_list(file.text);
      }
    } catch (const Error& error) {
      reject("{}: {}", file.origin, error.what());
    }
  }
  if (result.scrambles.empty())
    reject("{} is read as {}, and has no scrambles for the {}", file.origin, kind, puzzle.name());
  result.remarks.insert(
      result.remarks.begin(),
      fmt::format("{}, from {}", counted(result.scrambles.size(), "scramble"), kind));
  return result;
}

}  // namespace twistbook
