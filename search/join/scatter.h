// The join's first step: hashing half strings into slices.
#pragma once

#include <functional>

#include "search/join/half.h"
#include "search/join/tail_filter.h"

namespace twistbook {

/// Which strings one pass stores, and how.
struct ScatterJob {
  const Meeting& meeting;
  EntryFormat format;
  int slice_bits;  ///< there are 2^slice_bits slices in all
  size_t first_slice;
  size_t slices;
  const TailFilter* filter;  ///< if not null, only strings that pass it
};

/// Hashes every string of `half`, and stores those that the job wants.
/// `carry_on(share)` hears what share of the work is next, and returns false to give up.
void scatter(const Half& half, const ScatterJob& job, SliceStore& store,
             const std::function<bool(double)>& carry_on);

}  // namespace twistbook
