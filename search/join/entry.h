// The layout of what the join holds in memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "puzzle/move_set.h"

namespace twistbook {

/// A half string in 64 bits. From the top:
///   tag     bits of its pattern's key
///   ending  the layer of its last move, in the image of it that hashes least
///   index   its place in its `Half`
///   flag    set if there is no single such image, or no such move
/// Tag and ending share the upper 32 bits with whatever part of the index overflows the lower.
using Entry = uint64_t;

class EntryFormat {
 public:
  EntryFormat(const MoveSet& moves, int index_bits)
      : ending_shift_(std::max(32U, static_cast<unsigned>(index_bits) + 1)),
        tag_shift_(ending_shift_ + static_cast<unsigned>(std::bit_width(
                                       moves.puzzle().moves()[moves.moves().back()].layer))) {}

  unsigned tag_bits() const { return 64 - tag_shift_; }
  uint16_t ending_mask() const {
    return static_cast<uint16_t>((1U << (tag_shift_ - ending_shift_)) - 1);
  }
  uint16_t ending_place() const { return static_cast<uint16_t>(1U << (ending_shift_ - 32)); }

  /// Its tag is the key's top bits.
  Entry entry(uint64_t key, uint64_t ending, uint64_t index) const {
    return (key & ~Entry{0} << tag_shift_) | ending << ending_shift_ | index << 1;
  }
  uint64_t tag(Entry entry) const { return entry >> tag_shift_; }
  uint64_t index(Entry entry) const { return (entry & ~(~Entry{0} << ending_shift_)) >> 1; }
  static bool flagged(Entry entry) { return (entry & 1) != 0; }
  /// Whether two entries with one tag surely end on one layer, so that they would cancel where they
  /// meet.
  bool end_alike(Entry a, Entry b) const {
    return (a ^ b) >> ending_shift_ == 0 && !flagged(a | b);
  }

 private:
  unsigned ending_shift_;
  unsigned tag_shift_;
};

}  // namespace twistbook
