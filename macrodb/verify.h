// Checks a whole library.
#pragma once

#include <string>
#include <vector>

#include "macrodb/library.h"

namespace twistbook {

struct Verdict {
  static constexpr size_t kExamples = 20;

  uint64_t checked = 0;  ///< processes and candidates
  uint64_t bad = 0;      ///< wrong or missing rows, and other faults
  std::vector<std::string> examples;

  void add_fault(const std::string& fault);
};

/// Replays every row, and checks the file's structure, its row counts and its ledger.
/// Throws a `storage` error if the file cannot be read to its end. Once stopped, the verdict is
/// partial.
Verdict verify(Library& library, const Stop& stop);

}  // namespace twistbook
