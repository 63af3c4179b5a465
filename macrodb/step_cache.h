// Keeps the tables of methods between runs.
#pragma once

#include <optional>

#include "base/data_file.h"
#include "macrodb/process_table.h"
#include "search/listing/case_table.h"

namespace twistbook {

/// The solver's index, as the library keeps it: for each step of a method, the best strings for
/// each case.
class StepCache {
 public:
  explicit StepCache(ProcessTable& processes) : processes_(processes) {}

  std::optional<StepSummary> summary(Key step);
  std::vector<Word> strings(Key step, Key which_case);
  void load(CaseTable& table);

  /// The methods that have been indexed, by name.
  std::vector<DataFile> methods();

  /// Offers the stored table all that a search found for it. Those strings must be processes. A
  /// large one takes several writes, and heeds the job's budget between them.
  void take_in(CaseTable found);

  // These belong inside `Library::write`.
  void save_method(const std::string& name, const std::string& definition);
  /// Its summary, and the cases that have changed.
  void save(const CaseTable& table);

 private:
  Database& database() { return processes_.library().database(); }
  void save_cases(const CaseTable& table, std::span<const Key> cases);
  void save_summary(const CaseTable& table);

  ProcessTable& processes_;
};

}  // namespace twistbook
