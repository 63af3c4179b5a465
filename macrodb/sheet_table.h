// Keeps the user's named algorithms.
#pragma once

#include "macrodb/process_table.h"

namespace twistbook {

/// A string with a name, spelt as its owner wrote it.
struct Algorithm {
  std::string sheet;
  std::string name;
  std::string spelling;
  Moves moves = {};
  /// Its commutator form, which may be empty, if that has been worked out. It is not stored.
  std::optional<std::string> commutator = {};
};

/// One puzzle's sheets of algorithms in a library.
class SheetTable {
 public:
  explicit SheetTable(ProcessTable& processes) : processes_(processes) {}

  bool has_any();
  /// How many algorithms each sheet has.
  std::map<std::string, uint64_t> sheets();
  /// In the order that they were added.
  std::vector<Algorithm> algorithms(const std::string& sheet);
  /// Those that perform `effect`, whatever rotation of the whole puzzle either ends with.
  std::vector<Algorithm> performing(const Effect& effect);
  /// Replays every row, and returns how many there are.
  uint64_t check(const std::function<void(const std::string&)>& report_fault);
  /// What vouches for a row that is read from a damaged file.
  Key seal_of(const Algorithm& algorithm) const;

  // These two need a `Library::Writing`.
  /// Adds those that are new, and returns how many. Their strings become processes too, both as
  /// they are and in the default moves, so that lookups and solves gain by them.
  uint64_t add(const std::vector<Algorithm>& algorithms);
  /// The processes stay.
  void remove(const std::string& sheet);

 private:
  Database& database() { return processes_.library().database(); }
  Key key_of(const Effect& effect) const;
  /// From the columns sheet, name, spelling, effect and seal. Nothing if they do not agree.
  std::optional<Algorithm> replay(const Query& row) const;
  std::vector<Algorithm> read_all(Query& row);

  ProcessTable& processes_;
};

}  // namespace twistbook
