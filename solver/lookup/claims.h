// What is said of a case: its strings, and what is proven about them.
#pragma once

#include <optional>

#include "puzzle/move_set.h"

namespace twistbook {

struct Answer {
  enum class Source { library, search, composed };

  Moves moves;  ///< may end with a rotation of the whole puzzle
  int length = 0;
  bool proven_shortest = false;
  Source source = Source::library;
  std::optional<int> cost = {};  ///< to the hands
  Moves first = {};              ///< a free turn before it, which does not count
  Moves last = {};               ///< and one after, which a rotation may follow

  Moves whole() const;
  /// Adds a free turn, a closing rotation, or both in either order.
  void end_with(const Puzzle& puzzle, const Moves& ending);
};

/// One way to solve a case, as group theory gives it: an effect that the moves can make, and what
/// goes round it.
struct Completion {
  Moves first;
  Effect effect;
  Moves ending;
};

struct CaseAnswers {
  std::vector<Answer> answers;  ///< best first
  /// No string of the moves is shorter, whichever free turns and closing rotation go with it.
  int lower_bound = 0;
  bool possible = true;  ///< with these moves
  std::optional<Completion> completion = {};
};

/// The one test for "proven shortest". A bound speaks only for strings of the moves that it was
/// found for.
bool is_proven_shortest(const MoveSet& moves, std::span<const MoveId> turns, int lower_bound);

/// For a string that performs the completion's effect.
Answer answer_by(const MoveSet& moves, const Completion& completion, const Moves& string,
                 int lower_bound, Answer::Source source);

}  // namespace twistbook
