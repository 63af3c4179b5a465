// Searches for the last few cases of a step alone, where that beats listing all its strings.
#pragma once

#include "search/chooser.h"
#include "solver/grow/stored_search.h"

namespace twistbook {

/// For a job that keeps some pieces, so that each case is one effect.
class LastCases {
 public:
  LastCases(ProcessTable& processes, const SearchJob& job, Progress& progress, const Stop& stop);

  /// Whether the missing cases should be searched at this length sooner than the job would.
  bool are_quicker(int length, double cases, double missing);
  /// Goes on from that length, and stores what it finds. Returns the longest length that it took,
  /// if no case is left.
  std::optional<int> search();

 private:
  struct Missing {
    Effect state;
    std::optional<Word> best = {};
  };

  void list_missing(const Group& group);
  States open_states() const;

  ProcessTable& processes_;
  const SearchJob& job_;
  Progress& progress_;
  const Stop& stop_;
  Goal kept_;
  Goal solved_;
  int first_length_ = 0;
  std::map<Effect, Missing> missing_;  ///< one of each class, by the effect that solves it
  std::optional<Group> group_;
  std::optional<StateSearch> search_;
};

}  // namespace twistbook
