// The half strings that the join pairs.
#pragma once

#include <vector>

#include "search/join/pattern_hash.h"
#include "search/listing/strings.h"

namespace twistbook {

/// Which half strings one side of a join holds.
struct HalfShape {
  int length = 0;
  int last_move_over = 0;  ///< strings whose last move is no longer than this may be left out
  uint32_t part = 0;
  uint32_t parts = 1;

  bool operator==(const HalfShape&) const = default;
};

/// The canonical strings of one length, at least one from each symmetry class, without listing
/// them: each is a *stem*, the least of its class, followed by a *suffix*. Both lists are near the
/// square root of the count.
class Half {
 public:
  /// A stem or a suffix.
  struct Segment {
    LayerSet barred = 0;    ///< layers that may not follow it
    LayerSet trailing = 0;  ///< layers that could be swapped to its end
    LayerSet passing = 0;   ///< layers that commute with all of it
    LayerSet leading = 0;   ///< layers that could be swapped to its front
    int length = 0;
    /// Nothing that follows can be swapped in among this many of its first moves. It is 0 for a
    /// stem unless that stays less than all its images, whatever follows.
    unsigned settled = 0;
    Word word;
  };
  /// Stems that accept the same suffixes.
  struct StemRange {
    size_t first;
    size_t count;
  };

  /// How long the suffixes of a half are.
  static int suffix_length(const StringCounts& counts, const PatternHash& hash, int length);

  Half(const Meeting& meeting, const StringCounts& counts, const PatternHash& hash,
       const StickerMap& origin, const HalfShape& shape);

  const HalfShape& shape() const { return shape_; }
  const PatternHash& hash() const { return *hash_; }
  const std::vector<StemRange>& runs() const { return runs_; }
  const std::vector<Segment>& stems() const { return stems_; }
  const std::vector<Segment>& suffixes() const { return suffixes_; }
  size_t blocks() const { return (suffixes_.size() + kLanes - 1) / kLanes; }
  /// Which of a block's 32 suffixes may follow a run's stems.
  uint32_t lanes_for(const StemRange& run, size_t block) const;
  const uint32_t* rows_of(size_t stem) const { return rows_.data() + stem * hash_->pieces(); }

  double strings() const { return strings_; }
  size_t bytes() const;

  // A string's index is its stem's number above its suffix's.
  int index_bits() const { return static_cast<int>(std::bit_width(stems_.size())) + suffix_bits_; }
  int suffix_bits() const { return suffix_bits_; }
  uint64_t index_of(size_t stem, size_t suffix) const {
    return uint64_t{stem} << suffix_bits_ | suffix;
  }
  const Segment& stem_of(uint64_t index) const { return stems_[index >> suffix_bits_]; }
  const Segment& suffix_of(uint64_t index) const { return suffixes_[suffix_number(index)]; }
  LayerSet trailing_of(uint64_t index) const {
    return suffix_of(index).trailing | (stem_of(index).trailing & suffix_of(index).passing);
  }
  LayerSet barred_of(uint64_t index) const {
    return suffix_of(index).barred | (stem_of(index).barred & suffix_of(index).passing);
  }
  Word word_of(uint64_t index) const {
    Word word = stem_of(index).word;
    word.append(suffix_of(index).word);
    return word;
  }
  void pattern_of(uint64_t index, uint8_t* pattern) const {
    gather_(&stem_patterns_[(index >> suffix_bits_) * width_],
            &suffix_inverses_[suffix_number(index) * width_], pattern);
  }
  void prefetch(uint64_t index) const {
    __builtin_prefetch(&stem_patterns_[(index >> suffix_bits_) * width_]);
    __builtin_prefetch(&suffix_inverses_[suffix_number(index) * width_]);
    __builtin_prefetch(&stem_of(index));
    __builtin_prefetch(stem_of(index).word.data() + 8);
    __builtin_prefetch(&suffix_of(index));
    __builtin_prefetch(suffix_of(index).word.data() + 8);
  }

 private:
  size_t suffix_number(uint64_t index) const { return index & ((uint64_t{1} << suffix_bits_) - 1); }
  void list_stems(const Meeting& meeting, const StickerMap& origin, int length);
  void list_suffixes(const Meeting& meeting, int length);

  HalfShape shape_;
  const PatternHash* hash_;
  size_t width_;
  decltype(Kernels::gather) gather_;
  std::vector<Segment> stems_;
  std::vector<StemRange> runs_;
  std::vector<uint32_t> rows_;
  std::vector<uint8_t> stem_patterns_;
  std::vector<Segment> suffixes_;
  std::vector<uint8_t> suffix_inverses_;
  int suffix_bits_ = 0;
  double strings_ = 0;
};

}  // namespace twistbook
