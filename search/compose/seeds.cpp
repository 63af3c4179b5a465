#include "search/compose/seeds.h"

#include <algorithm>

#include "base/budget.h"

namespace twistbook {

Factor Factor::then(const Factor& second) const {
  Factor both = *this;
  append_cancelling(*puzzle, both.moves, second.moves);
  both.effect = effect.then(second.effect);
  return both;
}

Factor Factor::inverse() const {
  Factor undone = *this;
  undone.moves = invert(*puzzle, moves);
  undone.effect = effect.inverse();
  return undone;
}

Seeds::Seeds(std::vector<Factor> atoms, KindOf kind_of, size_t most_of_kind, size_t most_stickers)
    : atoms_(std::move(atoms)),
      kind_of_(kind_of),
      most_of_kind_(most_of_kind),
      most_stickers_(most_stickers) {
  for (const Factor& atom : atoms_) undone_atoms_.push_back(atom.inverse());
}

void Seeds::note(const Factor& found) {
  if (found.effect.is_identity() || !found.fits_word() ||
      found.effect.stickers_changed() > most_stickers_)
    return;
  std::vector<Word>& seeds = by_kind_[kind_of_(found.puzzle->layout(), found.effect)];
  const Word word = Word::of(found.moves);
  const auto place = std::ranges::lower_bound(seeds, word, std::less<>());
  if (place == seeds.end() || *place != word) seeds.insert(place, word);
  seeds.resize(std::min(seeds.size(), most_of_kind_));
}

void Seeds::note_powers(const Factor& base) {
  for (Factor power = base; power.fits_word() && !power.effect.is_identity();
       power = power.then(base))
    note(power);
}

void Seeds::note_commutators(const Factor& base) {
  heed_budget("composing commutators");
  const Factor undone = base.inverse();
  for (size_t atom = 0; atom < atoms_.size(); ++atom) {
    const Effect effect =
        base.effect.then(atoms_[atom].effect).then(undone.effect).then(undone_atoms_[atom].effect);
    // Only a few are worth spelling.
    if (const size_t changed = effect.stickers_changed(); changed > 0 && changed <= most_stickers_)
      note(base.then(atoms_[atom]).then(undone).then(undone_atoms_[atom]));
  }
}

std::vector<Factor> each_move(const MoveSet& moves) {
  std::vector<Factor> factors;
  for (const MoveId move : moves.moves()) factors.emplace_back(moves.puzzle(), Moves{move});
  return factors;
}

}  // namespace twistbook
