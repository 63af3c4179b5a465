// Lets the join search one turn of a layer for all of them, where the layer cannot matter.
#pragma once

#include <vector>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// A layer is idle if its turns keep a goal by themselves, as U keeps the first two layers. At
/// either end of a string that keeps the goal, any of them will then do. The half turn stands in
/// for the others, since every symmetry leaves it a half turn.
class IdleTurns {
 public:
  /// None.
  IdleTurns() = default;
  IdleTurns(const MoveSet& moves, const Goal& goal);

  bool any() const { return layers_ != 0; }
  /// Whether a string begins with a turn that has a stand-in.
  bool begins_needlessly(const Word& word) const;
  /// How many strings this one stands for: none if it has such a turn at either end.
  unsigned count_for(const Word& word) const;
  /// Those strings.
  void list_for(const Word& word, std::vector<Word>& strings) const;

 private:
  /// A bit for each place at either end that turns an idle layer.
  uint64_t idle_places(const Word& word) const;

  const Puzzle* puzzle_ = nullptr;
  LayerSet layers_ = 0;
  std::vector<Moves> stood_for_;  ///< by move; empty unless it is a stand-in
};

}  // namespace twistbook
