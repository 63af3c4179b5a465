#include "search/join_pass.h"

#include <algorithm>

#include "puzzle/error.h"
#include "search/collisions.h"
#include "search/matcher.h"
#include "search/parallel.h"

namespace twistbook {
namespace {

constexpr size_t kFindsPerBatch = 1024;
constexpr size_t kLeastRoom = size_t{4} << 20;

}  // namespace

JoinPass::JoinPass(const Meeting& meeting, const Join::Section& section, const Half& heads, const Half& tails,
                   size_t memory, HugeBuffer& buffer)
    : meeting_(meeting),
      section_(section),
      heads_(heads),
      tails_(tails),
      buffer_(buffer),
      index_bits_(std::max(heads.index_bits(), tails.index_bits())),
      entries_(heads.strings() + (section.one_sided() ? 0 : tails.strings())) {
  const size_t workers = worker_count();
  const size_t slice_entries = static_cast<size_t>(entries_) / section.slices();
  chunk_entries_ = std::clamp<size_t>(std::bit_floor(slice_entries / workers / 32), 32, 2048);
  // Each worker has a hash table, and while it matches a slice it holds about as much again.
  const size_t scratch = heads.hash().table_size() * sizeof(uint16_t) + 2 * slice_entries * sizeof(Entry);
  const size_t spoken_for = heads.bytes() + (&heads == &tails ? 0 : tails.bytes()) + workers * scratch;
  const size_t least = spoken_for + std::max(kLeastRoom, 2 * bytes_per_slice());
  if (memory < least) {
    reject("--memory is {} MB too small for length {} on {} threads", (least - memory) / (1 << 20) + 1,
           heads.shape().length + tails.shape().length, workers);
  }
  // The lists of chunks take the rest.
  room_ = (memory - spoken_for) / 16 * 15;
  buffer_.resize(
      std::min(room_, std::max(buffer_.size(), kLeastRoom + 2 * section.slices() * bytes_per_slice())));
}

size_t JoinPass::bytes_per_slice() const {
  return static_cast<size_t>(1.02 * entries_ * sizeof(Entry)) / section_.slices() +
         ChunkPool::overhead(2 * worker_count(), chunk_entries_);
}

size_t JoinPass::slices_that_fit() const { return std::max<size_t>(1, room_ / bytes_per_slice()); }

bool JoinPass::run(std::span<const size_t> slices, const Join::Output& output, const Stop& stop) {
  const SliceRange range{section_.slice_bits, slices.front(), slices.back() - slices.front() + 1};
  ChunkPool pool(buffer_.data(), buffer_.size(), chunk_entries_);
  SliceStore heads(pool, worker_count(), range.count);
  SliceStore tails(pool, worker_count(), range.count);
  // For progress, hashing counts as half of a unit and matching as the other half.
  const double hashing = 0.5 * static_cast<double>(slices.size());
  const auto fill = [&](const Half& half, SliceStore& store) {
    scatter(half, meeting_.puzzle().kernels(), range, index_bits_, store, [&](double share) {
      output.sink.advance(hashing * share * half.strings() / std::max(1.0, entries_));
      return !pool.overflowed() && !stop.requested();
    });
  };
  fill(heads_, heads);
  if (!section_.one_sided()) fill(tails_, tails);
  if (stop.requested()) return true;
  if (pool.overflowed()) {
    output.sink.advance(-hashing);
    return false;
  }
  match(heads, tails, slices, output, stop);
  return true;
}

void JoinPass::match(const SliceStore& heads, const SliceStore& tails, std::span<const size_t> slices,
                     const Join::Output& output, const Stop& stop) const {
  struct alignas(64) Worker {
    Matcher matcher;
    CollisionFinder finder;
    std::vector<Find> finds;
  };
  std::vector<Worker> workers(
      worker_count(),
      {{meeting_, heads_, tails_, section_.cut_length, section_.interchangeable, index_bits_}, {}, {}});
  for_each_in_parallel(slices.size(), [&](size_t task, size_t number) {
    if (stop.requested()) return;
    Worker& worker = workers[number];
    UnitResult result{output.first_unit + slices[task]};
    const auto hand_over = [&] {
      output.sink.take(worker.finds);
      worker.finds.clear();
    };
    const Matcher::Report report = [&](Find find) {
      if (!output.accept(find)) return;
      result.strings += find.images;
      worker.finds.push_back(find);
      if (worker.finds.size() == kFindsPerBatch) hand_over();
    };
    const size_t slice = slices[task] - slices.front();
    bool whole = false;
    if (section_.one_sided()) {
      whole = worker.matcher.match_within(worker.finder.within(heads.slice(slice)), report, stop);
    } else {
      const CollisionFinder::Sides sides = worker.finder.between(heads.slice(slice), tails.slice(slice));
      whole = worker.matcher.match_between(sides.heads, sides.tails, report, stop);
    }
    hand_over();
    output.sink.advance(0.5);
    if (whole) output.sink.finish(result);
  });
}

}  // namespace twistbook
