#include "solver/lookup/claims.h"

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

Answer answer_by(const MoveSet& moves, const Completion& completion, const Moves& string,
                 int lower_bound, Answer::Source source) {
  Answer answer{
      string, moves.length_of(string), is_proven_shortest(moves, string, lower_bound), source,
      {},     completion.first};
  answer.end_with(moves.puzzle(), completion.ending);
  return answer;
}

}  // namespace twistbook
