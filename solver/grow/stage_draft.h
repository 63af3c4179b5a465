// Lets the growth of a stage be resumed.
#pragma once

#include <deque>

#include "macrodb/draft_table.h"
#include "solver/grow/stored_search.h"
#include "solver/solve/tables/step_classes.h"

namespace twistbook {

/// A step's table while it is being filled.
struct GrowingTable {
  CaseTable cases;
  DraftProgress progress = {};
  DraftProgress saved = {};

  bool is_full() const { return cases.summary().is_full(); }
  /// To be called whenever a length has been searched to its end.
  void advance(int next_length, bool joining);
};

/// Holds a stage's tables, and saves them now and then so that a stopped search goes on from there.
class StageDraft {
 public:
  StageDraft(ProcessTable& processes, const Method& method, const SearchJob& limits,
             const Stop& stop);

  /// A table with whatever an earlier run saved of it.
  GrowingTable& open(const StepClass& step, double cases);
  /// No table may hold more than its progress says.
  void save_if_due();
  /// Gives up the open tables, and makes their strings processes.
  void store();
  /// Forgets what was saved of any table opened here.
  void discard();

 private:
  Key key_of(const CaseTable& table) const;

  ProcessTable& processes_;
  const Method& method_;
  DraftTable drafts_;
  uint64_t manner_;
  double checkpoint_seconds_;
  const Stop& stop_;
  Clock::time_point last_save_ = Clock::now();
  std::deque<GrowingTable> tables_;
  std::vector<Key> opened_;
};

}  // namespace twistbook
