#include "search/join/cover.h"

#include <algorithm>
#include <bit>

#include "base/error.h"

namespace twistbook {
namespace {

/// One bit for each piece that the moves touch.
using Choice = uint64_t;

constexpr size_t kMostChoices = 1000000;

void list_choices(size_t below, size_t size, Choice chosen, std::vector<Choice>& choices) {
  if (choices.size() > kMostChoices) {
    reject("‹max_pieces› is too large for this puzzle: there are over {} ways to choose the pieces",
           kMostChoices);
  }
  if (size == 0) return choices.push_back(chosen);
  for (size_t piece = size - 1; piece < below; ++piece)
    list_choices(piece, size - 1, chosen | Choice{1} << piece, choices);
}

/// Adds the piece that brings the most uncovered choices inside `free`.
Choice widen(Choice free, size_t pieces, const std::vector<Choice>& uncovered) {
  std::vector<size_t> gain(pieces, 1);
  for (const Choice choice : uncovered) {
    if (std::has_single_bit(choice & ~free))
      ++gain[static_cast<size_t>(std::countr_zero(choice & ~free))];
  }
  for (size_t piece = 0; piece < pieces; ++piece) gain[piece] *= ~free >> piece & 1;
  return free | Choice{1} << (std::ranges::max_element(gain) - gain.begin());
}

}  // namespace

std::vector<PieceSet> covering_kept_sets(const MoveSet& moves, const SymmetryGroup& group,
                                         size_t most) {
  const Layout& layout = moves.puzzle().layout();
  const std::vector<size_t> pieces = layout.members(moves.touched());
  if (pieces.size() > 64)
    reject("‹max_pieces› needs moves that touch at most 64 pieces, not {}", pieces.size());
  // Keeping fewer pieces takes fewer joins, but lets more strings through to be thrown away.
  const size_t kept = std::max<size_t>(
      1, std::min({size_t{10}, pieces.size() / 2, (pieces.size() - most) * 2 / 3}));

  std::vector<Choice> uncovered;
  list_choices(pieces.size(), most, 0, uncovered);
  std::vector<PieceSet> kept_sets;
  while (!uncovered.empty()) {
    Choice free = uncovered.front();
    while (static_cast<size_t>(std::popcount(free)) + kept < pieces.size())
      free = widen(free, pieces.size(), uncovered);
    PieceSet& set = kept_sets.emplace_back();
    for (size_t i = 0; i < pieces.size(); ++i) set[pieces[i]] = (free >> i & 1) == 0;
    for (const Symmetry* symmetry : group.members()) {
      const PieceSet image = layout.carry(set, symmetry->forward);
      Choice held = 0;
      for (size_t i = 0; i < pieces.size(); ++i) held |= static_cast<Choice>(image[pieces[i]]) << i;
      std::erase_if(uncovered, [&](Choice choice) { return (choice & held) == 0; });
    }
  }
  return kept_sets;
}

}  // namespace twistbook
