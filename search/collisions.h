// The join's first sieve for equal keys.
#pragma once

#include <vector>

#include "search/slice_store.h"

namespace twistbook {

/// Picks out the entries of a slice that may share a tag with another, and sorts them by tag.
/// Bitmaps that fit in cache reject most entries without a branch. One worker's scratch space.
class CollisionFinder {
 public:
  explicit CollisionFinder(const EntryFormat& format) : first_(format), second_(format) {}

  /// Also keeps every flagged entry, which may meet its own image.
  std::span<const Entry> within(const SliceStore::Pieces& entries);

  struct Sides {
    std::span<const Entry> heads;
    std::span<const Entry> tails;
  };
  Sides between(const SliceStore::Pieces& heads, const SliceStore::Pieces& tails);

 private:
  class Bitmap {
   public:
    explicit Bitmap(const EntryFormat& format) : tag_bits_(format.tag_bits()) {}
    void reset(size_t entries);
    uint64_t test(Entry entry) const {
      return words_[entry >> (shift_ + 6)] >> (entry >> shift_ & 63) & 1;
    }
    void set(Entry entry, uint64_t bit = 1) {
      words_[entry >> (shift_ + 6)] |= bit << (entry >> shift_ & 63);
    }

   private:
    unsigned tag_bits_;
    unsigned shift_ = 0;
    std::vector<uint64_t> words_;
  };

  /// Copies the entries marked in `bitmap`, or flagged in `also`, to `out` in order.
  std::span<const Entry> select(const SliceStore::Pieces& entries, const Bitmap& bitmap, Entry also,
                                std::vector<Entry>& out);

  Bitmap first_;
  Bitmap second_;
  std::vector<Entry> unsorted_;
  std::vector<uint32_t> starts_;
  std::vector<Entry> heads_;
  std::vector<Entry> tails_;
};

}  // namespace twistbook
