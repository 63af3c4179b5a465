// What the sources that search for their steps may use.
#pragma once

#include "search/guide/guide_store.h"

namespace twistbook {

struct SearchMeans {
  /// Whether a live stage's map reaches one move further. That takes seconds to build, which only
  /// long solves repay, and changes which strings are found.
  enum class LargeTables : uint8_t { never, if_saved, built };

  Guidance guidance = {};
  Progress* progress = nullptr;
  LargeTables large_tables = LargeTables::if_saved;
};

}  // namespace twistbook
