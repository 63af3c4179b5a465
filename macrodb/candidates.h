// Strings of an unfinished length, which better ones may still replace.
#pragma once

#include "macrodb/ledger.h"
#include "macrodb/process_table.h"

namespace twistbook {

/// A string that is among the best so far for its effect, at a length that is not finished.
/// Better ones may still turn up, so it does not become a process until the length is.
struct Candidate {
  Place place;
  uint64_t effect_class = 0;  ///< a second hash, under the search's own symmetries
  Word word = {};             ///< the least of its class under those

  bool has_class_of(const Candidate& other) const {
    return place == other.place && effect_class == other.effect_class;
  }
  bool operator<(const Candidate& other) const {
    if (has_class_of(other)) return word < other.word;
    return std::tie(place, effect_class) < std::tie(other.place, other.effect_class);
  }
};

/// One search's candidates in a library.
class CandidateTable {
 public:
  CandidateTable(ProcessTable& processes, int64_t search, const Request& request);

  Candidate candidate_of(const Word& word) const;
  /// Adds the best of each class among these, which it reorders.
  void add(int length, std::span<Candidate> candidates);
  /// Calls `visit` with sorted batches, which never split an effect. It may write.
  void for_each_batch(int length, const std::function<void(std::vector<Candidate>&)>& visit);

  /// Finishes each length that has all its units and follows only finished ones, promoting its
  /// candidates.
  void settle(const Stop& stop);

 private:
  /// How many candidates a class of effects needs. A search that keeps everything needs one, to
  /// count by.
  size_t quota() const { return std::max(1U, request_.per_effect); }
  uint64_t promote(int length, const std::vector<Candidate>& batch);
  void remove_all(int length);

  ProcessTable& processes_;
  Ledger ledger_;
  int64_t search_;
  Request request_;
  SymmetryGroup group_;
};

uint64_t count_candidates(ProcessTable& processes);

/// Appends the candidates of all searches that perform `effect` with `moves`.
void add_candidates_performing(ProcessTable& processes, const Effect& effect, const MoveSet& moves,
                               std::vector<Word>& found);

}  // namespace twistbook
