// Strings of an unfinished length, which better ones may still replace.
#pragma once

#include "macrodb/ledger.h"
#include "macrodb/process_table.h"

namespace twistbook {

/// A string that is among the best so far for its effect, at a length that is not finished.
/// Better ones may still turn up, so it does not become a process until the length is.
struct Candidate {
  Key effect = 0;        ///< the key that its process would have
  Key effect_class = 0;  ///< the key under the search's own symmetries
  Word word;             ///< the least of its class under those

  bool operator==(const Candidate& other) const { return word == other.word; }
  bool operator<(const Candidate& other) const {
    return std::tie(effect, effect_class, word) <
           std::tie(other.effect, other.effect_class, other.word);
  }
};

/// One search's candidates in a library.
class CandidateTable {
 public:
  CandidateTable(ProcessTable& processes, int64_t search, const Request& request);

  /// How many candidates a class of effects needs. A search that keeps everything needs one, to
  /// count by.
  static size_t quota_for(const Request& request) { return std::max(1U, request.per_effect); }

  Candidate candidate_of(const Word& word) const;
  /// Sorts `candidates` and adds them, keeping only the best of each class.
  void add(int length, std::span<Candidate> candidates);
  /// Calls `visit` with sorted batches, which never split an effect.
  void for_each_batch(int length, const std::function<void(std::vector<Candidate>&)>& visit);

  /// Finishes each length that has all its units and follows only finished ones, promoting its
  /// candidates.
  void settle();
  /// Reports damage if a level that is not finished has lost a candidate.
  void check_none_lost(int length);

 private:
  /// Returns the change to the sum over the candidates.
  int64_t add_class(int length, std::span<const Candidate> members, bool may_have_rivals);
  std::vector<std::vector<Word>> split_by_class(std::vector<Word> words) const;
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
