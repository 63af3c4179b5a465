// Saves memory in a join of odd length.
#pragma once

#include "search/join/slice_store.h"

namespace twistbook {

/// A filter of the tails in a pass, so that heads with no partner are never stored.
class TailFilter {
 public:
  /// In entries, since it shares their buffer. That is about ten bits for a tail.
  static size_t room_for(size_t tails_in_slice) { return tails_in_slice / 6 + 1; }

  /// `memory` has `room` for each slice of the pass.
  TailFilter(void* memory, size_t room, const EntryFormat& format, int slice_bits,
             size_t first_slice)
      : filter_{static_cast<uint32_t*>(memory),
                static_cast<uint32_t>(room * sizeof(Entry) / sizeof(uint32_t)),
                static_cast<uint32_t>(first_slice), static_cast<uint32_t>(16 - slice_bits),
                ~uint32_t{0} << (32 - format.tag_bits())} {}

  const LaneFilter& lanes() const { return filter_; }
  /// Slices count from the pass's first.
  void fill(size_t slice, const SliceStore::Pieces& tails) const {
    const LaneFilter filter = filter_;
    std::fill_n(filter.words + slice * filter.words_per_slice, filter.words_per_slice, 0);
    for (const auto piece : tails) {
      for (const Entry entry : piece) {
        const auto tag = static_cast<uint32_t>(entry >> 32);
        filter.words[filter.place_of(static_cast<uint32_t>(slice), tag)] |= filter.bits_of(tag);
      }
    }
  }

 private:
  LaneFilter filter_;
};

}  // namespace twistbook
