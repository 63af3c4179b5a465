#pragma once

#include <functional>

#include "search/half.h"
#include "search/slice_store.h"

namespace twistbook {

/// The slices that one pass holds in memory.
struct SliceRange {
  int bits;  ///< there are 2^bits slices in all
  size_t first;
  size_t count;
};

/// Hashes every string of `half`, and stores those whose keys fall in `slices`.
/// `index_bits` is the room for an index in an entry. `carry_on(share)` hears what share of the work has
/// been done since its last call, and returns false to give up.
void scatter(const Half& half, const Kernels& kernels, const SliceRange& slices, int index_bits,
             SliceStore& store, const std::function<bool(double)>& carry_on);

}  // namespace twistbook
