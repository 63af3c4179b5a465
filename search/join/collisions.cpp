#include "search/join/collisions.h"

#include <algorithm>
#include <bit>
#include <numeric>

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

std::span<const Entry> CollisionFinder::select(const SliceStore::Pieces& entries, Bits marks,
                                               Entry also, std::vector<Entry>& out) {
  size_t count = 0;
  for (size_t i = 0; i < entries.size(); ++i) {
    const auto piece = entries[i];
    if (unsorted_.size() < count + piece.size()) unsorted_.resize(count + piece.size());
    const Entry* next = entries[std::min(i + 1, entries.size() - 1)].data();
    Entry* kept = unsorted_.data();
    for (size_t at = 0; at < piece.size(); ++at) {
      const Entry entry = piece[at];
      __builtin_prefetch(next + at);
      kept[count] = entry;
      count += marks.test(entry) | (entry & also);
    }
  }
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
  return select(entries, repeated, 1, heads_);
}

CollisionFinder::Halves CollisionFinder::between(const SliceStore::Pieces& heads,
                                                 const SliceStore::Pieces& tails) {
  const Bits of_tails = first_.cleared_for(count_entries(tails));
  for_each_entry(tails, [=](Entry entry) { of_tails.set(entry); });
  const std::span<const Entry> likely_heads = select(heads, of_tails, 0, heads_);
  const Bits of_heads = second_.cleared_for(likely_heads.size());
  for (const Entry entry : likely_heads) of_heads.set(entry);
  return {likely_heads, select(tails, of_heads, 0, tails_)};
}

}  // namespace twistbook
