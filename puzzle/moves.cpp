#include "puzzle/moves.h"

#include <algorithm>
#include <iterator>

namespace twistbook {

Sides sides_of(std::span<const SidedMoves> parts) {
  Sides sides;
  for (const SidedMoves& part : parts) {
    Moves& side = sides.at(part.on_inverse ? 1 : 0);
    side.insert(side.end(), part.moves.begin(), part.moves.end());
  }
  return sides;
}

Moves skeleton_of(const Puzzle& puzzle, const Sides& sides) {
  Moves moves;
  append_cancelling(puzzle, moves, sides[0]);
  append_cancelling(puzzle, moves, invert(puzzle, sides[1]));
  return moves;
}

Moves both_sides(const Puzzle& puzzle, const Sides& sides) {
  Moves moves = skeleton_of(puzzle, {sides[0], {}});
  std::ranges::copy(skeleton_of(puzzle, {Moves(), sides[1]}), std::back_inserter(moves));
  return moves;
}

Moves invert(const Puzzle& puzzle, std::span<const MoveId> moves) {
  Moves result(moves.rbegin(), moves.rend());
  for (MoveId& move : result) move = puzzle.inverse(move);
  return result;
}

void append_cancelling(const Puzzle& puzzle, Moves& line, std::span<const MoveId> more) {
  for (const MoveId move : more) {
    const auto blocker = std::find_if(line.rbegin(), line.rend(), [&](MoveId earlier) {
      return (puzzle.commuting_with(move) & puzzle.layer_of(earlier)) == 0;
    });
    if (blocker == line.rend() || puzzle.layer_of(*blocker) != puzzle.layer_of(move)) {
      line.push_back(move);
    } else if (const auto merged = puzzle.merge(*blocker, move)) {
      *blocker = *merged;
    } else {
      line.erase(std::next(blocker).base());
    }
  }
}

int added_length(const Puzzle& puzzle, std::span<const MoveId> line, std::span<const MoveId> more,
                 Metric metric) {
  const bool apart = line.empty() || more.empty() ||
                     ((puzzle.layer_of(more[0]) | puzzle.commuting_with(more[0])) &
                      puzzle.layer_of(line.back())) == 0;
  if (apart) return puzzle.length_of(more, metric);
  thread_local Moves joined;
  joined.assign(line.begin(), line.end());
  append_cancelling(puzzle, joined, more);
  const auto [was, is] = std::ranges::mismatch(line, joined);
  return puzzle.length_of({is, joined.end()}, metric) - puzzle.length_of({was, line.end()}, metric);
}

Moves image_of(const Symmetry& symmetry, std::span<const MoveId> turns) {
  Moves image(turns.begin(), turns.end());
  for (MoveId& turn : image) turn = symmetry.turn_image[turn];
  return image;
}

Moves image_of(const Puzzle& puzzle, const Symmetry& symmetry, std::span<const MoveId> moves) {
  if (symmetry.number == 0) return {moves.begin(), moves.end()};
  Moves image;
  for (const MoveId move : moves) {
    if (move < puzzle.turn_count()) {
      image.push_back(symmetry.turn_image[move]);
      continue;
    }
    for (const MoveId part :
         puzzle.spell(symmetry.image(puzzle.moves()[move].effect)).value_or(Moves{move}))
      image.push_back(part);
  }
  return image;
}

LayerSet layers_of(const Puzzle& puzzle, std::span<const MoveId> moves) {
  LayerSet layers = 0;
  for (const MoveId move : moves) layers |= puzzle.layer_of(move);
  return layers;
}

size_t opening_rotations(const Puzzle& puzzle, std::span<const MoveId> moves) {
  const auto is_turn = [&](MoveId move) { return move < puzzle.turn_count(); };
  return static_cast<size_t>(std::ranges::find_if(moves, is_turn) - moves.begin());
}

Moves after_rotation(const Puzzle& puzzle, Moves rotation, std::span<const MoveId> moves) {
  const size_t opening = opening_rotations(puzzle, moves);
  std::ranges::copy(moves.first(opening), std::back_inserter(rotation));
  Moves all = puzzle.spell(puzzle.effect_of(rotation)).value_or(rotation);
  std::ranges::copy(moves.subspan(opening), std::back_inserter(all));
  return all;
}

Moves turns_of(const Puzzle& puzzle, Moves moves) {
  std::erase_if(moves, [&](MoveId move) { return move >= puzzle.turn_count(); });
  return moves;
}

}  // namespace twistbook
