#include "sheets/scramble_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "notation/foreign.h"
#include "notation/scanner.h"
#include "notation/states.h"
#include "puzzle/move_set.h"
#include "sheets/headings.h"
#include "sheets/scramble_json.h"
#include "sheets/scramble_table.h"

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

std::string_view first_line_of(std::string_view text) {
  text = trim(start_of(text));
  return text.substr(0, text.find('\n'));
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

/// A date's "@" follows a blank, and a timed move's does not.
std::string_view without_date(std::string_view text) {
  return text.substr(0, std::min(text.find(" @"), text.find("\t@")));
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
  return trim(without_date(line.substr(end)));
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
      file.scrambles.back().text += without_date(" " + line.text);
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

/// Commas and tabs may stand among moves, so a text with no headings whose lines mostly read as
/// they are is no table.
std::optional<ScrambleTable> find_table(const Puzzle& puzzle, std::string_view text) {
  if (std::optional<ScrambleTable> table = find_headed_table(puzzle, start_of(text))) return table;
  std::vector<InputLine> lines = input_lines(start_of(text));
  lines.resize(std::min(lines.size(), kRowsThatTellKind));
  const auto plain = std::ranges::count_if(lines, [&](const InputLine& line) {
    return number_size(line.text) == 0 && is_scramble(puzzle, line.text);
  });
  if (2 * static_cast<size_t>(plain) >= lines.size()) return std::nullopt;
  return find_bare_table(puzzle, start_of(text));
}

/// The word "Scrambles" alone, over a table of one column.
bool heads_list(std::string_view line) {
  return split(line, " \t,;:\"").size() == 1 && heading_of(line) == Heading::scramble;
}

/// In a numbered list "E1." is an extra scramble's number, and not a move.
ScrambleFile read_plain_list(std::string_view text) {
  // A state that is laid out over several lines is still one.
  const bool is_one_state = trim(text).starts_with('{') && text.size() <= kBytesThatTellKind &&
                            nlohmann::json::accept(text);
  if (is_one_state) return {{{1, std::string(text)}}, {}};
  ScrambleFile file{input_lines(text), {}};
  if (!file.scrambles.empty() && heads_list(file.scrambles.front().text))
    file.scrambles.erase(file.scrambles.begin());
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
  if (table) return table->is_timers ? "a timer's table of times" : "";
  return heads_list(first_line_of(text)) ? "a list of scrambles" : "";
}

void refuse_unread_log(std::string_view text) {
  if (first_line_of(text).find("Hyperspeedcube puzzle log") != std::string_view::npos)
    reject("this is a log of Hyperspeedcube, which is not read: only Magic Cube 4D's logs are");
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
        kind = fmt::format("column {} of {}", fmt::join(table->columns, " and "),
                           kind.empty() ? "a table" : kind);
      } else {
        result = read_plain_list(file.text);
        if (result.scrambles.empty()) reject("it is empty but for comments");
        return result;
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
