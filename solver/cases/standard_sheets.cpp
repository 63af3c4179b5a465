#include "solver/cases/standard_sheets.h"

#include "base/data_file.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

std::string folder_of_sheets(const Puzzle& puzzle) { return "sheets/" + puzzle.name(); }

}  // namespace

Algorithm read_named_algorithm(const Puzzle& puzzle, const std::string& sheet,
                               const std::string& line) {
  const size_t colon = line.find(':');
  if (colon == std::string::npos) reject("an algorithm is written NAME: MOVES, not '{}'", line);
  const std::string spelling(trim(line.substr(colon + 1)));
  return {sheet, std::string(trim(line.substr(0, colon))), spelling,
          parse_moves(puzzle, spelling, nullptr, kLongestAlgorithm)};
}

std::vector<std::string> standard_sheets(const Puzzle& puzzle) {
  // Another program's definition may share a name with one of ours, and not its moves.
  if (puzzle.spec().loose_rotations) return {};
  return builtin_names(folder_of_sheets(puzzle));
}

StandardSheet load_standard_sheet(const Puzzle& puzzle, const std::string& name_or_file) {
  const TomlTable root =
      TomlTable::parse(find_data_file(folder_of_sheets(puzzle), name_or_file, "standard sheet"));
  root.allow_only({"algorithms", "one_handed"});
  const auto read = [&](std::string_view key) {
    std::vector<Algorithm> algorithms;
    for (const std::string& line : root.texts(key))
      root.at(key, [&] {
        algorithms.push_back(read_named_algorithm(puzzle.usual(), name_or_file, line));
      });
    return algorithms;
  };
  return {read("algorithms"), read("one_handed")};
}

}  // namespace twistbook
