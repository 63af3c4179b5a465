#pragma once

#include "macrodb/stored_search.h"
#include "solver/shortlist.h"

namespace twistbook {

struct Answer {
  enum class Source { library, search, composed };

  Moves moves;  ///< may end with a rotation of the whole puzzle
  int length = 0;
  bool proven_shortest = false;
  Source source = Source::library;
  std::optional<int> cost = {};  ///< to the hands
  Moves first = {};              ///< a free turn before it, which does not count
  Moves last = {};               ///< and one after

  Moves whole() const;
};

struct CaseAnswers {
  std::vector<Answer> answers;  ///< best first
  int lower_bound = 0;
  bool possible = true;  ///< with these moves
};

struct SetSettings {
  Ranking ranking = {};
  bool stored_only = false;
  /// Whether to search for something shorter when a stored answer is not proven shortest.
  bool improve = false;
  /// Whether to try longer strings while a case has fewer than the ranking's limit.
  bool fill = false;
  /// Also consider all strings up to so many moves over the shortest.
  std::optional<int> extra = {};
  /// Whether filling, and the search for easy strings, may go on to lengths that take seconds.
  bool patient = false;
  int depth = kMaxDepth;
  size_t memory = size_t{1} << 30;
};

/// Finds strings for every case of a set: in the library, and then by searching one length after another.
/// It stores what it finds, and how far it got. Each answer has been replayed on its case.
std::vector<CaseAnswers> answer_cases(ProcessTable& processes, const MoveSet& moves, const CaseSet& set,
                                      const SetSettings& settings, SearchObserver& observer,
                                      const Stop& stop);

}  // namespace twistbook
