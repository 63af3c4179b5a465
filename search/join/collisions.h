// The join's first sieve for equal keys.
#pragma once

#include <vector>

#include "search/join/slice_store.h"

namespace twistbook {

/// Picks out the entries of a slice that may share a tag with another, and sorts them by tag.
/// Bitmaps that fit in cache reject most entries without a branch. One worker's scratch space.
class CollisionFinder {
 public:
  explicit CollisionFinder(const EntryFormat& format) : first_(format), second_(format) {}

  /// Also keeps every flagged entry, which may meet its own image.
  std::span<const Entry> within(const SliceStore::Pieces& entries);

  struct Halves {
    std::span<const Entry> heads;
    std::span<const Entry> tails;
  };
  Halves between(const SliceStore::Pieces& heads, const SliceStore::Pieces& tails);

 private:
  /// Passed by value, so that the stores of a loop cannot alias it.
  struct Bits {
    uint64_t test(Entry entry) const { return word_of(entry) >> (entry >> shift & 63) & 1; }
    void set(Entry entry, uint64_t bit = 1) const {
      word_of(entry) |= bit << (entry >> shift & 63);
    }
    uint64_t& word_of(Entry entry) const { return words[entry >> shift >> 6]; }

    uint64_t* words;
    unsigned shift;
  };
  class Bitmap {
   public:
    explicit Bitmap(const EntryFormat& format) : tag_bits_(format.tag_bits()) {}
    /// The bits stay valid until the next call.
    Bits cleared_for(size_t entries);

   private:
    unsigned tag_bits_;
    std::vector<uint64_t> words_;
  };

  /// Copies the entries marked in `marks`, or flagged in `also`, to `out` in order.
  std::span<const Entry> select(const SliceStore::Pieces& entries, Bits marks, Entry also,
                                std::vector<Entry>& out);

  Bitmap first_;
  Bitmap second_;
  std::vector<Entry> unsorted_;
  std::vector<uint32_t> starts_;
  std::vector<Entry> heads_;
  std::vector<Entry> tails_;
};

}  // namespace twistbook
