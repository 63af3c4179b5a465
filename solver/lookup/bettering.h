// Strings for effects that are too long to search for whole: one at once, and then shorter ones.
#pragma once

#include "macrodb/ledger.h"
#include "macrodb/process_table.h"
#include "search/guide/two_phase.h"

namespace twistbook {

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
