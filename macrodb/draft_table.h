// Saves the growth of a stage half way.
#pragma once

#include <functional>

#include "macrodb/process_table.h"
#include "search/near/case_search.h"

namespace twistbook {

/// How far the search for one step's strings has come.
struct DraftProgress {
  int next_length = 0;
  bool joining = true;
  LengthProgress within = {};
  uint64_t filled = 0;

  bool operator==(const DraftProgress&) const = default;
};

/// The strings of unfinished stages. They become processes only with the whole stage, so that a
/// search ends with the same rows however often it is stopped.
class DraftTable {
 public:
  explicit DraftTable(ProcessTable& processes) : processes_(processes) {}

  /// Visits every string saved for the step, and returns its latest progress.
  DraftProgress read(Key step, const std::function<void(const Word&)>& visit);

  // These two belong inside `Library::write`.
  void add(Key step, const DraftProgress& progress, std::span<const Word> words);
  void drop(Key step);

 private:
  Database& database() { return processes_.library().database(); }

  ProcessTable& processes_;
};

}  // namespace twistbook
