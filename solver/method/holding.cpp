#include "solver/method/holding.h"

#include <algorithm>

#include "base/error.h"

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
      if (layout.look_of(rotation.backward[state[sticker]]) != layout.look_of(sticker))
        return false;
    }
    return true;
  });
}

Effect possible_start(const Legality& legality, const Effect& state, bool has_fixed_frame) {
  const Puzzle& puzzle = legality.moves().puzzle();
  std::vector<Effect> renamings = {has_fixed_frame ? as_held(puzzle, state) : state};
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (!has_fixed_frame && rotation.notation && rotation.number != 0)
      renamings.push_back(rotation.forward.then(state));
  }
  for (const Effect& renamed : renamings) {
    if (legality.can_make(renamed)) return renamed;
  }
  for (const Effect& renamed : renamings) {
    if (const std::optional<Effect> twin = legality.possible_twin(renamed)) return *twin;
  }
  legality.refuse(renamings.front());
}

Effect starting_state(const Method& method, const Legality& legality, const Effect& state) {
  const Puzzle& puzzle = method.puzzle();
  const PuzzleSpec& spec = puzzle.spec();
  if (looks_solved(puzzle, state)) return puzzle.identity();
  const bool has_fixed_frame =
      spec.frame_is_centres || (spec.frame.any() && (spec.frame & method.moves.touched()).none());
  const Effect start = possible_start(legality, state, has_fixed_frame);
  if (!method.stages.front().whole.before.met_by(start))
    reject("method {} starts with pieces solved that are not", method.name);
  return start;
}

}  // namespace twistbook
