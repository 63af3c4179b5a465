// The strings that take one state to a goal, each length by whichever way is quicker.
#pragma once

#include "search/enumerator.h"
#include "search/guide/guide_store.h"

namespace twistbook {

class StateSearch {
 public:
  /// Sees a string, from many threads.
  using Visit = std::function<void(const Word&)>;
  enum class Wanted { all, first };

  /// The moves must be able to take the state to the goal. `memory` is for the join.
  StateSearch(const MoveSet& moves, const Goal& goal, const Effect& state, size_t memory,
              const Guidance& guidance);

  /// Returns whether it has visited what is wanted.
  bool run(int length, Wanted wanted, const Visit& visit, Progress& progress, const Stop& stop);

 private:
  const MoveSet& moves_;
  const Goal& goal_;
  Effect state_;
  Guidance guidance_;
  std::unique_ptr<Enumerator> join_;
};

/// A shortest string from `least` to `most` long. Nothing if there is none or it is stopped.
std::optional<Word> shortest_by(StateSearch& search, int most, Progress& progress, const Stop& stop,
                                int least = 0);

}  // namespace twistbook
