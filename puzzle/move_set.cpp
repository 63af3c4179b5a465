#include "puzzle/move_set.h"

#include <algorithm>

#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"

namespace twistbook {

const char* metric_name(Metric metric) {
  constexpr std::array kNames = {"htm", "qtm", "stm"};
  return kNames.at(static_cast<size_t>(metric));
}

Metric parse_metric(std::string_view name) {
  for (const Metric metric : {Metric::htm, Metric::qtm, Metric::stm}) {
    if (name == metric_name(metric)) return metric;
  }
  reject("unknown metric '{}': use htm, qtm or stm", name);
}

MoveSet::MoveSet(const Puzzle& puzzle, std::string_view list, Metric metric)
    : puzzle_(&puzzle), metric_(metric) {
  std::string names(list.empty() ? puzzle.spec().default_moves : list);
  std::ranges::replace_if(
      names, [](char c) { return c == ',' || c == '<' || c == '>'; }, ' ');
  Moves listed;
  try {
    listed = parse_moves(puzzle, names);
  } catch (const Error& error) {
    reject("in the list of moves: {}", error.what());
  }
  if (listed.empty()) reject("the list of moves is empty");
  for (const MoveId move : listed) {
    if (move >= puzzle.turn_count()) {
      reject("{} rotates the whole puzzle: list only turns", puzzle.moves()[move].name);
    }
    members_.set(move);
    // Adding every multiple of the move to every member of its layer closes the set.
    for (size_t other = 0; other < puzzle.turn_count(); ++other) {
      if (!members_[other] || puzzle.moves()[other].layer != puzzle.moves()[move].layer) continue;
      for (auto sum = puzzle.merge(static_cast<MoveId>(other), move); sum && !members_[*sum];
           sum = puzzle.merge(*sum, move)) {
        members_.set(*sum);
      }
    }
  }
  for (size_t move = 0; move < puzzle.moves().size(); ++move) {
    lengths_[move] = static_cast<uint8_t>(puzzle.moves()[move].length[static_cast<size_t>(metric)]);
    if (!members_[move]) continue;
    moves_.push_back(static_cast<MoveId>(move));
    longest_move_ = std::max<int>(longest_move_, lengths_[move]);
    touched_ |= puzzle.layout().moved_by(puzzle.moves()[move].effect);
  }
}

bool MoveSet::contains_all(std::span<const MoveId> moves) const {
  return std::ranges::all_of(moves, [&](MoveId move) { return contains(move); });
}

int MoveSet::length_of(std::span<const MoveId> moves) const {
  int length = 0;
  for (const MoveId move : moves) length += lengths_[move];
  return length;
}

std::vector<Effect> MoveSet::effects() const {
  std::vector<Effect> result;
  result.reserve(moves_.size());
  for (const MoveId move : moves_) result.push_back(puzzle_->moves()[move].effect);
  return result;
}

bool MoveSet::preserved_by(const Symmetry& symmetry) const {
  return std::ranges::all_of(moves_, [&](MoveId move) { return contains(symmetry.turn_image[move]); });
}

std::string MoveSet::text() const {
  std::vector<std::string> names;
  LayerSet named = 0;
  for (const MoveId move : moves_) {
    if ((named & puzzle_->layer_of(move)) == 0) names.push_back(puzzle_->moves()[move].name);
    named |= puzzle_->layer_of(move);
  }
  return join(names, ",");
}

}  // namespace twistbook
