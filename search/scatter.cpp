#include "search/scatter.h"

#include <algorithm>
#include <array>

#include "search/parallel.h"

namespace twistbook {
namespace {

/// Enough stems to repay filling a block's table, and few enough to share out and to stop promptly.
constexpr size_t kStemsPerTask = 32768;
constexpr size_t kStemsPerBatch = 16;

struct alignas(64) TableLine {
  std::array<uint16_t, kLanes> lanes;
};

class Scatterer {
 public:
  Scatterer(const Half& half, const Kernels& kernels, const SliceRange& slices, int index_bits,
            SliceStore::Writer& writer)
      : half_(half),
        kernels_(kernels),
        slices_(slices),
        tag_mask_(~Entry{0} << (index_bits + 1)),
        writer_(writer) {}

  void run(size_t block, size_t first_stem, size_t last_stem) {
    for (const Half::StemRun& run : half_.runs()) {
      const size_t first = std::max(first_stem, run.first);
      const size_t last = std::min(last_stem, run.first + run.count);
      const uint32_t lanes = first < last ? half_.lanes_for(run, block) : 0;
      if (lanes == 0) continue;
      load(block);
      for (size_t stem = first; stem < last; stem += kStemsPerBatch) {
        hash_batch(block, lanes, stem, std::min(kStemsPerBatch, last - stem));
      }
    }
  }

 private:
  uint16_t* table() { return reinterpret_cast<uint16_t*>(table_.data()); }

  void load(size_t block) {
    if (block == loaded_) return;
    loaded_ = block;
    table_.resize(half_.hash().table_size() / kLanes);
    for (size_t lane = 0; lane < kLanes && block * kLanes + lane < half_.suffixes().size(); ++lane) {
      half_.hash().fill_lane(half_.suffixes()[block * kLanes + lane].word, lane, table());
    }
  }

  void hash_batch(size_t block, uint32_t lanes, size_t first_stem, size_t stems) {
    const PatternHash& hash = half_.hash();
    const int shift = 16 - slices_.bits;
    const size_t first_slice = slices_.first;
    const Entry tag_mask = tag_mask_;
    kernels_.hash_lanes({table(), half_.rows_of(first_stem), stems, hash.pieces(), hash.words(),
                         hash.images(), static_cast<uint16_t>(first_slice << shift),
                         static_cast<uint16_t>(((first_slice + slices_.count) << shift) - 1)},
                        keys_.data());
    for (size_t stem = 0; stem < stems; ++stem) {
      const LaneKeys& keys = keys_[stem];
      const uint64_t first_index = half_.index_of(first_stem + stem, block * kLanes);
      const uint32_t symmetric = keys.symmetric;
      for (uint32_t left = keys.wanted & lanes; left != 0; left &= left - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(left));
        const Entry tag = (Entry{keys.tag_high[lane]} << 48 | Entry{keys.tag_low[lane]} << 32) & tag_mask;
        writer_.push((size_t{keys.slice[lane]} >> shift) - first_slice,
                     tag | (first_index + lane) << 1 | (symmetric >> lane & 1));
      }
    }
  }

  const Half& half_;
  const Kernels& kernels_;
  SliceRange slices_;
  Entry tag_mask_;
  SliceStore::Writer& writer_;
  size_t loaded_ = SIZE_MAX;
  std::vector<TableLine> table_;
  std::array<LaneKeys, kStemsPerBatch> keys_{};
};

}  // namespace

void scatter(const Half& half, const Kernels& kernels, const SliceRange& slices, int index_bits,
             SliceStore& store, const std::function<bool(double)>& carry_on) {
  if (half.runs().empty()) return;
  std::vector<Scatterer> workers;
  workers.reserve(worker_count());
  for (size_t worker = 0; worker < worker_count(); ++worker) {
    workers.emplace_back(half, kernels, slices, index_bits, store.writer(worker));
  }
  const size_t stems = half.runs().back().first + half.runs().back().count;
  const size_t shares = (stems + kStemsPerTask - 1) / kStemsPerTask;
  const size_t tasks = half.blocks() * shares;
  for_each_in_parallel(tasks, [&](size_t task, size_t worker) {
    if (!carry_on(1.0 / static_cast<double>(tasks))) return;
    const size_t share = task % shares;
    workers[worker].run(task / shares, stems * share / shares, stems * (share + 1) / shares);
  });
}

}  // namespace twistbook
