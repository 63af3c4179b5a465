// Strings for effects that are too long to search for whole: one at once, and then shorter ones.
#pragma once

#include "macrodb/ledger.h"
#include "macrodb/process_table.h"
#include "puzzle/group.h"
#include "search/two_phase/two_phase.h"

namespace twistbook {

/// The search in two phases by those moves that leave the centres alone.
class Phases {
 public:
  explicit Phases(const MoveSet& moves);

  /// Null if the puzzle has no such search, or it cannot make this effect.
  const TwoPhase* search_for(const Effect& effect, GuideStore& guides);

 private:
  struct Split {
    MoveSet moves;
    Group group;
    TwoPhase::Split phases;
  };

  std::optional<Split> split_;
  std::optional<TwoPhase> search_;
};

/// One effect's two-phase search, which a library remembers from run to run.
class Bettering {
 public:
  /// `known` is the length of the best string so far, if there is one.
  Bettering(ProcessTable& processes, const TwoPhase& search, const Effect& effect,
            std::optional<int> known);

  /// Nothing unless it is shorter than the known one.
  const std::optional<Word>& best() const { return attempt_.best; }
  /// Stops early once it has a string of `lower_bound`. Any `on_better` sees each gain.
  void go_on(double work, int lower_bound, const Stop& stop,
             const std::function<void(const Word&)>& on_better = nullptr);
  /// Stores the best string, and how far the search got.
  void save();

 private:
  ProcessTable& processes_;
  const TwoPhase& search_;
  Effect effect_;
  BoundKey key_;
  TwoPhase::Attempt attempt_;
};

}  // namespace twistbook
