#include "solver/holding.h"

#include <algorithm>

#include "puzzle/error.h"

namespace twistbook {

Effect as_held(const Puzzle& puzzle, const Effect& state) {
  const Symmetry* rotation = puzzle.net_rotation(state.inverse());
  if (rotation == nullptr) {
    fail(ErrorKind::impossible, "impossible: no way of holding the puzzle puts the {} like this",
         puzzle.layout().format_pieces(puzzle.spec().frame));
  }
  return rotation->forward.then(state);
}

bool looks_solved(const Puzzle& puzzle, const Effect& state) {
  const Layout& layout = puzzle.layout();
  return std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& rotation) {
    if (!rotation.notation) return false;
    for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
      if (layout.look_of(rotation.backward[state[sticker]]) != layout.look_of(sticker)) return false;
    }
    return true;
  });
}

Effect starting_state(const Method& method, const Legality& legality, const Effect& state) {
  const Puzzle& puzzle = method.puzzle();
  const PuzzleSpec& spec = puzzle.spec();
  if (looks_solved(puzzle, state)) return puzzle.identity();
  const bool has_fixed_frame =
      spec.frame_is_centres || (spec.frame.any() && (spec.frame & method.moves.touched()).none());
  Effect start = has_fixed_frame ? as_held(puzzle, state) : state;
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (has_fixed_frame || !rotation.notation || !legality.can_make(rotation.forward.then(state))) continue;
    start = rotation.forward.then(state);
    break;
  }
  legality.require(start);
  if (!method.stages.front().whole.before.met_by(start))
    reject("method {} starts with pieces solved that are not", method.name);
  return start;
}

}  // namespace twistbook
