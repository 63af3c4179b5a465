#include "notation/facelets.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "notation/colours.h"
#include "notation/scanner.h"

namespace twistbook {
namespace {

constexpr std::string_view kCubeFaces = "URFDLB";
constexpr std::string_view kColours = "WRGYOB";

std::string letters_of(std::string_view text) {
  return in_capitals(join(split(Scanner(text).rest(), " \t\r\n,|/"), ""));
}

std::string distinct(std::string letters) {
  std::ranges::sort(letters);
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  return letters;
}

std::string solved_letters(const Puzzle& puzzle) {
  return format_facelets(puzzle, puzzle.identity());
}

std::vector<size_t> facelets_in_order(const Puzzle& puzzle, std::string_view order) {
  if (order.empty()) return puzzle.spec().facelets;
  std::vector<size_t> places;
  const std::string faces = in_capitals(order);
  if (faces == "NET") {
    for (const std::vector<size_t>& row : cube_net(puzzle))
      places.insert(places.end(), row.begin(), row.end());
    std::erase(places, kNoFacelet);
  } else if (distinct(faces).size() == faces.size()) {
    for (const char face : faces) {
      std::ranges::copy_if(puzzle.spec().facelets, std::back_inserter(places),
                           [&](size_t place) { return puzzle.layout().face_of(place) == face; });
    }
  }
  if (places.size() != puzzle.spec().facelets.size())
    reject("‹face_order› is each face's letter once, as in ULFRBD, or net; not '{}'", order);
  return places;
}

void check_counts(const std::string& letters, size_t faces) {
  const std::string used = distinct(letters);
  std::vector<std::string> wrong;
  for (const char letter : used) {
    const auto count = static_cast<size_t>(std::ranges::count(letters, letter));
    if (count * faces != letters.size()) wrong.push_back(fmt::format("{} of {}", count, letter));
  }
  if (!wrong.empty())
    reject("there are {} stickers of each colour, but this has {}", letters.size() / faces,
           join(wrong, " and "));
}

/// The pieces that say how the puzzle is held are taken to be home, which names their colours'
/// faces. On a puzzle without centres the other colours are tried on each face that is left.
Effect state_in_colours(const Puzzle& puzzle, const std::string& shown) {
  // Each order of the colours is tried: 720 for six.
  constexpr size_t kMostColoursTried = 6;
  const Layout& layout = puzzle.layout();
  std::map<char, char> face_of;
  std::string colours_left = distinct(shown);
  std::string faces_left = distinct(solved_letters(puzzle));
  for (size_t place = 0; place < shown.size(); ++place) {
    if (!puzzle.spec().frame[layout.piece_of(place)]) continue;
    const char face = face_of.try_emplace(shown[place], layout.face_of(place)).first->second;
    if (face != layout.face_of(place))
      reject("the colour {} is on both {} and {}, which name the faces", shown[place], face,
             layout.face_of(place));
    std::erase(colours_left, shown[place]);
    std::erase(faces_left, face);
  }
  if (colours_left.size() != faces_left.size() || faces_left.size() > kMostColoursTried)
    reject("the letters {} cannot be matched with the faces", distinct(shown));
  while (true) {
    for (size_t i = 0; i < faces_left.size(); ++i) face_of[colours_left[i]] = faces_left[i];
    std::string faces = shown;
    for (char& letter : faces) letter = face_of[letter];
    try {
      return state_showing(layout, faces);
    } catch (const Error&) {
      if (!std::ranges::next_permutation(faces_left).found) throw;
    }
  }
}

/// Whether white is opposite yellow, red orange and green blue, as far as the centres tell.
bool has_usual_colours(const Puzzle& puzzle, const std::string& shown) {
  std::vector<size_t> colours;
  for (const char face : kCubeFaces) {
    if (const std::optional<size_t> centre = puzzle.layout().find_sticker({&face, 1}))
      colours.push_back(kColours.find(shown[*centre]));
  }
  return colours.size() == 6 && colours[0] % 3 == colours[3] % 3 &&
         colours[1] % 3 == colours[4] % 3;
}

/// Those of a piece that could lie at a place and show these faces. One whose name is spelt never
/// turns where it stands, or has others like it, so it is the first that is still `missing`.
std::vector<size_t> stickers_showing(const Layout& layout, const Piece& place,
                                     const std::string& shown, const PieceSet& missing) {
  if (place.kind != PieceKind::spelt) return layout.find_stickers(shown);
  std::vector<size_t> stickers;
  for (const Piece& piece : layout.pieces()) {
    bool fits = piece.orbit == place.orbit;
    for (size_t step = 0; step < shown.size() && fits; ++step)
      fits = layout.face_of(piece.first_sticker + step) == shown[step];
    if (fits) stickers = layout.find_stickers(piece.name);
    if (fits && missing[layout.piece_of(piece.first_sticker)]) break;
  }
  return stickers;
}

struct Reading {
  Effect state;
  bool usual;
  std::string shown;  ///< by place, if it is in colours
};

Reading read_in_order(const Puzzle& puzzle, const std::string& letters, std::string_view order,
                      bool as_faces) {
  const std::vector<size_t> places = facelets_in_order(puzzle, order);
  std::string shown(letters.size(), ' ');
  for (size_t i = 0; i < places.size(); ++i) shown[places[i]] = letters[i];
  return {as_faces ? state_showing(puzzle.layout(), shown) : state_in_colours(puzzle, shown),
          as_faces ? order.empty() : has_usual_colours(puzzle, shown), as_faces ? "" : shown};
}

}  // namespace

std::string format_facelets(const Puzzle& puzzle, const Effect& state) {
  const Effect origin = state.inverse();
  std::string text;
  for (const size_t place : puzzle.spec().facelets) text += puzzle.layout().face_of(origin[place]);
  return text;
}

size_t cube_size(const Puzzle& puzzle) {
  const std::string letters = solved_letters(puzzle);
  size_t size = 1;
  while (6 * size * size < letters.size()) ++size;
  std::string expected;
  for (const char face : kCubeFaces) expected.append(size * size, face);
  return letters == expected ? size : 0;
}

std::vector<std::vector<size_t>> cube_net(const Puzzle& puzzle) {
  const size_t size = cube_size(puzzle);
  std::vector<std::vector<size_t>> rows;
  for (const std::string_view band : {" U", "LFRB", " D"}) {
    for (size_t line = 0; line < size; ++line) {
      std::vector<size_t>& row = rows.emplace_back();
      for (size_t column = 0; column < band.size() * size; ++column) {
        const size_t face = kCubeFaces.find(band[column / size]);
        row.push_back(face == std::string_view::npos
                          ? kNoFacelet
                          : puzzle.spec().facelets[(face * size + line) * size + column % size]);
      }
    }
  }
  return rows;
}

bool looks_like_facelets(const Puzzle& puzzle, std::string_view text) {
  const size_t count = puzzle.spec().facelets.size();
  if (count == 0 || text.size() < count) return false;
  const std::string letters = letters_of(text);
  const std::string faces = solved_letters(puzzle);
  if (letters.size() != count ||
      letters.find_first_not_of(faces + std::string(kColours)) != std::string::npos)
    return false;
  // Spaced face letters are a string of moves, unless they come a face or a row at a time.
  return letters.find_first_not_of(faces) != std::string::npos ||
         std::ranges::none_of(split(text, " \t\r\n"),
                              [](const std::string& word) { return word.size() == 1; });
}

Effect state_showing(const Layout& layout, const std::string& faces) {
  Effect state(layout.stickers());
  std::vector<std::string> faults;
  std::map<size_t, std::string> place_of;
  PieceSet missing = layout.all_pieces();
  for (const Piece& place : layout.pieces()) {
    const std::string shown = faces.substr(place.first_sticker, place.stickers());
    const std::vector<size_t> stickers = stickers_showing(layout, place, shown, missing);
    if (stickers.size() != shown.size() ||
        (place.kind != PieceKind::spelt && layout.stickers_name(stickers) != shown)) {
      faults.push_back(
          fmt::format("no piece shows {}, as {} does{}", shown, place.name,
                      stickers.size() == shown.size() ? " (two of its stickers are swapped)" : ""));
      continue;
    }
    const size_t piece = layout.piece_of(stickers[0]);
    if (const auto [first, is_new] = place_of.emplace(piece, place.name); !is_new)
      faults.push_back(fmt::format("piece {} appears a second time: at {} and at {}",
                                   layout.pieces()[piece].name, first->second, place.name));
    missing.reset(piece);
    for (size_t step = 0; step < place.stickers(); ++step)
      state.send(stickers[step], place.first_sticker + step);
  }
  // More would bury the first in a message.
  constexpr size_t kMostFaults = 4;
  if (faults.size() > kMostFaults)
    reject("{}, and {} more are wrong: are the faces in the right order?", faults.front(),
           faults.size() - 1);
  if (!faults.empty()) reject("{}; missing: {}", join(faults, "; "), layout.format_pieces(missing));
  return state;
}

namespace {

Reading best_reading(const Puzzle& puzzle, std::string_view text, std::string_view order) {
  const std::string solved = solved_letters(puzzle);
  if (solved.size() != puzzle.layout().stickers())
    reject("{} has no facelet strings: give cycles or moves instead", puzzle.name());
  const std::string letters = letters_of(text);
  if (const auto odd = std::ranges::find_if_not(letters, is_name_character); odd != letters.end()) {
    reject("a state is made of letters, but letter {} is {}", odd - letters.begin() + 1,
           Scanner(std::string(odd, letters.end())).describe_next());
  }
  if (letters.size() != solved.size())
    reject("a state has {} letters, not {}", solved.size(), letters.size());
  // R and B are both faces and colours, so the other letters decide.
  const auto faces = std::ranges::count_if(
      letters, [&](char letter) { return solved.find(letter) != std::string::npos; });
  const bool as_faces = 6 * static_cast<size_t>(faces) > 5 * letters.size();

  std::vector<std::string_view> orders = {order};
  if (order.empty() && cube_size(puzzle) > 0) orders.insert(orders.end(), {"ULFRBD", "net"});
  std::vector<Reading> readings;
  std::string fault;
  for (const std::string_view tried : orders) {
    try {
      readings.push_back(read_in_order(puzzle, letters, tried, as_faces));
      if (as_faces) break;
    } catch (const Error& error) {
      if (fault.empty()) fault = error.what();
    }
  }
  if (readings.empty()) {
    try {
      check_counts(letters, distinct(solved).size());
    } catch (const Error& error) {
      reject("{}; {}", error.what(), fault);
    }
    reject("{}", fault);
  }
  if (std::ranges::any_of(readings, &Reading::usual))
    std::erase_if(readings, std::not_fn(&Reading::usual));
  if (std::ranges::any_of(
          readings, [&](const Reading& other) { return other.state != readings.front().state; }))
    reject(
        "these colours make a cube in more than one order of faces: give ‹face_order› URFDLB, "
        "ULFRBD or net");
  return readings.front();
}

}  // namespace

Effect parse_facelets(const Puzzle& puzzle, std::string_view text, std::string_view order) {
  return best_reading(puzzle, text, order).state;
}

std::optional<std::string> colours_of_state(const Puzzle& puzzle, std::string_view text,
                                            std::string_view order) {
  if (!looks_like_facelets(puzzle, text) || cube_size(puzzle) == 0) return std::nullopt;
  const Reading reading = best_reading(puzzle, text, order);
  if (reading.shown.empty()) return std::nullopt;
  std::vector<std::string> names(kCubeFaces.size());
  for (size_t sticker = 0; sticker < puzzle.layout().stickers(); ++sticker)
    names[kCubeFaces.find(puzzle.layout().face_of(sticker))] =
        colour_called(reading.shown[reading.state[sticker]]);
  if (std::ranges::count(names, "") > 0) return std::nullopt;
  return join(names, ",");
}

}  // namespace twistbook
