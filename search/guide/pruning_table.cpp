#include "search/guide/pruning_table.h"

#include <algorithm>
#include <utility>

namespace twistbook {

PruningTable::Parts::Parts(const TablePlan& plan, const Header& header) {
  constexpr size_t kCacheLine = 64;
  size_t next = 0;
  const auto take = [&](size_t bytes) {
    return std::exchange(next, (next + bytes + kCacheLine - 1) / kCacheLine * kCacheLine);
  };
  take(sizeof header);
  for (size_t view = 0; view < plan.views.size(); ++view) {
    pilots[view] = take(PerfectHash::pilots_for(header.patterns[view]) * sizeof(uint16_t));
    numbers[view] =
        take(PerfectHash::slots_for(header.patterns[view]) *
             (view == 0 ? sizeof(uint32_t) : sizeof(uint16_t) * plan.symmetries.size()));
  }
  floors = take(header.rows * header.row_size / TablePlan::kBlock);
  entries = take(header.rows * header.row_size * plan.bits / 8);
  end = next;
}

PruningTable::PruningTable(const TablePlan& plan, std::shared_ptr<const std::byte> block)
    : block_(std::move(block)), header_(*reinterpret_cast<const Header*>(block_.get())) {
  const Parts parts(plan, header_);
  const auto* start = reinterpret_cast<const uint8_t*>(block_.get());
  size_ = parts.end;
  for (size_t view = 0; view < plan.views.size(); ++view) {
    reader_.hashes[view] = {header_.patterns[view],
                            reinterpret_cast<const uint16_t*>(start + parts.pilots[view])};
    reader_.numbers[view] = reinterpret_cast<const uint16_t*>(start + parts.numbers[view]);
    reader_.spacings[view] = view + 1 < plan.views.size() ? header_.patterns[view + 1] : 1;
  }
  reader_.leads = reinterpret_cast<const uint32_t*>(start + parts.numbers[0]);
  reader_.row_size = header_.row_size;
  reader_.symmetries = plan.symmetries.size();
  reader_.bits = plan.bits;
  reader_.label_mask = (1U << plan.bits) - 1;
  reader_.floors = start + parts.floors;
  reader_.entries = start + parts.entries;
  const auto deepest = static_cast<int>(header_.deepest);
  reader_.least_labelled = std::max(0, deepest + 2 - static_cast<int>(reader_.label_mask));
  for (int distance = reader_.least_labelled; distance <= deepest; ++distance)
    reader_.bounds[label_of(distance, plan.bits)] = static_cast<uint8_t>(distance);
  reader_.bounds[reader_.label_mask] = static_cast<uint8_t>(deepest + 1);
}

}  // namespace twistbook
