#include "puzzle/move_set.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

/// Adds a move, and whatever it makes with the members of its layer.
void add_closing(const Puzzle& puzzle, MoveId move, std::bitset<256>& members) {
  if (members[move]) return;
  members.set(move);
  for (size_t other = 0; other < puzzle.turn_count(); ++other) {
    if (!members[other] || puzzle.moves()[other].layer != puzzle.moves()[move].layer) continue;
    if (const auto sum = puzzle.merge(static_cast<MoveId>(other), move))
      add_closing(puzzle, *sum, members);
    if (const auto sum = puzzle.merge(move, static_cast<MoveId>(other)))
      add_closing(puzzle, *sum, members);
  }
}

}  // namespace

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

MoveSet MoveSet::usual(const Puzzle& puzzle, Metric metric) {
  Moves moves = puzzle.default_turns();
  for (size_t turn = 0; turn < puzzle.turn_count() && metric == Metric::stm; ++turn) {
    if (puzzle.spec().layers[puzzle.moves()[turn].layer].face_turns > 1)
      moves.push_back(static_cast<MoveId>(turn));
  }
  return {puzzle, moves, metric};
}

MoveSet::MoveSet(const Puzzle& puzzle, const Moves& generators, Metric metric)
    : puzzle_(&puzzle.usual()), metric_(metric) {
  for (const MoveId move : generators) add_closing(puzzle, move, members_);
  for (size_t move = 0; move < puzzle.moves().size(); ++move) {
    lengths_[move] = static_cast<uint8_t>(puzzle.moves()[move].length[static_cast<size_t>(metric)]);
    if (!members_[move]) continue;
    moves_.push_back(static_cast<MoveId>(move));
    longest_move_ = std::max<int>(longest_move_, lengths_[move]);
    touched_ |= puzzle.layout().moved_by(puzzle.moves()[move].effect);
  }
  text_ = compute_text();
}

MoveSet MoveSet::counted_in(Metric metric) const {
  const bool differs = std::ranges::any_of(moves_, [&](MoveId move) {
    return puzzle_->length_of({&move, 1}, metric) != puzzle_->length_of({&move, 1}, Metric::htm);
  });
  return {*puzzle_, moves_, differs ? metric : Metric::htm};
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
  return std::ranges::all_of(moves_,
                             [&](MoveId move) { return contains(symmetry.turn_image[move]); });
}

std::string MoveSet::compute_text() const {
  std::vector<std::string> names;
  std::bitset<256> named;
  for (const MoveId move : moves_) {
    if (named[move]) continue;
    const size_t layer = puzzle_->moves()[move].layer;
    Moves siblings = moves_;
    std::erase_if(siblings, [&](MoveId other) { return puzzle_->moves()[other].layer != layer; });
    const bool whole_cell = siblings.size() == puzzle_->spec().layers[layer].twists.size();
    names.push_back(whole_cell ? puzzle_->spec().layers[layer].name : puzzle_->moves()[move].name);
    for (const MoveId covered : siblings) {
      if (whole_cell || covered == move) add_closing(*puzzle_, covered, named);
    }
  }
  return join(names, ",");
}

}  // namespace twistbook
