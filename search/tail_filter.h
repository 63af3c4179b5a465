// Saves memory in a join of odd length.
#pragma once

#include <span>

#include "search/slice_store.h"

namespace twistbook {

/// A Bloom filter of the tails in a pass, so that heads with no partner are never stored.
/// Each slice has its own run of words, and an entry sets three bits of one word.
class TailFilter {
 public:
  static size_t words_for(size_t tails_in_slice) { return tails_in_slice / 6 + 1; }

  /// `words` holds `words_per_slice` for each slice.
  TailFilter(uint64_t* words, size_t words_per_slice, const EntryFormat& format)
      : words_(words), words_per_slice_(words_per_slice), tag_shift_(64 - format.tag_bits()) {}

  void fill(size_t slice, const SliceStore::Pieces& tails) {
    std::fill_n(words_ + slice * words_per_slice_, words_per_slice_, 0);
    for (const auto piece : tails) {
      for (const Entry entry : piece) words_[place_of(slice, entry)] |= bits_of(entry);
    }
  }

  const uint64_t* word_for(size_t slice, Entry entry) const {
    return words_ + place_of(slice, entry);
  }
  bool may_hold(const uint64_t* word, Entry entry) const { return (bits_of(entry) & ~*word) == 0; }

 private:
  size_t place_of(size_t slice, Entry entry) const {
    return slice * words_per_slice_ +
           ((entry >> tag_shift_) * words_per_slice_ >> (64 - tag_shift_));
  }
  uint64_t bits_of(Entry entry) const {
    const uint64_t mixed = (entry >> tag_shift_) * 0x9e3779b97f4a7c15;
    return uint64_t{1} << (mixed >> 58) | uint64_t{1} << (mixed >> 52 & 63) |
           uint64_t{1} << (mixed >> 46 & 63);
  }

  uint64_t* words_;
  size_t words_per_slice_;
  unsigned tag_shift_;
};

}  // namespace twistbook
