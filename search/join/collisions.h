// The join's first sieve for equal keys.
#pragma once

#include <functional>
#include <vector>

#include "search/join/slice_store.h"

namespace twistbook {

/// Picks out the entries of a slice that may share a tag with another, and sorts them by tag.
/// Bitmaps that fit in cache reject most entries without a branch. One worker's scratch space.
class CollisionFinder {
 public:
  explicit CollisionFinder(const EntryFormat& format) : first_(format), second_(format) {}

  using Take = std::function<void(std::span<const Entry>)>;
  /// Hands some entries to its argument, a few at a time.
  using Source = std::function<void(const Take&)>;

  /// Also keeps every flagged entry, which may meet its own image.
  std::span<const Entry> within(const SliceStore::Pieces& entries);

  struct Halves {
    std::span<const Entry> heads;
    std::span<const Entry> tails;
  };
  Halves between(const SliceStore::Pieces& heads, const SliceStore::Pieces& tails);
  /// The same for heads that need not all be held at once.
  Halves between(const Source& heads, const SliceStore::Pieces& tails);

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

  /// Keeps the entries that are marked in `marks`, or flagged in `also`. `next` is read ahead.
  void keep(std::span<const Entry> entries, const Entry* next, Bits marks, Entry also);
  void keep(const SliceStore::Pieces& entries, Bits marks, Entry also);
  /// Moves those to `out`, in order.
  std::span<const Entry> sort_kept(std::vector<Entry>& out);
  Bits mark(const SliceStore::Pieces& tails);
  Halves with_their_tails(const SliceStore::Pieces& tails);

  Bitmap first_;
  Bitmap second_;
  std::vector<Entry> unsorted_;
  size_t kept_ = 0;
  std::vector<uint32_t> starts_;
  std::vector<Entry> heads_;
  std::vector<Entry> tails_;
};

}  // namespace twistbook
