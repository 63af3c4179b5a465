#include "solver/sets/claims.h"

namespace twistbook {

Moves Answer::whole() const {
  Moves all = first;
  all.insert(all.end(), moves.begin(), moves.end());
  all.insert(all.end(), last.begin(), last.end());
  return all;
}

void Answer::end_with(const Puzzle& puzzle, const Moves& ending) {
  for (const MoveId move : ending)
    (move >= puzzle.turn_count() && last.empty() ? moves : last).push_back(move);
}

bool is_proven_shortest(const MoveSet& moves, std::span<const MoveId> turns, int lower_bound) {
  return moves.contains_all(turns) && moves.length_of(turns) <= lower_bound;
}

}  // namespace twistbook
