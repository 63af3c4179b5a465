#include "notation/states.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/scanner.h"

namespace twistbook {
namespace {

constexpr size_t kLongestArrays = 10000;

std::vector<std::string> cubie_words(std::string_view text) {
  return split(in_capitals(Scanner(text).rest()), " \t\r\n,");
}

/// A word for each cubie, of that cubie's size.
bool looks_like_cubies(const Puzzle& puzzle, std::string_view text) {
  const std::vector<std::string>& cubies = puzzle.spec().cubies;
  return !cubies.empty() &&
         std::ranges::equal(cubie_words(text), cubies, [](const auto& word, const auto& cubie) {
           return word.size() == cubie.size() && std::ranges::all_of(word, is_letter);
         });
}

std::string solved_faces(const Layout& layout) {
  std::string faces;
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) faces += layout.face_of(sticker);
  return faces;
}

/// The sticker on one face of a cubie.
size_t sticker_of(const Layout& layout, const std::string& cubie, size_t letter) {
  return layout.find_sticker(cubie.substr(letter) + cubie.substr(0, letter)).value_or(0);
}

Effect parse_cubies(const Puzzle& puzzle, std::string_view text) {
  const std::vector<std::string> words = cubie_words(text);
  std::string faces = solved_faces(puzzle.layout());
  for (size_t place = 0; place < words.size(); ++place) {
    for (size_t letter = 0; letter < words[place].size(); ++letter)
      faces[sticker_of(puzzle.layout(), puzzle.spec().cubies[place], letter)] =
          words[place][letter];
  }
  return state_showing(puzzle.layout(), faces);
}

std::vector<size_t> read_array(const nlohmann::json& object, const std::string& key, size_t size,
                               size_t below) {
  const auto array = object.find(key);
  const auto fits = [&](const nlohmann::json& entry) {
    return entry.is_number_unsigned() && entry.get<size_t>() < below;
  };
  if (array == object.end() || !array->is_array() || array->size() != size ||
      !std::all_of(array->begin(), array->end(), fits))
    reject("'{}' must be a list of {} numbers from 0 to {}", key, size, below - 1);
  return array->get<std::vector<size_t>>();
}

/// cubing.js spells in American.
std::string key_in_pattern(const std::string& orbit) {
  return replaced(in_capitals(orbit), "CENTRE", "CENTER");
}

/// A sticker of each piece of the orbit, as the arrays number them. Centres are in cubing.js's
/// order of faces.
std::vector<size_t> numbering_of(const Puzzle& puzzle, size_t orbit, bool is_pattern) {
  const Layout& layout = puzzle.layout();
  std::vector<size_t> order = is_pattern ? std::vector<size_t>() : puzzle.spec().numbering;
  if (is_pattern) {
    for (const std::string& cubie : puzzle.spec().cubies)
      order.push_back(sticker_of(layout, cubie, 0));
    for (const char* face : {"U", "L", "F", "R", "B", "D"}) {
      if (const std::optional<size_t> centre = layout.find_sticker(face)) order.push_back(*centre);
    }
  }
  std::erase_if(order, [&](size_t sticker) {
    return layout.pieces()[layout.piece_of(sticker)].orbit != orbit;
  });
  return order;
}

/// Whatever would be passed over is refused, since it could be what makes the state another.
void check_pattern(const Layout& layout, const nlohmann::json& root) {
  for (const auto& entry : root.items()) {
    const nlohmann::json& value = entry.value();
    if (!value.is_object() || !value.contains("pieces")) continue;
    const auto orbit =
        std::ranges::find(layout.orbits(), key_in_pattern(entry.key()), key_in_pattern);
    if (orbit == layout.orbits().end())
      reject("the pattern has {}, which this puzzle lacks", on_one_line(entry.key().substr(0, 40)));
    const size_t twists = layout.pieces()[layout.members(layout.parse_pieces(*orbit)).front()].size;
    for (const nlohmann::json& modulus : value.value("orientationMod", nlohmann::json::array())) {
      if (twists > 1 && modulus != 0 && modulus != twists)
        reject("'orientationMod' hides twists of the {}, which this puzzle shows", *orbit);
    }
  }
}

/// Kociemba's "cp", "co", "ep" and "eo", or a pattern of cubing.js, in which each orbit has its own
/// object.
Effect parse_arrays(const Puzzle& puzzle, std::string_view text) {
  const Layout& layout = puzzle.layout();
  if (text.size() > kLongestArrays)
    reject("a state's arrays take at most {} characters", kLongestArrays);
  const nlohmann::json root = nlohmann::json::parse(text, nullptr, false);
  if (!root.is_object()) reject("a state that starts with {{ must be a JSON object of arrays");
  if (puzzle.spec().cubies.empty() || puzzle.spec().numbering.empty())
    reject("{} has no numbering of its pieces: give cycles or moves instead", puzzle.name());
  check_pattern(layout, root);
  std::string faces = solved_faces(layout);
  for (size_t orbit = 0; orbit < layout.orbits().size(); ++orbit) {
    auto nested = root.begin();
    while (nested != root.end() &&
           key_in_pattern(nested.key()) != key_in_pattern(layout.orbits()[orbit]))
      ++nested;
    const bool is_nested = nested != root.end();
    const std::vector<size_t> order = numbering_of(puzzle, orbit, is_nested);
    if (order.empty()) continue;
    const std::string initial = layout.orbits()[orbit].substr(0, 1);
    const size_t size = layout.pieces()[layout.piece_of(order[0])].size;
    const nlohmann::json& object = is_nested ? *nested : root;
    const auto pieces =
        read_array(object, is_nested ? "pieces" : initial + "p", order.size(), order.size());
    // A centre may be turned in the pattern, but has one sticker here.
    const auto twists = size == 1 ? std::vector<size_t>(order.size())
                                  : read_array(object, is_nested ? "orientation" : initial + "o",
                                               order.size(), size);
    for (size_t place = 0; place < order.size(); ++place) {
      for (size_t step = 0; step < size; ++step)
        faces[layout.beside(order[place], twists[place] + step)] =
            layout.face_of(layout.beside(order[pieces[place]], step));
    }
  }
  return state_showing(layout, faces);
}

}  // namespace

bool lists_pieces(const Layout& layout, const std::vector<std::string>& words) {
  return words.size() > 1 && std::ranges::all_of(words, [&](const std::string& word) {
           return word.size() > 1 && layout.find_sticker(word);
         });
}

bool looks_like_state(const Puzzle& puzzle, std::string_view text) {
  if (text.size() > kMaxTypedBytes) return false;
  return looks_like_facelets(puzzle, text) || looks_like_cubies(puzzle, text) ||
         (trim(text).starts_with('{') && text.find('"') != std::string_view::npos);
}

Effect parse_state(const Puzzle& puzzle, std::string_view text, std::string_view face_order) {
  const bool is_arrays = trim(text).starts_with('{');
  const bool is_cubies = !is_arrays && looks_like_cubies(puzzle, text);
  const bool is_cycles = Scanner(text).rest().find_first_of("(->") != std::string_view::npos;
  if (!face_order.empty() && (is_arrays || is_cubies || is_cycles))
    reject("‹face_order› is for a state that is given as facelets, and this one is not");
  if (is_arrays) return parse_arrays(puzzle, text);
  if (is_cubies) return parse_cubies(puzzle, text);
  if (is_cycles) return parse_cycles(puzzle.layout(), text);
  const std::vector<std::string> words = cubie_words(text);
  if (lists_pieces(puzzle.layout(), words) && !looks_like_facelets(puzzle, text) &&
      !puzzle.spec().cubies.empty()) {
    reject(
        "a Reid string has a word for each of {}, but this has {} words; a cycle needs brackets or "
        "dashes",
        join(puzzle.spec().cubies, " "), words.size());
  }
  return parse_facelets(puzzle, text, face_order);
}

std::string format_cubies(const Puzzle& puzzle, const Effect& state) {
  const Effect origin = state.inverse();
  std::vector<std::string> words = puzzle.spec().cubies;
  for (std::string& word : words) {
    const std::string cubie = word;
    for (size_t letter = 0; letter < word.size(); ++letter)
      word[letter] = puzzle.layout().face_of(origin[sticker_of(puzzle.layout(), cubie, letter)]);
  }
  return join(words, " ");
}

}  // namespace twistbook
