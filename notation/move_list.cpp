#include "notation/move_list.h"

#include <algorithm>

#include "base/error.h"
#include "notation/move_text.h"

namespace twistbook {

Moves parse_move_list(const Puzzle& puzzle, std::string_view list) {
  std::string names(list);
  std::ranges::replace_if(
      names, [](char c) { return c == ',' || c == '<' || c == '>'; }, ' ');
  Moves listed;
  for (size_t move = 0; move < puzzle.turn_count(); ++move) {
    const LayerSpec& layer = puzzle.spec().layers[puzzle.moves()[move].layer];
    if (layer.twists.empty()) continue;
    // A cell's name stands for all its twists. It is blanked after the last, so that places stay as
    // typed.
    for (size_t at = 0;
         (at = (" " + names + " ").find(" " + layer.name + " ", at)) != std::string::npos; ++at) {
      listed.push_back(static_cast<MoveId>(move));
      if (puzzle.moves()[move].name == layer.twists.back().name) names[at] = ' ';
    }
  }
  try {
    for (const MoveId move : parse_moves(puzzle, names)) listed.push_back(move);
  } catch (const Error& error) {
    reject("in the list of moves: {}", error.what());
  }
  if (listed.empty()) reject("the list of moves is empty");
  for (const MoveId move : listed) {
    if (move >= puzzle.turn_count())
      reject("{} rotates the whole puzzle: list only turns", puzzle.moves()[move].name);
  }
  return listed;
}

MoveSet parse_move_set(const Puzzle& puzzle, std::string_view list, Metric metric) {
  if (list.empty()) return MoveSet::usual(puzzle, metric);
  return {puzzle, parse_move_list(puzzle, list), metric};
}

}  // namespace twistbook
