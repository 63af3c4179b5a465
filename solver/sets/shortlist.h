// Ranks a case's strings.
#pragma once

#include "solver/ease/hands.h"
#include "solver/sets/case_set.h"

namespace twistbook {

/// How strings are put in order: by length, or by what they cost these hands.
struct Ranking {
  const Hands* hands = nullptr;
  bool may_respell = false;  ///< with wide turns, slices and rotations
  size_t limit = 5;

  Moves spelling_of(const Word& word) const {
    return hands != nullptr && may_respell ? hands->respelt(word) : word.moves();
  }
};

/// A string for a case.
struct Candidacy {
  Word word;
  int length = 0;
  int cost = 0;  ///< the length, unless there are hands
  const CaseIndex::Alignment* alignment = nullptr;
  bool stored = false;
  bool ends_rotated = false;
};

/// The best strings so far for one case: the first few by rank, and the shortest few, which proofs
/// rest on.
class Shortlist {
 public:
  /// As many as a search stores for each effect.
  static constexpr size_t kShortestKept = 8;

  /// `twins` turn the puzzle about the free layer. Strings that differ only so count as one.
  Shortlist(const Puzzle& puzzle, size_t limit, const std::vector<const Symmetry*>& twins)
      : puzzle_(&puzzle), limit_(limit), twins_(&twins) {}

  void offer(const Candidacy& candidacy);

  /// Up to `limit`, best first.
  std::vector<Candidacy> best();
  /// Those worth storing that did not come from the library.
  std::vector<Word> unstored();

 private:
  void prune();

  const Puzzle* puzzle_;
  size_t limit_;
  const std::vector<const Symmetry*>* twins_;
  std::vector<Candidacy> entries_;

  int shortest_ = INT32_MAX / 2;
};

}  // namespace twistbook
