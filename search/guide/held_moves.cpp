#include "search/guide/held_moves.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "puzzle/canonical.h"
#include "puzzle/moves.h"
#include "puzzle/respelling.h"

namespace twistbook {
namespace {

/// Its turns are those of `moves`, in the same order.
std::unique_ptr<const Puzzle> held_puzzle(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  PuzzleSpec spec = puzzle.spec();
  const LayerSet turned = layers_of(puzzle, moves.moves());
  spec.layers.clear();
  for (size_t number = 0; number < puzzle.spec().layers.size(); ++number) {
    LayerSpec layer = puzzle.spec().layers[number];
    if ((turned >> number & 1) == 0 && layer.face_turns > 0) continue;
    if (layer.face_turns > 0) layer.effect = without_net_rotation(puzzle, layer.effect);
    spec.layers.push_back(std::move(layer));
  }
  return std::make_unique<const Puzzle>(std::move(spec));
}

Moves every_turn(const Puzzle& puzzle) {
  Moves turns(puzzle.turn_count());
  std::iota(turns.begin(), turns.end(), MoveId{0});
  return turns;
}

}  // namespace

bool HeldMoves::can_hold(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  if (moves.touched_centres().none()) return false;
  const LayerSet turned = layers_of(puzzle, moves.moves());
  std::set<Effect> effects = {puzzle.identity()};
  for (size_t turn = 0; turn < puzzle.turn_count(); ++turn) {
    const auto move = static_cast<MoveId>(turn);
    const Effect& effect = puzzle.moves()[move].effect;
    if ((turned & puzzle.layer_of(move)) != 0 &&
        (!moves.contains(move) || puzzle.net_rotation(effect) == nullptr ||
         !effects.insert(without_net_rotation(puzzle, effect)).second))
      return false;
  }
  return std::ranges::all_of(
      puzzle.symmetries(), [&](const Symmetry& symmetry) { return moves.preserved_by(symmetry); });
}

HeldMoves::HeldMoves(const MoveSet& moves)
    : own_(moves),
      puzzle_(held_puzzle(moves)),
      moves_(*puzzle_, every_turn(*puzzle_), moves.metric()),
      goal_(Goal(puzzle_->layout()).with_home(puzzle_->layout().all_pieces())) {}

bool HeldMoves::stands_for(const MoveSet& moves) const {
  return &moves.puzzle() == &own_.puzzle() && moves.moves() == own_.moves() &&
         moves.metric() == own_.metric();
}

Word HeldMoves::as_turned(const Word& held, const Effect& state) const {
  const Puzzle& puzzle = own_.puzzle();
  // What takes the held puzzle to the one in the hands.
  const Symmetry* lying = puzzle.net_rotation(state);
  if (lying == nullptr) throw std::logic_error("a state's centres are in no hold");
  Word word;
  for (const MoveId move : held) {
    word.push_back(lying->turn_image[own_.moves()[move]]);
    lying = puzzle.net_rotation(lying->forward.then(puzzle.moves()[word.back()].effect));
  }
  return canonical_image(puzzle, word, puzzle.symmetries().front(), false);
}

}  // namespace twistbook
