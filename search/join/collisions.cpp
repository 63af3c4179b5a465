#include "search/join/collisions.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace twistbook {
namespace {

/// Chunks lie far apart, so the hardware cannot guess the next one.
template <class Visit>
void for_each_entry(const SliceStore::Pieces& pieces, Visit visit) {
  for (size_t i = 0; i < pieces.size(); ++i) {
    const auto piece = pieces[i];
    const Entry* next = pieces[std::min(i + 1, pieces.size() - 1)].data();
    for (size_t line = 0; line < piece.size(); line += 8) {
      __builtin_prefetch(next + line);
      for (const Entry entry : piece.subspan(line, std::min<size_t>(8, piece.size() - line)))
        visit(entry);
    }
  }
}

}  // namespace

CollisionFinder::Bits CollisionFinder::Bitmap::cleared_for(size_t entries) {
  // 16 to 32 bits an entry, and never more than a tag can tell apart.
  const auto bits =
      std::clamp(static_cast<unsigned>(std::bit_width(entries)) + 4, 7U, std::min(24U, tag_bits_));
  words_.assign(size_t{1} << (bits - 6), 0);
  return {words_.data(), 64 - bits};
}

void CollisionFinder::keep(std::span<const Entry> entries, const Entry* next, Bits marks,
                           Entry also) {
  if (unsorted_.size() < kept_ + entries.size()) unsorted_.resize(kept_ + entries.size());
  Entry* kept = unsorted_.data() + kept_;
  for (size_t line = 0; line < entries.size(); line += 8) {
    __builtin_prefetch(next + line);
    for (const Entry entry : entries.subspan(line, std::min<size_t>(8, entries.size() - line))) {
      *kept = entry;
      kept += marks.test(entry) | (entry & also);
    }
  }
  kept_ = static_cast<size_t>(kept - unsorted_.data());
}

void CollisionFinder::keep(const SliceStore::Pieces& entries, Bits marks, Entry also) {
  for (size_t i = 0; i < entries.size(); ++i)
    keep(entries[i], entries[std::min(i + 1, entries.size() - 1)].data(), marks, also);
}

std::span<const Entry> CollisionFinder::sort_kept(std::vector<Entry>& out) {
  const size_t count = std::exchange(kept_, 0);
  const std::span<const Entry> chosen(unsorted_.data(), count);

  // Tags are uniform, so a counting sort on their top bits leaves only neighbours to put right.
  const auto bits = std::clamp(static_cast<unsigned>(std::bit_width(count)) + 1, 1U, 22U);
  starts_.assign((size_t{1} << bits) + 1, 0);
  for (const Entry entry : chosen) ++starts_[(entry >> (64 - bits)) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  if (out.size() < count) out.resize(count);
  for (const Entry entry : chosen) out[starts_[entry >> (64 - bits)]++] = entry;
  for (size_t i = 1; i < count; ++i) {
    for (size_t at = i; at > 0 && out[at] >> 32 < out[at - 1] >> 32; --at)
      std::swap(out[at], out[at - 1]);
  }
  return {out.data(), count};
}

std::span<const Entry> CollisionFinder::within(const SliceStore::Pieces& entries) {
  const Bits seen = first_.cleared_for(count_entries(entries));
  const Bits repeated = second_.cleared_for(count_entries(entries));
  for_each_entry(entries, [=](Entry entry) {
    repeated.set(entry, seen.test(entry));
    seen.set(entry);
  });
  keep(entries, repeated, 1);
  return sort_kept(heads_);
}

CollisionFinder::Bits CollisionFinder::mark(const SliceStore::Pieces& tails) {
  // Most heads have no partner, so a sparser bitmap repays its size.
  const Bits of_tails = first_.cleared_for(4 * count_entries(tails));
  for_each_entry(tails, [=](Entry entry) { of_tails.set(entry); });
  return of_tails;
}

CollisionFinder::Halves CollisionFinder::with_their_tails(const SliceStore::Pieces& tails) {
  const std::span<const Entry> likely_heads = sort_kept(heads_);
  const Bits of_heads = second_.cleared_for(likely_heads.size());
  for (const Entry entry : likely_heads) of_heads.set(entry);
  keep(tails, of_heads, 0);
  return {likely_heads, sort_kept(tails_)};
}

CollisionFinder::Halves CollisionFinder::between(const SliceStore::Pieces& heads,
                                                 const SliceStore::Pieces& tails) {
  keep(heads, mark(tails), 0);
  return with_their_tails(tails);
}

CollisionFinder::Halves CollisionFinder::between(const Source& heads,
                                                 const SliceStore::Pieces& tails) {
  const Bits of_tails = mark(tails);
  heads([&](std::span<const Entry> some) { keep(some, some.data(), of_tails, 0); });
  return with_their_tails(tails);
}

}  // namespace twistbook
