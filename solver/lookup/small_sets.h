// Looks for a long string in a few of a large puzzle's moves, where all of them would take ages.
#pragma once

#include "base/stop.h"
#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// The puzzle's small sets of moves, each from every side.
class SmallSets {
 public:
  /// Only those that `moves` can spell, and that have fewer.
  explicit SmallSets(const MoveSet& moves);

  /// Strings of the given moves, each of which takes one of the states to the goal. It gives up
  /// after about a second's work.
  std::vector<Word> search(const Goal& goal, const std::vector<const Effect*>& states,
                           size_t memory, const Stop& stop) const;

 private:
  const MoveSet& moves_;
  std::vector<MoveSet> sets_;
};

}  // namespace twistbook
