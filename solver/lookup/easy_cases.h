// Keeps the cheapest strings that one join by cost gives for each case of a set.
#pragma once

#include <atomic>
#include <mutex>

#include "search/easy/easy_join.h"
#include "solver/hands/shortlist.h"

namespace twistbook {

class EasyCases {
 public:
  /// `halves` must be typed in `moves`, unless the ranking may respell.
  EasyCases(const MoveSet& moves, const CaseSet& set, const CaseIndex& index,
            const Ranking& ranking, const EasyStrings& halves);

  /// Looks for strings that solve these states, and returns whether it finished. If all of them
  /// would take more than `most_probes`, it takes as many of the first as that allows.
  bool run(const std::vector<const Effect*>& states, double most_probes, const Stop& stop);
  /// The cheapest for each case, in the search's moves. They depend on no thread's timing.
  std::vector<Word> finds();

 private:
  /// The halves that are worth trying between one rotation and its inverse.
  struct Hold {
    Moves opening;
    Moves closing;
    EasyJoin::Halves halves;
  };
  /// The cheapest strings so far for one case, or for one free turn before it.
  struct Best {
    std::mutex mutex;
    std::vector<std::pair<int, Moves>> strings;
    std::atomic<int> bar = INT32_MAX / 2;  ///< a dearer string has no chance
  };

  std::vector<Hold> holds() const;
  bool run_in(const Hold& hold, std::span<const StickerMap> patterns, double most_probes,
              const Stop& stop);
  void consider(const Hold& hold, const EasyString& head, const EasyString& tail,
                const Word& turns);
  void trim(Best& best) const;

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  const CaseSet& set_;
  const CaseIndex& index_;
  const Ranking& ranking_;
  const Hands& hands_;
  const EasyStrings& halves_;
  LayerSet free_layer_;
  std::bitset<kMaxMoves + 1> is_needless_;  ///< at the end of a string
  size_t kept_;
  size_t quotas_;  ///< for each case
  std::vector<Best> best_;
};

}  // namespace twistbook
