#include "notation/letters.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "notation/scanner.h"

namespace twistbook {
namespace {

std::vector<std::string> characters_of(std::string_view text) {
  std::vector<std::string> characters;
  for (const std::string& word : split(Scanner(text).rest(), " \t\r\n,;-")) {
    for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(characters.back().size()))
      characters.emplace_back(rest.substr(0, std::max<size_t>(1, first_character(rest).size)));
  }
  return characters;
}

}  // namespace

size_t parse_sticker(const Layout& layout, std::string_view name, std::string_view what) {
  std::optional<size_t> sticker = layout.find_sticker(trim(name));
  if (!sticker) sticker = layout.find_sticker(in_capitals(trim(name)));
  if (!sticker)
    reject("{} must be a sticker, as in {}, not '{}'", what, layout.pieces().front().name, name);
  return *sticker;
}

Effect shoot_to(const Layout& layout, size_t buffer, std::span<const size_t> targets) {
  const Piece& piece = layout.pieces()[layout.piece_of(buffer)];
  if (piece.kind == PieceKind::paired)
    reject("one sticker does not say how a piece of this puzzle lies, so it has no buffers");
  Effect effect(layout.stickers());
  for (const size_t target : targets) {
    if (layout.piece_of(target) == layout.piece_of(buffer))
      reject("{} is on the buffer's own piece", layout.sticker_name(target));
    if (layout.pieces()[layout.piece_of(target)].orbit != piece.orbit)
      reject("{} is not among the {}, as the buffer is", layout.sticker_name(target),
             layout.orbits()[piece.orbit]);
    Effect swap(layout.stickers());
    for (size_t step = 0; step < piece.size; ++step) {
      swap.send(layout.beside(buffer, step), layout.beside(target, step));
      swap.send(layout.beside(target, step), layout.beside(buffer, step));
    }
    effect = effect.then(swap);
  }
  return effect;
}

std::bitset<kMaxStickers> places_of(const Puzzle& puzzle, size_t sticker) {
  const Layout& layout = puzzle.layout();
  const Piece& own = layout.pieces()[layout.piece_of(sticker)];
  std::bitset<kMaxStickers> places;
  // Elsewhere people letter the whole orbit, even where it has parts that never meet.
  for (size_t place = 0; place < layout.stickers() && own.kind != PieceKind::spelt; ++place)
    places[place] = layout.pieces()[layout.piece_of(place)].orbit == own.orbit;
  places.set(sticker);
  for (size_t known = 0; std::exchange(known, places.count()) < places.count();) {
    for (const Move& turn : std::span(puzzle.moves()).first(puzzle.turn_count())) {
      for (size_t place = 0; place < layout.stickers(); ++place) {
        if (places[place]) places.set(turn.effect[place]);
      }
    }
  }
  return places;
}

LetterScheme::LetterScheme(const Puzzle& puzzle, size_t buffer, std::string_view scheme)
    : layout_(puzzle.layout()), buffer_(buffer), places_(places_of(puzzle, buffer)) {
  if (scheme.find_first_of("=:") != std::string_view::npos) {
    const std::vector<std::string> words = split(scheme, " \t\r\n,;=:");
    if (words.size() % 2 != 0)
      reject("a scheme of pairs needs a letter for each sticker, as in UB=A UR=B");
    for (size_t i = 0; i < words.size(); i += 2) {
      const size_t sticker = parse_sticker(layout_, words[i], "what has a letter in the scheme");
      if (is_in_orbit(sticker)) assign(sticker, words[i + 1]);
    }
    return;
  }
  std::vector<size_t> stickers = puzzle.spec().lettering;
  std::erase_if(stickers, [&](size_t sticker) { return !is_in_orbit(sticker); });
  const bool is_usual = scheme.empty() || in_capitals(scheme) == "SPEFFZ";
  const std::vector<std::string> letters = characters_of(
      is_usual ? std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ").substr(0, stickers.size())
               : scheme);
  if (!stickers.empty() && letters.size() != stickers.size())
    reject("a scheme has {} letters, not {}; or write pairs, as in UB=A UR=B", stickers.size(),
           letters.size());
  for (size_t i = 0; i < stickers.size(); ++i) assign(stickers[i], letters[i]);
}

void LetterScheme::assign(size_t sticker, std::string_view letter) {
  if (characters_of(letter).size() != 1) reject("'{}' in the scheme is not one letter", letter);
  // The buffer's piece is never shot to, so schemes often give it any letter.
  if (layout_.piece_of(sticker) != layout_.piece_of(buffer_)) {
    for (const auto& [other, taken] : letters_) {
      if (taken == letter && layout_.piece_of(other) != layout_.piece_of(buffer_))
        reject("the scheme gives {} to both {} and {}", letter, layout_.sticker_name(other),
               layout_.sticker_name(sticker));
    }
  }
  if (!letters_.emplace(sticker, letter).second)
    reject("the scheme has {} twice", layout_.sticker_name(sticker));
  order_.push_back(sticker);
}

std::optional<size_t> LetterScheme::find(std::string_view letter) const {
  std::optional<size_t> on_buffer;
  for (const bool exactly : {true, false}) {
    for (const auto& [sticker, own] : letters_) {
      if (exactly ? own != letter : in_capitals(own) != in_capitals(letter)) continue;
      if (layout_.piece_of(sticker) != layout_.piece_of(buffer_)) return sticker;
      on_buffer = sticker;
    }
    if (on_buffer) break;
  }
  return on_buffer;
}

Effect LetterScheme::parse(std::string_view letters) const {
  if (letters_.empty()) reject("these stickers have no letters: give ‹scheme›, as in UB=A UR=B");
  std::vector<size_t> stickers;
  for (const std::string& letter : characters_of(letters)) {
    const std::optional<size_t> sticker = find(letter);
    if (!sticker)
      reject("the scheme has no letter {} (letter {})", Scanner(letter).describe_next(),
             stickers.size() + 1);
    if (!stickers.empty() && *sticker == stickers.back())
      reject("the letter {} comes twice in a row", letter);
    stickers.push_back(*sticker);
  }
  if (stickers.empty()) reject("there are no letters");
  return shoot_to(layout_, buffer_, stickers);
}

std::vector<size_t> LetterScheme::targets(const Effect& effect) const {
  std::vector<size_t> candidates = order_;
  for (size_t sticker = 0; sticker < layout_.stickers(); ++sticker) {
    if (is_in_orbit(sticker)) candidates.push_back(sticker);
  }
  const auto is_elsewhere = [&](size_t sticker) {
    return layout_.piece_of(sticker) != layout_.piece_of(buffer_);
  };
  std::vector<size_t> result;
  for (Effect left = effect;;
       left = shoot_to(layout_, buffer_, std::span(result).last(1)).then(left)) {
    const auto unsolved =
        std::ranges::find_if(candidates, [&](size_t s) { return is_elsewhere(s) && left[s] != s; });
    if (unsolved == candidates.end()) return result;
    result.push_back(is_elsewhere(left[buffer_]) ? left[buffer_] : *unsolved);
  }
}

std::string LetterScheme::format(const Effect& effect) const {
  std::string text;
  size_t count = 0;
  for (const size_t sticker : targets(effect)) {
    if (count > 0 && count % 2 == 0) text += ' ';
    ++count;
    const auto letter = letters_.find(sticker);
    text += letter != letters_.end() ? letter->second : "(" + layout_.sticker_name(sticker) + ")";
  }
  return text;
}

}  // namespace twistbook
