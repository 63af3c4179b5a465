// Sorts a large batch a part at a time, so that the work can be left between parts.
#pragma once

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/budget.h"
#include "base/parallel.h"

namespace twistbook {

/// Calls `visit` with sorted parts, in order. It heeds the job's budget only if there are several.
template <class Row, class Visit>
void for_each_sorted_part(std::span<Row> rows, Visit visit) {
  // Some megabytes in the log, and about a tenth of a second's work.
  constexpr size_t kRowsInPart = 400000;
  constexpr size_t kSamples = 31;
  // Those still to do, the first of them last.
  std::vector<std::span<Row>> left = {rows};
  while (!left.empty()) {
    const std::span<Row> part = left.back();
    left.pop_back();
    if (rows.size() > kRowsInPart) heed_budget("saving");
    if (part.size() > kRowsInPart) {
      std::vector<Row> samples(kSamples);
      for (size_t i = 0; i < kSamples; ++i) samples[i] = part[part.size() / kSamples * i];
      std::sort(samples.begin(), samples.end());
      const Row& middle = samples[kSamples / 2];
      const auto lesser = static_cast<size_t>(
          std::partition(part.begin(), part.end(), [&](const Row& row) { return row < middle; }) -
          part.begin());
      if (lesser > 0) {
        left.insert(left.end(), {part.subspan(lesser), part.first(lesser)});
        continue;
      }
    }
    run_to_the_end([&] { tbb::parallel_sort(part.begin(), part.end()); });
    if (!part.empty()) visit(part);
  }
}

}  // namespace twistbook
