// What tutorials teach for each case, whatever the user knows.
#pragma once

#include "solver/solve/steps/human_way.h"
#include "solver/solve/steps/sheet_source.h"

namespace twistbook {

/// Safe to share among threads.
class StandardWays {
 public:
  /// `method` is in human style, and `cost` must outlive this.
  StandardWays(const Method& method, bool is_one_handed, const Cost& cost);

  /// By one algorithm, with its turns before and after. Nothing unless the start is at a stage that
  /// is done from memory, and has such an algorithm for a named case.
  std::optional<HumanWay> from(const Start& start) const;

 private:
  Repertoire repertoire_;
  Plan plan_;
  const Cost& cost_;
  std::map<size_t, SheetSource> sources_;  ///< by point
};

}  // namespace twistbook
