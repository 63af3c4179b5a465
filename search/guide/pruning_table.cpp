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
  const size_t symmetries = plan.symmetries.size();
  for (size_t view = 0; view < TablePlan::kMostViews; ++view) {
    pilots[view] = take(PerfectHash::pilots_for(header.codes[view]) * sizeof(uint16_t));
    numbers[view] = take(PerfectHash::slots_for(header.codes[view]) *
                         (view == 0 ? sizeof(uint32_t) : sizeof(uint16_t)));
  }
  neighbours = take(header.rows * header.moves * sizeof(uint32_t));
  for (size_t column = 0; column < kColumns; ++column) {
    moved[column] = take(header.patterns[column] * header.moves * sizeof(uint16_t));
    images[column] = take(header.patterns[column] * symmetries * sizeof(uint16_t));
  }
  turns = take(symmetries * 256);
  products = take(symmetries * symmetries * sizeof(uint16_t));
  floors = take(header.rows * header.row_size / TablePlan::kBlock);
  entries = take(header.rows * header.row_size * plan.bits / 8);
  end = next;
}

PruningTable::PruningTable(const TablePlan& plan, std::shared_ptr<const std::byte> block)
    : block_(std::move(block)), header_(*reinterpret_cast<const Header*>(block_.get())) {
  const Parts parts(plan, header_);
  const auto* start = reinterpret_cast<const uint8_t*>(block_.get());
  size_ = parts.end;
  const auto short_numbers = [&](size_t part) {
    return reinterpret_cast<const uint16_t*>(start + part);
  };
  for (size_t view = 0; view < TablePlan::kMostViews; ++view)
    reader_.hashes[view] = {header_.codes[view], short_numbers(parts.pilots[view])};
  for (size_t column = 0; column < kColumns; ++column) {
    reader_.numbers[column] = short_numbers(parts.numbers[column + 1]);
    reader_.moved[column] = short_numbers(parts.moved[column]);
    reader_.images[column] = short_numbers(parts.images[column]);
  }
  reader_.neighbours = reinterpret_cast<const uint32_t*>(start + parts.neighbours);
  reader_.turns = start + parts.turns;
  reader_.products = short_numbers(parts.products);
  reader_.patterns = header_.patterns;
  reader_.moves = header_.moves;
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
