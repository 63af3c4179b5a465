#include "sheets/solve_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/link.h"
#include "sheets/scramble_json.h"
#include "sheets/scramble_table.h"

namespace twistbook {
namespace {

/// Enough to hold a table's headings and its first rows.
constexpr size_t kBytesThatTellTable = 32768;

bool states_scramble(std::string_view line) {
  return in_capitals(line.substr(0, line.find(':'))).find("SCRAMBLE") != std::string::npos &&
         line.find(':') < line.find("//");
}

/// A solve is a link, a line with a bar, tab or comma after its scramble, or several lines. Those
/// begin where a scramble is stated, or else after a blank line.
std::vector<InputLine> read_reconstructions(std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  const bool has_labels = std::ranges::any_of(lines, states_scramble);
  std::vector<InputLine> solves;
  bool is_open = false;
  for (size_t number = 1; number <= lines.size(); ++number) {
    const std::string_view line = trim(lines[number - 1]);
    const size_t bar = line.find_first_of("|\t,;");
    const bool is_pair = !has_labels && bar < std::min(line.find("//"), line.find_first_of("[#")) &&
                         !trim(line.substr(bar + 1)).starts_with("//");
    if (line.empty()) {
      // People leave a blank line under the scramble too.
      is_open = is_open && (has_labels || std::ranges::count(solves.back().solve, '\n') == 1);
    } else if (read_link(line) && !(is_open && has_labels)) {
      solves.push_back({.number = number, .text = "", .solve = std::string(line)});
      is_open = false;
    } else if (is_pair && !is_open) {
      solves.push_back({.number = number,
                        .text = std::string(line.substr(0, bar)),
                        .solve = std::string(line.substr(bar + 1))});
    } else {
      const bool is_comment = line.starts_with("//") || line.starts_with('#');
      if (has_labels ? states_scramble(line) : !is_open && !is_comment) {
        solves.push_back({number, ""});
        is_open = true;
      }
      if (is_open) solves.back().solve.append(line).push_back('\n');
    }
  }
  return solves;
}

}  // namespace

ScrambleFile read_solve_file(const Puzzle& puzzle, const DataFile& file) {
  const std::string_view text = trim(file.text);
  ScrambleFile found;
  if (text.starts_with('[') && trim(text.substr(1)).starts_with('{')) {
    try {
      found = read_solve_list(puzzle, text);
    } catch (const Error& error) {
      reject("{}: {}", file.origin, error.what());
    }
  } else if (!kind_of_scramble_file(puzzle, text).empty() ||
             find_headed_table(puzzle, text.substr(0, kBytesThatTellTable))) {
    found = read_scramble_file(puzzle, file);
  } else {
    found.scrambles = read_reconstructions(file.text);
  }
  const size_t bare = std::erase_if(found.scrambles,
                                    [](const InputLine& line) { return trim(line.solve).empty(); });
  if (found.scrambles.empty())
    reject("{} has no solves' moves: a timer keeps those only for a smart cube or a virtual one",
           file.origin);
  if (bare > 0)
    found.remarks.push_back(fmt::format("passed over: {} with no moves", counted(bare, "solve")));
  return found;
}

}  // namespace twistbook
