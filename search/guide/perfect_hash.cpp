#include "search/guide/perfect_hash.h"

#include <algorithm>
#include <vector>

namespace twistbook {

bool PerfectHash::choose_pilots(std::span<const uint32_t> codes, uint16_t* pilots) {
  const PerfectHash hash(codes.size(), pilots);
  std::vector<std::vector<uint32_t>> buckets(hash.buckets_);
  for (const uint32_t code : codes) buckets[hash.bucket_of(code)].push_back(code);
  // The large ones go first, while there is room.
  std::ranges::stable_sort(buckets, std::greater(), &std::vector<uint32_t>::size);
  std::vector<bool> is_taken(hash.slots_);
  const auto place = [&](const std::vector<uint32_t>& bucket, uint64_t pilot) {
    size_t placed = 0;
    for (; placed < bucket.size() && !is_taken[hash.slot_by(bucket[placed], pilot)]; ++placed)
      is_taken[hash.slot_by(bucket[placed], pilot)] = true;
    if (placed == bucket.size()) return true;
    while (placed > 0) is_taken[hash.slot_by(bucket[--placed], pilot)] = false;
    return false;
  };
  for (const std::vector<uint32_t>& bucket : buckets) {
    if (bucket.empty()) break;
    uint16_t pilot = 0;
    while (!place(bucket, pilot)) {
      if (++pilot == 0) return false;
    }
    pilots[hash.bucket_of(bucket.front())] = pilot;
  }
  return true;
}

}  // namespace twistbook
