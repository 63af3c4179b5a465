// The history of a library: which jobs added to it, and what that did to its solves.
#pragma once

#include "macrodb/library.h"

namespace twistbook {

struct RunMean {
  std::string puzzle;
  std::string method;
  double before;
  double after;
};

struct RunRecord {
  int64_t id;
  std::string started;
  std::string job;
  double seconds;
  uint64_t added;
  int64_t last_addition;  ///< every later one came after this run
  std::vector<RunMean> means;
};

/// Oldest first.
std::vector<RunRecord> read_runs(Library& library);

/// A write that adds processes. They are numbered from 1.
struct Addition {
  int64_t number = 0;
  uint32_t era = 0;  ///< the first of those that one run has made in a row
};

/// Inside `Library::write`.
Addition begin_addition(Library& library);
/// Of any puzzle.
int64_t latest_addition(Library& library);
/// Every process that came after this addition is of that era or a later one.
int64_t first_era_after(Library& library, int64_t addition);

/// While this lives, whatever is added to its library is one run. A run that adds nothing and
/// measures nothing leaves no record.
class Run {
 public:
  Run(Library& library, std::string job);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { library_.set_run(nullptr); }

  // These belong inside `Library::write`.
  int64_t id();
  /// Also brings its time and its last addition up to date.
  void count_added(int64_t processes);
  void add_mean(const RunMean& mean);

 private:
  Library& library_;
  std::string job_;
  Clock::time_point start_ = Clock::now();
  int64_t id_ = 0;
};

}  // namespace twistbook
