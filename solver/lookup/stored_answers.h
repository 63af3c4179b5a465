// What a library can answer and prove with no search.
#pragma once

#include "macrodb/ledger.h"
#include "macrodb/process_table.h"
#include "search/listing/filter.h"

namespace twistbook {

/// Answers from what a library holds, and says what its finished searches prove. It reads the
/// ledger once, so it may prove less than a newer one, and never more.
class StoredAnswers {
 public:
  struct Known {
    std::vector<Word> words;  ///< best first
    int lower_bound = 0;      ///< no string is shorter
  };

  StoredAnswers(ProcessTable& processes, const MoveSet& moves);

  /// The best `limit` strings that perform exactly `effect`. Call it inside a transaction.
  Known about(const Effect& effect, size_t limit);
  /// The key under which the ledger holds a lookup's bound for `effect`.
  BoundKey bound_key(const Effect& effect) const;

 private:
  struct Finished {
    Filter filter;
    int length;
    bool has_same_moves;
    std::vector<const Symmetry*> ways_in;  ///< the symmetries that carry our moves among its own
  };

  int bound_from(const Finished& search, const Effect& effect, int best_stored);

  ProcessTable& processes_;
  MoveSet moves_;
  SymmetryGroup group_;
  std::vector<Finished> searches_;
  bool has_candidates_ = false;
  bool knows_puzzle_ = false;
};

/// Stored strings that change few pieces, for commutators to be built on.
std::vector<Word> stored_seeds(ProcessTable& processes, const Stop& stop);

/// Stores a lookup's strings and bounds together, or remarks why it cannot and returns false.
/// `take_words` is called only once the library can be written.
bool save_answers(ProcessTable& processes, const MoveSet& moves,
                  const std::function<std::vector<Word>()>& take_words,
                  const std::map<BoundKey, int>& bounds);

}  // namespace twistbook
