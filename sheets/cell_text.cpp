// What a single cell's text looks like.

#include <algorithm>

#include "puzzle/error.h"
#include "puzzle/scanner.h"
#include "puzzle/text.h"
#include "sheets/layouts.h"

namespace twistbook {

std::optional<size_t> count_moves(const Puzzle& puzzle, std::string_view text) {
  try {
    return parse_moves(puzzle, text, nullptr, kMaxCellMoves).size();
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool looks_like_moves(const Puzzle& puzzle, std::string_view text) {
  if (count_moves(puzzle, text) > 0) return true;
  const std::vector<std::string> words = split(text.substr(0, kMaxNameBytes), " \t\n()[],:;/");
  const auto moves =
      std::ranges::count_if(words, [&](const std::string& word) { return count_moves(puzzle, word) == 1; });
  return words.size() > 1 && 2 * static_cast<size_t>(moves) > words.size() - (words.size() > 2 ? 1 : 0);
}

bool is_placeholder(std::string_view text) {
  const Scanner scanner(text);
  return scanner.rest().find_first_not_of(" \t\n-_?") == std::string_view::npos ||
         in_capitals(trim(text)) == "N/A";
}

}  // namespace twistbook
