#include "notation/move_names.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/cell_twists.h"
#include "notation/facelets.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

/// Empty if no name starts here.
std::string_view accept_known_name(const Puzzle& puzzle, Scanner& scanner) {
  std::string_view ahead = scanner.rest().substr(0, kMaxMoveName);
  ahead = ahead.substr(0, ahead.find(' '));
  while (!ahead.empty() && puzzle.find_typed(ahead) == nullptr) ahead.remove_suffix(1);
  scanner.accept(ahead);
  return ahead;
}

/// The effects of turning no layer of a face, one, two, and so on up to the whole puzzle.
std::vector<Effect> layer_blocks(const Puzzle& puzzle, const std::string& face) {
  const std::optional<MoveId> rotation = rotation_with_face(puzzle, face);
  if (!rotation) return {};
  std::vector<Effect> blocks = {puzzle.identity()};
  for (const std::string& name : {face, face + "w", "3" + face + "w", "4" + face + "w"}) {
    if (const Moves* moves = puzzle.find_typed(name)) blocks.push_back(puzzle.effect_of(*moves));
  }
  blocks.push_back(puzzle.moves()[*rotation].effect);
  return blocks;
}

/// As one move if the puzzle has that, and else slice by slice. They are counted from 1.
std::optional<Moves> spell_layers(const Puzzle& puzzle, const std::vector<Effect>& blocks,
                                  size_t first, size_t last) {
  if (first == 0 || first > last || last >= blocks.size()) return std::nullopt;
  std::optional<Moves> moves = puzzle.spell(blocks[last].then(blocks[first - 1].inverse()));
  if (moves || first == last) return moves;
  moves = spell_layers(puzzle, blocks, first, last - 1);
  const std::optional<Moves> slice = spell_layers(puzzle, blocks, last, last);
  if (!moves || !slice) return std::nullopt;
  moves->insert(moves->end(), slice->begin(), slice->end());
  return moves;
}

Moves read_numbered_layers(const Puzzle& puzzle, Scanner& scanner) {
  const size_t start = scanner.offset();
  const std::string_view ahead = scanner.rest();
  const std::string_view first = scanner.accept_while(is_digit);
  const bool is_range = is_digit(scanner.peek(1)) && scanner.accept("-");
  const std::string_view last = is_range ? scanner.accept_while(is_digit) : first;
  const std::string_view numbers = ahead.substr(0, scanner.offset() - start);
  const std::string letter(scanner.rest().substr(0, 1));
  const std::string face = in_capitals(letter);
  // With more layers than these names can tell apart, the definition must name the turn itself.
  const std::vector<Effect> blocks = layer_blocks(puzzle, face);
  if (blocks.size() != cube_size(puzzle) + 1) scanner.reject_at(start, "amount with no move");
  scanner.accept(letter);
  const Moves* small = letter != face ? puzzle.find_typed(letter) : nullptr;
  if (small != nullptr && puzzle.effect_of(*small) != blocks[2])
    scanner.reject_at(
        start, fmt::format("{} is one slice, so it takes no number (write {}w),", letter, face));
  const bool is_wide = letter != face || scanner.accept("w");
  const std::optional<Moves> moves = spell_layers(
      puzzle, blocks, is_wide && !is_range ? 1 : parse_number<size_t>(first).value_or(0),
      parse_number<size_t>(last).value_or(0));
  if (!moves)
    scanner.reject_at(start, fmt::format("layer {} does not exist on the {}", numbers.substr(0, 9),
                                         puzzle.name()));
  return *moves;
}

}  // namespace

std::optional<MoveId> rotation_with_face(const Puzzle& puzzle, std::string_view face) {
  const std::optional<MoveId> turn = puzzle.find_move(face);
  if (!turn || *turn >= puzzle.turn_count() || !is_letter(face.front())) return std::nullopt;
  const Effect& turned = puzzle.moves()[*turn].effect;
  for (size_t move = puzzle.turn_count(); move < puzzle.moves().size(); ++move) {
    const Effect& rotated = puzzle.moves()[move].effect;
    bool agrees = true;
    for (size_t sticker = 0; sticker < turned.size(); ++sticker)
      agrees = agrees && (turned[sticker] == sticker || turned[sticker] == rotated[sticker]);
    if (agrees) return static_cast<MoveId>(move);
  }
  return std::nullopt;
}

Moves read_move_name(const Puzzle& puzzle, Scanner& scanner) {
  if (const std::string& cells = puzzle.spec().cells; !cells.empty()) {
    if (const std::optional<Effect> twist = CellTwists(puzzle.layout(), cells).read(scanner)) {
      if (const std::optional<Moves> moves = puzzle.spell(*twist)) return *moves;
      scanner.reject_at(scanner.offset() - 1, "the definition names no such rotation");
    }
  }
  const size_t start = scanner.offset();
  const std::string_view name = accept_known_name(puzzle, scanner);
  if (scanner.peek() == 'v' && name == in_capitals(name) && puzzle.find_typed("v") == nullptr) {
    if (const std::optional<MoveId> rotation = rotation_with_face(puzzle, name)) {
      scanner.accept("v");
      return {*rotation};
    }
  }
  if (!name.empty() && scanner.peek() != 'w') return *puzzle.find_typed(name);
  // The slice 2R is not the start of 2Rw.
  if (!name.empty() && is_digit(name.front()) && cube_size(puzzle) > 0) {
    scanner.go_to(start);
    return read_numbered_layers(puzzle, scanner);
  }
  // On a cube of two layers, a wide turn takes the whole of it.
  const bool is_lower = name.empty() && scanner.peek() >= 'a' && scanner.peek() <= 'z';
  const std::string face = is_lower ? in_capitals(scanner.rest().substr(0, 1)) : std::string(name);
  if (const std::optional<MoveId> rotation =
          cube_size(puzzle) == 2 ? rotation_with_face(puzzle, face) : std::nullopt) {
    scanner.go_to(start + name.size() + 1);
    return {*rotation};
  }
  if (!name.empty()) return *puzzle.find_typed(name);
  if (is_digit(scanner.peek())) return read_numbered_layers(puzzle, scanner);
  if (scanner.peek() == '\'') scanner.reject_at(scanner.offset(), "amount with no move");
  scanner.reject_at(scanner.offset(), fmt::format("unknown move {}", scanner.describe_next()));
}

}  // namespace twistbook
