#include "solver/lookup/grips.h"

#include <algorithm>
#include <set>

namespace twistbook {
namespace {

bool can_make_a_rotation(const Puzzle& puzzle, const Legality& legality) {
  return std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& rotation) {
    return rotation.number != 0 && rotation.notation && legality.can_make(rotation.forward);
  });
}

/// Whether each move, done from any side, is one of the moves and perhaps a rotation, as L is on
/// the 2x2x2.
bool is_alike_from_every_side(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  std::set<Effect> rotations;
  std::set<MoveId> images;
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (!rotation.notation) continue;
    rotations.insert(rotation.forward);
    for (const MoveId move : moves.moves()) images.insert(rotation.turn_image[move]);
  }
  return std::ranges::all_of(images, [&](MoveId image) {
    return moves.contains(image) || std::ranges::any_of(moves.moves(), [&](MoveId move) {
             const Effect rest =
                 puzzle.moves()[puzzle.inverse(move)].effect.then(puzzle.moves()[image].effect);
             return moves.length_of(move) == moves.length_of(image) && rotations.contains(rest);
           });
  });
}

}  // namespace

Grips::Grips(const MoveSet& moves)
    : puzzle_(moves.puzzle()),
      legality_(moves),
      can_rotate_(can_make_a_rotation(puzzle_, legality_)),
      are_alike_(is_alike_from_every_side(moves)) {}

std::vector<const Symmetry*> Grips::closings_of(const Effect& effect) const {
  std::vector<const Symmetry*> closings;
  for (const Symmetry& rotation : puzzle_.symmetries()) {
    if (rotation.notation && legality_.can_make(effect.then(rotation.backward)))
      closings.push_back(&rotation);
    if (!closings.empty() && !can_rotate_) break;
  }
  return closings;
}

const Symmetry& Grips::best_for(const Effect& effect) const {
  const std::vector<Symmetry>& symmetries = puzzle_.symmetries();
  if (!are_alike_ && !closings_of(effect).empty()) return symmetries.front();
  const auto grip = std::ranges::find_if(symmetries, [&](const Symmetry& one) {
    return !one.mirror && legality_.can_make(one.image(effect));
  });
  return grip != symmetries.end() ? *grip : symmetries.front();
}

std::optional<MoveSet> moves_holding_frame(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  Moves holding = moves.moves();
  std::erase_if(holding, [&](MoveId move) {
    return (puzzle.layout().moved_by(puzzle.moves()[move].effect) & puzzle.spec().frame).any();
  });
  if (holding.empty() || puzzle.spec().frame.none() || puzzle.spec().frame_is_centres)
    return std::nullopt;
  const MoveSet fewer(puzzle, holding, moves.metric());
  const bool stands_for_all = std::ranges::all_of(moves.moves(), [&](MoveId move) {
    return std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& rotation) {
      return rotation.notation && fewer.contains(rotation.turn_image[move]);
    });
  });
  return stands_for_all && is_alike_from_every_side(fewer) ? std::optional(fewer) : std::nullopt;
}

}  // namespace twistbook
