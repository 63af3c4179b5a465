#include "solver/lookup/set_scan.h"

#include <algorithm>

#include "base/budget.h"
#include "puzzle/canonical.h"

namespace twistbook {

SetScan::SetScan(ProcessTable& processes, const MoveSet& moves, const CaseSet& set,
                 const CaseIndex& index, std::function<bool(const Effect&)> admits)
    : processes_(processes),
      moves_(moves),
      index_(index),
      admits_(std::move(admits)),
      is_left_out_(set.cases.size()),
      selection_{.moves = processes.codec().shelf_of(moves.moves())} {
  const Puzzle& puzzle = moves.puzzle();
  const PieceSet kept = is_exact(set.after) ? PieceSet() : set.before.home_pieces();
  selection_.keep_one_of(puzzle, {kept});
  for (const Symmetry& symmetry : puzzle.symmetries())
    needs_unmoved_.push_back(puzzle.layout().carry(kept, symmetry.backward));
  if (!is_exact(set.after)) return;

  selection_.places.emplace();
  for (const CaseIndex::Alignment& alignment : index.alignments()) {
    heed_budget("reading the library");
    const Effect effect = alignment.state.inverse();
    if (admits_(effect)) places_.emplace_back(processes.codec().place_of(effect), alignment.which);
  }
  std::ranges::sort(places_);
}

bool SetScan::read(int length, const std::function<void(const Word&)>& take, const Stop& stop) {
  selection_.length = length;
  if (selection_.places) {
    selection_.places->clear();
    for (const auto& [place, which] : places_) {
      if (!is_left_out_[which]) selection_.places->push_back(place);
    }
  }
  return !processes_.scan(
      selection_, [&](const Word& word) { return take_images(word, take); }, stop);
}

/// Returns whether other strings for the same effect may be of use.
bool SetScan::take_images(const Word& word, const std::function<void(const Word&)>& take) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Effect effect = puzzle.effect_of(word);
  const PieceSet moved = puzzle.layout().moved_by(effect);
  std::optional<Effect> inverse;
  bool matters = selection_.places.has_value();
  processes_.codec().group().for_each([&](const Symmetry& symmetry, bool inverted) {
    if ((needs_unmoved_[symmetry.number] & moved).any()) return;
    const bool has_our_moves = std::ranges::all_of(
        word, [&](MoveId move) { return moves_.contains(symmetry.turn_image[move]); });
    if (matters && !has_our_moves) return;
    if (!inverse) inverse = effect.inverse();
    const Effect image = symmetry.image(inverted ? *inverse : effect);
    const CaseIndex::Alignment* solved = index_.solved_by(image);
    if (solved == nullptr || is_left_out_[solved->which] || !admits_(image)) return;
    matters = true;
    if (has_our_moves) take(canonical_image(puzzle, word, symmetry, inverted));
  });
  return matters;
}

}  // namespace twistbook
