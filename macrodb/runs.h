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
  int64_t last_batch;
  std::vector<RunMean> means;
};

/// Oldest first.
std::vector<RunRecord> read_runs(Library& library);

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
  /// Also brings its time and its last batch up to date.
  void count_added(int64_t processes);
  void add_mean(const RunMean& mean);

 private:
  Library& library_;
  std::string job_;
  Clock::time_point start_ = Clock::now();
  int64_t id_ = 0;
};

}  // namespace twistbook
