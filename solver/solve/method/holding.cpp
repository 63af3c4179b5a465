#include "solver/solve/method/holding.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "notation/colours.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// The ways in which a solve may leave the puzzle lying, from the one that the state is most like.
std::vector<const Symmetry*> rotations_nearest_first(const Puzzle& puzzle, const Effect& state) {
  const Layout& layout = puzzle.layout();
  std::multimap<size_t, const Symmetry*> by_distance;
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (!rotation.notation) continue;
    size_t astray = 0;
    for (size_t sticker = 0; sticker < layout.stickers(); ++sticker)
      astray +=
          layout.look_of(rotation.backward[state[sticker]]) != layout.look_of(sticker) ? 1 : 0;
    by_distance.emplace(astray, &rotation);
  }
  std::vector<const Symmetry*> rotations;
  rotations.reserve(by_distance.size());
  for (const auto& entry : by_distance) rotations.push_back(entry.second);
  return rotations;
}

char face_with_colour(const Puzzle& puzzle, char home, const Effect& state) {
  if (is_held_by_a_piece(puzzle)) return home;
  const Layout& layout = puzzle.layout();
  const Symmetry* rotation = puzzle.spec().frame_is_centres
                                 ? puzzle.net_rotation(state)
                                 : rotations_nearest_first(puzzle, state).front();
  size_t sticker = 0;
  while (layout.face_of(sticker) != home) ++sticker;
  return rotation != nullptr ? layout.face_of(rotation->forward[sticker]) : home;
}

}  // namespace

const Symmetry& rotation_by(const Puzzle& puzzle, const Effect& effect) {
  const auto found = std::ranges::find(puzzle.symmetries(), effect, &Symmetry::forward);
  if (found == puzzle.symmetries().end()) throw std::logic_error("a grip is no rotation");
  return *found;
}

Moves rotation_between(const Puzzle& puzzle, const Symmetry& from, const Symmetry& to) {
  if (&from == &to) return {};
  return rotation_by(puzzle, from.backward.then(to.forward)).notation.value_or(Moves{});
}

Moves without_grips(const Puzzle& puzzle, const Symmetry& from, std::span<const MoveId> moves,
                    const Symmetry& to) {
  Moves all = from.notation.value_or(Moves{});
  all.insert(all.end(), moves.begin(), moves.end());
  append_cancelling(puzzle, all, invert(puzzle, to.notation.value_or(Moves{})));
  return all;
}

bool is_held_by_a_piece(const Puzzle& puzzle) {
  return puzzle.spec().frame.any() && !puzzle.spec().frame_is_centres;
}

std::string face_name(const Layout& layout, size_t sticker) {
  if (layout.face_of(sticker) != ' ') return {layout.face_of(sticker)};
  const std::string name = layout.sticker_name(sticker);
  return name.substr(0, name.find('_'));
}

Faces faces_named(const Puzzle& puzzle, const std::string& list, const Effect& state) {
  const Layout& layout = puzzle.layout();
  const auto is_face = [&](const std::string& word) {
    for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
      if (word == face_name(layout, sticker)) return true;
    }
    return false;
  };
  Faces faces;
  for (const std::string& word : split(list, ", ")) {
    if (const std::optional<char> home = face_of_colour(layout, word)) {
      faces.emplace(1, face_with_colour(puzzle, *home, state));
    } else if (is_face(word)) {
      faces.insert(word);
    } else {
      reject("‹cross› takes faces, as in U,D{}, not '{}'",
             face_of_colour(layout, "white") ? ", or colours, as in white" : "", word);
    }
  }
  return faces;
}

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
  std::vector<Effect> renamings;
  if (has_fixed_frame) {
    renamings.push_back(as_held(puzzle, state));
  } else {
    for (const Symmetry* rotation : rotations_nearest_first(puzzle, state))
      renamings.push_back(rotation->backward.then(state));
  }
  for (const Effect& renamed : renamings) {
    if (legality.can_make(renamed)) return renamed;
  }
  for (const Effect& renamed : renamings) {
    if (const std::optional<Effect> twin = legality.possible_twin(renamed)) return *twin;
  }
  legality.refuse(has_fixed_frame ? renamings.front() : state);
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
