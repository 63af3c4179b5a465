// Ranks a case's strings.
#pragma once

#include "solver/cases/case_set.h"
#include "solver/hands/speller.h"

namespace twistbook {

/// How strings are put in order: by length, or by what they cost some hands.
struct Ranking {
  const Speller* speller = nullptr;  ///< with those hands
  bool may_respell = false;          ///< with wide turns, slices and rotations
  size_t limit = 5;
  bool each_turn = false;  ///< whether the limit is for each free turn before a string

  const Hands* hands() const { return speller != nullptr ? &speller->hands() : nullptr; }
  Moves spelling_of(const Word& word) const;
  /// Numbers the groups of a case's strings that each have the limit to themselves.
  size_t quota_of(const FreeTurns& free, const Moves& first) const;
};

/// A string for a case.
struct Candidacy {
  Word word;
  int length = 0;
  int cost = 0;  ///< the length, unless there are hands
  const CaseIndex::Alignment* alignment = nullptr;
  bool stored = false;
  bool ends_rotated = false;
  bool is_spare = false;  ///< kept only for being among the shortest
};

/// Tells which strings are the same to someone who learns them.
class Likeness {
 public:
  Likeness(const Puzzle& puzzle, const FreeTurns& free);

  const Puzzle& puzzle() const { return puzzle_; }
  const FreeTurns& free() const { return free_; }
  /// One word for all that differ only in the side of the free layer that they are done from.
  Word from_any_side(const Word& word) const { return least_about(word, free_.moves()); }
  /// The same, and also for those that differ only in idle turns round them, as `D Sune D'` does.
  Word essence_of(const Word& word, const Respeller& respeller) const;

 private:
  Word least_about(const Word& word, const Moves& layer) const;
  Word without_idle_slices(Word word, const Effect& effect, const Respeller& respeller) const;
  Word with_idle_turns_last(Word word, const Effect& effect) const;

  const Puzzle& puzzle_;
  FreeTurns free_;
  std::vector<std::pair<PieceSet, FreeTurns>> layers_;  ///< of the default moves, with their pieces
};

/// The best strings so far for one case: the first few by rank, and the shortest few, which proofs
/// rest on.
class Shortlist {
 public:
  /// As many as a search stores for each effect.
  static constexpr size_t kShortestKept = 8;

  Shortlist(const Ranking& ranking, const Likeness& likeness)
      : ranking_(&ranking), likeness_(&likeness) {}

  void offer(const Candidacy& candidacy);

  /// Up to the ranking's limit, best first.
  std::vector<Candidacy> best();
  /// Those worth storing that did not come from the library.
  std::vector<Word> unstored();

 private:
  void prune();

  const Ranking* ranking_;
  const Likeness* likeness_;
  std::vector<Candidacy> entries_;
  size_t pruned_ = 0;  ///< how many were left at the last pruning
  int shortest_ = INT32_MAX / 2;
};

}  // namespace twistbook
