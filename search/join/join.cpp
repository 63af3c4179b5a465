#include "search/join/join.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/parallel.h"
#include "search/join/join_pass.h"
#include "search/join/led_join.h"

namespace twistbook {
namespace {

/// Scattering into more slices than this misses the cache on every write.
constexpr int kMostSliceBits = 12;
/// A megabyte, so that a slice is matched in L2.
constexpr double kEntriesPerSlice = 131072;
/// Every section has units, and the ledger a row for each.
constexpr double kMostSections = 1 << 18;

// A part is small enough that hashing it, or matching one of its slices, takes seconds. That bounds
// what a crash can lose, and the width of an index.
constexpr double kMostStringsPerPart = 0x1p33;
constexpr double kMostSharesPerPart = 96 * kMostStringsPerPart;
/// Bounds the time of one unit, where few patterns make many pairs.
constexpr double kMostPairsPerSlice = 0x1p24;

/// Fewer halves fit in memory, and are then scattered sooner than they are gathered.
constexpr double kFewestStringsToLead = 5e8;
/// They take a third of a gigabyte.
constexpr double kMostStemImages = 1e7;
/// So that finding them takes less time than hashing them.
constexpr double kFewestStemsForPattern = 12;
constexpr double kMostStringsForPattern = 4e6;
/// The memory that a join with a lead can use, in entries.
constexpr double kEntriesWorthOfLead = 1e8;

int slice_bits_for(double entries) {
  int bits = 0;
  // Short lengths get more slices than cache calls for, to share among threads and shards.
  while (bits < kMostSliceBits && std::ldexp(bits < 6 ? 2048 : kEntriesPerSlice, bits) < entries)
    ++bits;
  return bits;
}

/// How a string begins is settled by its first few moves.
double share_without_stand_in(const Meeting& meeting) {
  if (!meeting.idle().any()) return 1;
  double all = 0;
  double kept = 0;
  walk_canonical_strings(meeting.moves(), 2, [&](const Word& word, int) {
    ++all;
    kept += meeting.idle().begins_needlessly(word) ? 0 : 1;
    return true;
  });
  return kept / all;
}

}  // namespace

Join::Join(Meeting meeting)
    : meeting_(std::move(meeting)),
      share_hashed_(share_without_stand_in(meeting_)),
      start_hash_(meeting_, meeting_.start()),
      end_hash_(meeting_, meeting_.end()) {}

uint32_t Join::parts_for(double strings) const {
  const double keys = start_hash_.key_bound();
  const double by_pairs =
      std::sqrt(kMostPairsPerSlice * keys * std::min<double>(keys, 1 << kMostSliceBits));
  const double by_hashing =
      kMostSharesPerPart / static_cast<double>(1 + start_hash_.pieces() * start_hash_.words());
  return static_cast<uint32_t>(std::clamp(
      std::ceil(strings / std::min({kMostStringsPerPart, by_pairs, by_hashing})), 1.0, 1e9));
}

const View* Join::lead_for(const StringCounts& counts, int head_length) const {
  const double strings = counts.about(head_length);
  if (strings < kFewestStringsToLead * static_cast<double>(start_hash_.images()) ||
      Half::suffix_length(counts, start_hash_, head_length - 1) == 0)
    return nullptr;
  const double stems =
      counts.about(head_length - Half::suffix_length(counts, start_hash_, head_length));
  if (stems > kMostStemImages) return nullptr;
  if (!leads_) leads_ = std::make_shared<const std::vector<View>>(LeadView::views_for(meeting_));
  const auto lead = std::ranges::find_if(
      *leads_, [&](const View& view) { return view.patterns * kFewestStemsForPattern <= stems; });
  return lead != leads_->end() && strings <= kMostStringsForPattern * lead->patterns ? &*lead
                                                                                     : nullptr;
}

bool Join::can_reach(const StringCounts& counts, int length) const {
  const auto parts = [&](int half) {
    return static_cast<double>(
        parts_for(counts.about(half) / static_cast<double>(start_hash_.images())));
  };
  const int cut = (length + 1) / 2;
  for (int head = cut; head < cut + meeting_.moves().longest_move() && head <= length; ++head) {
    if (parts(head) * parts(length - head) > kMostSections) return false;
  }
  return true;
}

std::vector<Join::Section> Join::plan(const StringCounts& counts, int length) const {
  std::vector<Section> sections;
  if (!can_reach(counts, length)) return sections;
  const int cut = (length + 1) / 2;
  const auto classes = [&](int half) {
    return counts.about(half) / static_cast<double>(start_hash_.images());
  };
  // Where moves differ in length, the one that crosses the middle may overshoot it.
  for (int over = 0; over < meeting_.moves().longest_move() && cut + over <= length; ++over) {
    const int head_length = cut + over;
    const int tail_length = length - head_length;
    const bool interchangeable = meeting_.is_round_trip() && head_length == tail_length;
    const View* lead = lead_for(counts, head_length);
    const uint32_t head_parts = lead != nullptr ? 1 : parts_for(classes(head_length));
    const uint32_t tail_parts = lead != nullptr ? 1 : parts_for(classes(tail_length));

    for (uint32_t head = 0; head < head_parts; ++head) {
      for (uint32_t tail = interchangeable ? head : 0; tail < tail_parts; ++tail) {
        Section section{{head_length, over, head, head_parts},
                        {tail_length, 0, tail, tail_parts},
                        cut,
                        0,
                        interchangeable,
                        0,
                        0};
        const double heads = share_hashed_ * classes(head_length) / head_parts;
        const double tails = share_hashed_ * classes(tail_length) / tail_parts;
        section.probes = heads + (section.one_sided() ? 0 : tails);
        section.entries = section.stored(heads, tails, start_hash_.key_bound());
        section.slice_bits = slice_bits_for(section.entries);
        if (lead != nullptr) {
          const double patterns = lead->patterns / static_cast<double>(start_hash_.images());
          section.slice_bits = std::clamp(std::ilogb(patterns), 0, kMostSliceBits);
          section.entries = std::min(section.entries, kEntriesWorthOfLead);
          section.lead = lead;
        }
        sections.push_back(section);
      }
    }
  }
  return sections;
}

std::shared_ptr<const Half> Join::half(const StringCounts& counts, const HalfShape& shape,
                                       bool from_end) {
  const bool own_origin = from_end && !meeting_.is_round_trip();
  const PatternHash& hash = own_origin ? end_hash_ : start_hash_;
  for (const auto& kept : {heads_, tails_}) {
    if (kept && kept->shape() == shape && &kept->hash() == &hash) return kept;
  }
  (from_end ? tails_ : heads_).reset();
  return std::make_shared<const Half>(meeting_, counts, hash,
                                      own_origin ? meeting_.end() : meeting_.start(), shape);
}

void Join::forget() {
  heads_.reset();
  tails_.reset();
}

void Join::run(const StringCounts& counts, const Section& section, std::span<const size_t> slices,
               size_t memory, HugeBuffer& buffer, const Output& output, const Stop& stop) {
  tails_ = half(counts, section.tails, true);
  heads_ = half(counts, section.heads, false);
  if (section.lead != nullptr) {
    buffer.release();
    return join_by_lead(meeting_, section, LeadView(meeting_, *section.lead), *heads_, *tails_,
                        slices, memory, output, stop);
  }
  JoinPass pass(meeting_, section, *heads_, *tails_, memory, buffer);
  size_t reach = pass.slices_at_once();
  while (!slices.empty() && !stop.requested()) {
    // Equal passes hash no more often than a full one and a remnant would, and touch less memory.
    const size_t span = slices.back() - slices.front() + 1;
    const size_t passes = (span + reach - 1) / reach;
    const auto count = static_cast<size_t>(
        std::ranges::lower_bound(slices, slices.front() + (span + passes - 1) / passes) -
        slices.begin());
    if (pass.run(slices.first(count), output, stop)) {
      slices = slices.subspan(count);
    } else if (count > 1) {
      reach = (slices[count - 1] - slices.front() + 1) / 2;
    } else {
      reject("‹memory› is too small for length {} of this search",
             section.heads.length + section.tails.length);
    }
  }
}

void refuse_memory(size_t bytes_lacking, int length) {
  reject("‹memory› is {} MB too small for length {} on {} threads", bytes_lacking / (1 << 20) + 1,
         length, worker_count());
}

}  // namespace twistbook
