// Sorts a large batch a part at a time, so that the work can be left between parts, and one can be
// written while the next is sorted.
#pragma once

#include <tbb/parallel_sort.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/budget.h"
#include "base/parallel.h"

namespace twistbook {

/// `left` has the parts that are still to do, the first of them last. This splits that one until it
/// is small, sorts it, and takes it out.
template <class Row>
std::span<Row> take_sorted_part(std::vector<std::span<Row>>& left) {
  // Some megabytes in the log, and about a tenth of a second's work.
  constexpr size_t kRowsInPart = 400000;
  constexpr size_t kSamples = 31;
  std::span<Row> part = left.back();
  left.pop_back();
  while (part.size() > kRowsInPart) {
    heed_budget("saving");
    std::vector<Row> samples(kSamples);
    for (size_t i = 0; i < kSamples; ++i) samples[i] = part[part.size() / kSamples * i];
    std::sort(samples.begin(), samples.end());
    const Row& middle = samples[kSamples / 2];
    const auto lesser = static_cast<size_t>(
        std::partition(part.begin(), part.end(), [&](const Row& row) { return row < middle; }) -
        part.begin());
    if (lesser == 0) break;
    left.push_back(part.subspan(lesser));
    part = part.first(lesser);
  }
  run_to_the_end([&] { tbb::parallel_sort(part.begin(), part.end()); });
  return part;
}

/// Calls `visit` with sorted parts, in order, on this thread. It heeds the job's budget only if
/// there are several.
template <class Row, class Visit>
void for_each_sorted_part(std::span<Row> rows, Visit visit) {
  std::vector<std::span<Row>> left = {rows};
  std::span<Row> part = take_sorted_part(left);
  while (!left.empty()) {
    const std::span<Row> ready = part;
    run_to_the_end([&] {
      tbb::task_group both;
      both.run([&] { part = take_sorted_part(left); });
      both.run_and_wait([&] { visit(ready); });
    });
    heed_budget("saving");
  }
  if (!part.empty()) visit(part);
}

}  // namespace twistbook
