#include "search/join/join_pass.h"

#include <algorithm>

#include "base/parallel.h"
#include "search/join/collisions.h"
#include "search/join/matcher.h"
#include "search/join/unit_finds.h"

namespace twistbook {
namespace {

/// Two huge pages.
constexpr size_t kLeastRoom = size_t{4} << 20;
/// Past this, hashing everything twice costs less than having the system clear twice the memory.
constexpr size_t kWorthTwoPasses = size_t{256} << 20;

}  // namespace

JoinPass::JoinPass(const Meeting& meeting, const Join::Section& section, const Half& heads,
                   const Half& tails, size_t memory, HugeBuffer& buffer)
    : meeting_(meeting),
      section_(section),
      heads_(heads),
      tails_(tails),
      buffer_(buffer),
      format_(meeting.moves(), std::max(heads.index_bits(), tails.index_bits())) {
  const size_t workers = worker_count();
  const auto per_slice = [&](double strings) {
    return static_cast<size_t>(strings) / section.slices();
  };
  const size_t entries =
      per_slice(section.stored(heads.strings(), tails.strings(), heads.hash().key_bound()));
  if (!section.one_sided()) filter_words_ = TailFilter::room_for(per_slice(tails.strings()));
  chunk_entries_ = std::clamp<size_t>(std::bit_floor(entries / workers / 32), 32, 2048);
  const size_t slice_bytes = (entries + entries / 50 + filter_words_) * sizeof(Entry) +
                             ChunkPool::overhead(2 * workers, chunk_entries_);

  // Each worker has a hash table, and while it matches a slice it holds up to twice the slice.
  const size_t scratch = heads.hash().table_size() * sizeof(uint16_t) + 2 * entries * sizeof(Entry);
  const size_t spoken_for =
      heads.bytes() + (&heads == &tails ? 0 : tails.bytes()) + workers * scratch;
  const size_t least = spoken_for + std::max(kLeastRoom, 2 * slice_bytes);
  if (memory < least) refuse_memory(least - memory, heads.shape().length + tails.shape().length);
  // The lists of chunks take the rest.
  const size_t room = (memory - spoken_for) / 16 * 15;
  const size_t whole = section.slices() * slice_bytes;
  const bool split = section.one_sided() && whole > kWorthTwoPasses;
  slices_at_once_ = std::clamp<size_t>(room / slice_bytes, 1,
                                       split ? (section.slices() + 1) / 2 : section.slices());
  buffer_.resize(std::min(room, std::max(buffer_.size(), kLeastRoom + 8 * whole)));
}

bool JoinPass::run(std::span<const size_t> slices, const Join::Output& output, const Stop& stop) {
  ScatterJob job{
      meeting_, format_, section_.slice_bits, slices.front(), slices.back() - slices.front() + 1,
      nullptr};
  auto* const filter_words = static_cast<uint64_t*>(buffer_.data());
  const size_t filter_size = filter_words_ * job.slices;
  ChunkPool pool(filter_words + filter_size, buffer_.size() - filter_size * sizeof(uint64_t),
                 chunk_entries_);
  SliceStore heads(pool, worker_count(), job.slices);
  SliceStore tails(pool, worker_count(), job.slices);
  // For progress, hashing counts as half of a unit and matching as the other half.
  const double hashing = 0.5 * static_cast<double>(slices.size());
  const double strings =
      std::max(1.0, heads_.strings() + (section_.one_sided() ? 0 : tails_.strings()));
  const auto may_go_on = [&] { return !pool.overflowed() && !stop.requested(); };
  const auto fill = [&](const Half& half, SliceStore& store) {
    scatter(half, job, store, [&](double share) {
      output.sink.advance(hashing * share * half.strings() / strings);
      return may_go_on();
    });
  };
  const TailFilter filter(filter_words, filter_words_, format_, job.slice_bits, job.first_slice);
  if (!section_.one_sided()) {
    fill(tails_, tails);
    for_each_in_parallel(job.slices, [&](size_t slice, size_t) {
      if (may_go_on()) filter.fill(slice, tails.slice(slice));
    });
    job.filter = &filter;
  }
  fill(heads_, heads);
  if (stop.requested()) return true;
  if (pool.overflowed()) {
    output.sink.advance(-hashing);
    return false;
  }
  match(heads, tails, slices, output, stop);
  return true;
}

void JoinPass::match(const SliceStore& heads, const SliceStore& tails,
                     std::span<const size_t> slices, const Join::Output& output,
                     const Stop& stop) const {
  struct alignas(64) Worker {
    Matcher matcher;
    CollisionFinder finder;
  };
  std::vector<Worker> workers(worker_count(), {{meeting_, heads_, tails_, section_.cut_length,
                                                section_.interchangeable, format_},
                                               CollisionFinder(format_)});
  for_each_in_parallel(slices.size(), [&](size_t task, size_t number) {
    if (stop.requested()) return;
    Worker& worker = workers[number];
    UnitFinds finds(output, slices[task]);
    const Matcher::Report report = [&](const Find& find) { finds.take(find); };
    const size_t slice = slices[task] - slices.front();
    bool whole = false;
    if (section_.one_sided()) {
      whole = worker.matcher.match_within(worker.finder.within(heads.slice(slice)), report, stop);
    } else {
      const CollisionFinder::Halves sides =
          worker.finder.between(heads.slice(slice), tails.slice(slice));
      whole = worker.matcher.match_between(sides.heads, sides.tails, report, stop);
    }
    output.sink.advance(0.5);
    finds.end(whole);
  });
}

}  // namespace twistbook
