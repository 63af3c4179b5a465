// Decides how far to search by cost, for each case of a set.
#pragma once

#include <deque>

#include "solver/lookup/variant_search.h"

namespace twistbook {

/// Joins longer and longer lists of easy strings, a round at a time, until no string that is out of
/// reach is likely to make a case's shortlist.
class EasySearch {
 public:
  EasySearch(SetWork& work, std::deque<VariantSearch>& forms);

  /// Takes up from where the library's last such search stopped.
  void read_ledger(Ledger& ledger);
  /// Does the next round, and returns whether there may be another.
  bool advance(Progress& progress, const Stop& stop);
  /// Whether anything was searched since the last call. If so, it adds how far to `bounds`.
  bool take_news(VariantSearch::Bounds& bounds);

 private:
  std::optional<BoundKey> key_of(size_t which) const;
  std::vector<size_t> open_cases() const;
  bool join(const Moves& alphabet, const std::vector<size_t>& open, const Stop& stop);
  bool is_settled(size_t which) const;

  SetWork& work_;
  std::deque<VariantSearch>& forms_;
  const Ranking& ranking_;
  std::vector<Moves> alphabets_;  ///< the widest last
  std::vector<int> rounds_done_;  ///< by case
  int round_ = 0;
  int reach_ = 0;  ///< the cost of the last join's dearest half
  bool searched_ = false;
};

}  // namespace twistbook
