// Searches for the last few cases of a step one at a time, where that beats another join.
#pragma once

#include "macrodb/stored_search.h"

namespace twistbook {

/// For a job that keeps some pieces, so that each case is one effect.
class LastCases {
 public:
  LastCases(ProcessTable& processes, const SearchJob& job, Progress& progress, const Stop& stop)
      : processes_(processes), job_(job), progress_(progress), stop_(stop) {}

  /// Whether guides should search this length for the missing cases sooner than the job would.
  bool are_quicker(int length, double cases, double missing);
  /// Goes on from that length, and stores what it finds. Returns the longest length that it took,
  /// if no case is left.
  std::optional<int> search();

 private:
  std::vector<Effect> missing_states() const;

  ProcessTable& processes_;
  const SearchJob& job_;
  Progress& progress_;
  const Stop& stop_;
  int first_length_ = 0;
  std::vector<Effect> states_;  ///< one of each class
};

}  // namespace twistbook
