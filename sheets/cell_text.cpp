// What a single cell's text looks like.

#include <algorithm>

#include "base/text.h"
#include "notation/link.h"
#include "notation/scanner.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"

namespace twistbook {

bool is_placeholder(std::string_view text) {
  const Scanner scanner(text);
  return scanner.rest().find_first_not_of(" \t\n-_?") == std::string_view::npos ||
         in_capitals(trim(text)) == "N/A";
}

bool is_picture_or_address(std::string_view text) {
  const std::string capitals = in_capitals(trim(text));
  constexpr std::array kEndings = {".PNG", ".JPG", ".JPEG", ".GIF", ".SVG", ".WEBP"};
  const bool is_one_tag = capitals.starts_with("<IMG") && capitals.find('>') + 1 == capitals.size();
  return !find_address(text).empty() || is_one_tag ||
         std::ranges::any_of(kEndings, [&](const char* end) { return capitals.ends_with(end); });
}

bool names_stickers(const Puzzle& puzzle, std::string_view text) {
  // In four dimensions, a twist is named after a sticker.
  if (!puzzle.spec().cells.empty()) return false;
  const Layout& layout = puzzle.layout();
  // A bracket at the end holds their letters.
  const size_t end = text.rfind(" (");
  const bool has_letters = text.find(' ', end + 1) == std::string_view::npos;
  const std::vector<std::string> words =
      split(has_letters ? text.substr(0, end) : text, " \t\n,;->");
  return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
    return word.size() > 1 &&
           (layout.find_sticker(word) || layout.find_sticker(in_capitals(word))) &&
           puzzle.find_typed(word) == nullptr;
  });
}

bool looks_like_algorithm(const Puzzle& puzzle, std::string_view text) {
  constexpr size_t kLongestNameThatSpellsMoves = 3;
  const bool has_marks = trim(text).find_first_of(" ',:/") != std::string_view::npos;
  return !names_stickers(puzzle, text) && looks_like_moves(puzzle, text) &&
         count_moves(puzzle, text).value_or(SIZE_MAX) >
             (has_marks ? 1 : kLongestNameThatSpellsMoves);
}

size_t pieces_changed(const Puzzle& puzzle, std::string_view text) {
  return puzzle.layout()
      .moved_by(without_net_rotation(puzzle, puzzle.effect_of(parse_moves(puzzle, text))))
      .count();
}

std::string cycle_in_name(const Layout& layout, const std::string& name) {
  const std::string cycle(trim(std::string_view(name).substr(0, name.find('('))));
  const std::vector<std::string> places = split(cycle, "-> ");
  const auto is_sticker = [&](const std::string& place) {
    return place.size() > 1 && layout.find_sticker(place);
  };
  return places.size() == 3 && std::ranges::all_of(places, is_sticker) ? join(places, "-") : "";
}

std::string cycle_of_pair(const Layout& layout, const LetterScheme& letters,
                          std::string_view name) {
  const size_t middle = first_character(name).size;
  const std::optional<size_t> first = letters.find(name.substr(0, middle));
  const std::optional<size_t> second = letters.find(trim(name.substr(middle)));
  return first && second ? name_in_grid(layout, {letters.buffer(), *first, *second}, "", "") : "";
}

std::string place_in(const std::string& tab, size_t row, size_t column) {
  return fmt::format("{}row {}{}", tab.empty() ? "" : tab + ", ", row,
                     column > 0 ? fmt::format(", column {}", column) : "");
}

}  // namespace twistbook
