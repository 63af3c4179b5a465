#include "puzzle/facelets.h"

#include <algorithm>

#include "puzzle/cycles.h"
#include "puzzle/error.h"
#include "puzzle/text.h"

namespace twistbook {

std::string format_facelets(const Puzzle& puzzle, const Effect& state) {
  const Effect origin = state.inverse();
  std::string text;
  for (const size_t place : puzzle.spec().facelets) text += puzzle.layout().face_of(origin[place]);
  return text;
}

bool looks_like_facelets(const Puzzle& puzzle, std::string_view text) {
  const std::string faces = format_facelets(puzzle, puzzle.identity());
  return !faces.empty() && text.size() == faces.size() &&
         text.find_first_not_of(faces) == std::string_view::npos;
}

Effect parse_facelets(const Puzzle& puzzle, std::string_view text) {
  const Layout& layout = puzzle.layout();
  const std::vector<size_t>& facelets = puzzle.spec().facelets;
  if (facelets.size() != layout.stickers())
    reject("{} has no facelet strings: give cycles or moves instead", puzzle.name());
  const std::string letters = join(split(text, " \t\r\n"), "");
  if (letters.size() != facelets.size())
    reject("a state has {} letters, not {}", facelets.size(), letters.size());
  std::string shown(layout.stickers(), ' ');
  for (size_t i = 0; i < facelets.size(); ++i) shown[facelets[i]] = letters[i];

  Effect state = puzzle.identity();
  PieceSet seen;
  for (const Piece& place : layout.pieces()) {
    const std::string faces = shown.substr(place.first_sticker, place.stickers());
    const std::vector<size_t> stickers = layout.find_stickers(faces);
    if (stickers.size() != faces.size() || layout.stickers_name(stickers) != faces)
      reject("no piece shows {}, as {} does", faces, place.name);
    if (seen[layout.piece_of(stickers[0])])
      reject("piece {} appears a second time, at {}", faces, place.name);
    seen.set(layout.piece_of(stickers[0]));
    for (size_t step = 0; step < place.stickers(); ++step)
      state.send(stickers[step], place.first_sticker + step);
  }
  return state;
}

Effect parse_state(const Puzzle& puzzle, std::string_view text) {
  return trim(text).starts_with('(') ? parse_cycles(puzzle.layout(), text) : parse_facelets(puzzle, text);
}

}  // namespace twistbook
