#include "notation/move_list.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

[[noreturn]] void reject_sequence(std::string_view item) {
  reject("'{}' in the list of moves is a sequence: list single moves, as in R,U,F2",
         on_one_line(trim(item)));
}

/// Each move is a generator by itself, which is not what a sequence in the list asks for. With no
/// commas, a sequence shows by its marks, or by coming back to a layer.
void refuse_sequences(const Puzzle& puzzle, std::string_view list, const Moves& typed) {
  if (list.find_first_of("[:;/") != std::string_view::npos) reject_sequence(list);
  const bool has_commas = list.find(',') != std::string_view::npos;
  for (const std::string& item : split(list, has_commas ? ",<>" : " <>")) {
    const bool is_name = puzzle.find_typed(item) != nullptr;
    if ((has_commas || is_name) && count_moves(puzzle, item) > 1) reject_sequence(item);
  }
  LayerSet left = 0;
  for (size_t at = 1; at < typed.size() && !has_commas; ++at) {
    if (puzzle.layer_of(typed[at]) != puzzle.layer_of(typed[at - 1]))
      left |= puzzle.layer_of(typed[at - 1]);
    if ((left & puzzle.layer_of(typed[at])) != 0) reject_sequence(list);
  }
}

Moves read_move_list(const Puzzle& puzzle, std::string_view list, bool is_stored) {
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
  Moves typed;
  try {
    typed = is_stored ? parse_stored_moves(puzzle, names) : parse_moves(puzzle, names);
  } catch (const Error& error) {
    reject("in the list of moves: {}", error.what());
  }
  if (!is_stored) refuse_sequences(puzzle, list, typed);
  listed.insert(listed.end(), typed.begin(), typed.end());
  if (listed.empty()) reject("the list of moves is empty");
  for (const MoveId move : listed) {
    if (move >= puzzle.turn_count())
      reject("{} rotates the whole puzzle: list only turns", puzzle.moves()[move].name);
  }
  return listed;
}

}  // namespace

Moves parse_move_list(const Puzzle& puzzle, std::string_view list) {
  return read_move_list(puzzle, list, false);
}

Moves parse_stored_move_list(const Puzzle& puzzle, std::string_view list) {
  return read_move_list(puzzle, list, true);
}

MoveSet parse_move_set(const Puzzle& puzzle, std::string_view list, Metric metric) {
  if (list.empty()) return MoveSet::usual(puzzle, metric);
  return {puzzle, parse_move_list(puzzle, list), metric};
}

}  // namespace twistbook
