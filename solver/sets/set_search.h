// The way into this folder: answers for every case of a set.
#pragma once

#include "macrodb/stored_search.h"
#include "search/guide/guide_store.h"
#include "solver/sets/claims.h"
#include "solver/sets/shortlist.h"

namespace twistbook {

struct SetSettings {
  Ranking ranking = {};
  bool stored_only = false;
  /// Whether to search for something shorter when a stored answer is not proven shortest, at any
  /// cost.
  bool improve = false;
  /// Otherwise, the most probes that one length may take for that.
  double work_to_improve = 0;
  /// Whether to try longer strings while a case has fewer than the ranking's limit.
  bool fill = false;
  /// Also consider all strings up to so many moves over the shortest.
  std::optional<int> extra = {};
  /// Whether filling, and the search for easy strings, may go on to lengths that take seconds.
  bool patient = false;
  /// Whether someone waits for the answer, so that unless it is patient that search is brief.
  bool is_awaited = false;
  /// Whether a case that the search by cost misses is left without a string.
  bool by_cost_only = false;
  /// A limit on that search, in place of the usual. With it the library is neither read nor
  /// written.
  std::optional<size_t> most_halves = {};
  int depth = kMaxDepth;
  size_t memory = size_t{1} << 30;
  Guidance guidance = {};
  /// It gives up at the first length that would take more probes than this.
  double most_work = HUGE_VAL;
};

/// Finds strings for every case of a set: in the library, by cost if they are ranked so, and then
/// by searching one length after another. It stores what it finds, and how far it got. Each answer
/// has been replayed on its case.
std::vector<CaseAnswers> answer_cases(ProcessTable& processes, const MoveSet& moves,
                                      const CaseSet& set, const SetSettings& settings,
                                      Progress& progress, const Stop& stop);

}  // namespace twistbook
