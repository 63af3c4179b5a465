// What the sources that search for their steps may use.
#pragma once

#include "search/guide/guide_store.h"

namespace twistbook {

struct SearchMeans {
  Guidance guidance = {};
  Progress* progress = nullptr;
  /// Whether solves are long enough for live stages to repay tables that take seconds to build.
  bool builds_large_tables = false;
};

}  // namespace twistbook
