#include "search/join/scatter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.h"

namespace twistbook {
namespace {

/// Enough stems to repay filling a block's table, and few enough to share out and to stop promptly.
constexpr size_t kStemsPerTask = 32768;

class alignas(64) Scatterer {
 public:
  Scatterer(const Half& half, const ScatterJob& job, SliceStore::Writer& writer)
      : half_(half), job_(job), writer_(writer) {}

  void run(size_t block, size_t first_stem, size_t last_stem) {
    for (const Half::StemRange& run : half_.runs()) {
      const size_t first = std::max(first_stem, run.first);
      const size_t last = std::min(last_stem, run.first + run.count);
      const uint32_t lanes = first < last ? half_.lanes_for(run, block) : 0;
      if (lanes == 0) continue;
      load(block);
      for (size_t stem = first; stem < last; stem += kStemsPerBatch) {
        run_batch(lanes, stem, std::min(kStemsPerBatch, last - stem));
      }
    }
  }

 private:
  struct alignas(64) Line {
    std::array<uint16_t, kLanes> lanes;
  };

  static uint16_t* lanes_of(std::vector<Line>& lines) {
    return reinterpret_cast<uint16_t*>(lines.data());
  }

  void load(size_t block) {
    if (block == block_) return;
    block_ = block;
    table_.resize(half_.hash().table_size() / kLanes);
    endings_.assign(half_.hash().images(), {});
    without_ending_ = 0;
    for (size_t lane = 0; lane < kLanes && block * kLanes + lane < half_.suffixes().size();
         ++lane) {
      const Word& suffix = half_.suffixes()[block * kLanes + lane].word;
      half_.hash().fill_lane(suffix, lane, lanes_of(table_));
      without_ending_ |= suffix.empty() ? 1U << lane : 0;
      for (size_t image = 0; image < endings_.size() && !suffix.empty(); ++image) {
        const MoveId last = job_.meeting.group().members()[image]->turn_image[suffix.back()];
        endings_[image].lanes[lane] =
            static_cast<uint16_t>(job_.meeting.puzzle().moves()[last].layer);
      }
    }
  }

  void push_wanted(size_t first_stem, size_t stems) {
    const int shift = 16 - job_.slice_bits;
    const size_t first_slice = job_.first_slice;
    for (size_t stem = 0; stem < stems; ++stem) {
      const LaneKeys& keys = keys_[stem];
      const uint64_t first_index = half_.index_of(first_stem + stem, block_ * kLanes);
      const uint32_t flags = keys.tied | without_ending_;
      for (uint32_t left = keys.wanted; left != 0; left &= left - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(left));
        const Entry tag = Entry{keys.tag_high[lane]} << 48 | Entry{keys.tag_low[lane]} << 32;
        writer_.push((size_t{keys.slice[lane]} >> shift) - first_slice,
                     tag | (first_index + lane) << 1 | (flags >> lane & 1));
      }
    }
  }

  void run_batch(uint32_t lanes, size_t first_stem, size_t stems) {
    const PatternHash& hash = half_.hash();
    const int shift = 16 - job_.slice_bits;
    job_.meeting.puzzle().kernels().hash_lanes(
        {lanes_of(table_), lanes_of(endings_), half_.rows_of(first_stem), stems, hash.pieces(),
         hash.words(), hash.images(), job_.format.ending_mask(), job_.format.ending_place(),
         static_cast<uint16_t>(job_.first_slice << shift),
         static_cast<uint16_t>(((job_.first_slice + job_.slices) << shift) - 1)},
        keys_.data());
    for (LaneKeys& keys : std::span(keys_).first(stems)) keys.wanted &= lanes;
    if (job_.filter != nullptr)
      job_.meeting.puzzle().kernels().sift_lanes(job_.filter->lanes(), keys_.data(), stems);
    push_wanted(first_stem, stems);
  }

  const Half& half_;
  const ScatterJob& job_;
  SliceStore::Writer& writer_;
  size_t block_ = SIZE_MAX;
  std::vector<Line> table_;
  std::vector<Line> endings_;
  uint32_t without_ending_ = 0;
  std::array<LaneKeys, kStemsPerBatch> keys_{};
};

}  // namespace

void scatter(const Half& half, const ScatterJob& job, SliceStore& store,
             const std::function<bool(double)>& carry_on) {
  if (half.runs().empty()) return;
  std::vector<Scatterer> workers;
  workers.reserve(worker_count());
  for (size_t worker = 0; worker < worker_count(); ++worker)
    workers.emplace_back(half, job, store.writer(worker));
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
