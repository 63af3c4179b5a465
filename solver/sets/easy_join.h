// Searches by cost and not by length: joins the easiest strings two by two.
#pragma once

#include <atomic>
#include <mutex>

#include "base/stop.h"
#include "solver/ease/easy_strings.h"
#include "solver/sets/shortlist.h"

namespace twistbook {

/// One join, of a list of easy strings with itself.
class EasyJoin {
 public:
  /// `halves` must be typed in `moves`, unless the ranking may respell.
  EasyJoin(const MoveSet& moves, const CaseSet& set, const CaseIndex& index, const Ranking& ranking,
           const EasyStrings& halves);

  /// Looks for strings that solve these states, and returns whether it finished. If all of them
  /// would take more than `most_probes`, it takes as many of the first as that allows.
  bool run(const std::vector<const Effect*>& states, double most_probes, const Stop& stop);
  /// The cheapest for each case, in the search's moves. They depend on no thread's timing.
  std::vector<Word> finds();

 private:
  class Tails;
  /// The halves that are worth trying between one rotation and its inverse.
  struct Side {
    Moves opening;
    Moves closing;
    const Symmetry* seen;  ///< takes a move as it is typed to the turn that it then is
    int reach;
    std::span<const EasyString> halves;
  };
  /// The cheapest strings so far for one case, or for one free turn before it.
  struct Best {
    std::mutex mutex;
    std::vector<std::pair<int, Moves>> strings;
    std::atomic<int> bar = INT32_MAX / 2;  ///< a dearer string has no chance
  };

  std::vector<Side> sides() const;
  Effect effect_of(const Side& side, const EasyString& half, bool inverted) const;
  Tails index_tails(const Side& side, const StickerMap& colours) const;
  template <class Visit>
  bool match(const Side& side, const Tails& tails, const std::vector<StickerMap>& patterns,
             size_t stride, const Stop& stop, Visit visit) const;
  bool run_side(const Side& side, std::vector<StickerMap> patterns, double most_probes,
                const Stop& stop);
  void consider(const Side& side, const EasyString& head, const EasyString& tail);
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
