#pragma once

#include <functional>

#include "search/half.h"
#include "search/sink.h"
#include "search/slice_store.h"
#include "search/stop.h"

namespace twistbook {

/// Turns half strings with equal tags into whole strings. One worker's scratch space.
///
/// A class of whole strings is reported once, as its least member. That string's head is the least of its own
/// class, so it is among the heads; its tail is the inverse of some image of one of the tails.
class Matcher {
 public:
  using Report = std::function<void(const Find&)>;

  /// A whole string is cut after the first move that brings it to `cut_length`.
  /// With `interchangeable`, either of two halves may be the head.
  Matcher(const Meeting& meeting, const Half& heads, const Half& tails, int cut_length, bool interchangeable,
          int index_bits);

  // The entries are sorted by tag. Both return false if they were stopped before the end.
  bool match_within(std::span<const Entry> entries, const Report& report, const Stop& stop);
  bool match_between(std::span<const Entry> heads, std::span<const Entry> tails, const Report& report,
                     const Stop& stop);

 private:
  /// Half strings with one tag, and what each reaches.
  struct Party {
    const Half* half;
    std::span<const Entry> entries;
    std::vector<uint8_t> patterns;
    std::vector<LayerSet> trailing;
  };

  uint64_t tag_of(Entry entry) const { return entry >> tag_shift_; }
  uint64_t index_of(Entry entry) const { return (entry & index_mask_) >> 1; }
  size_t gather_party(Party& party, std::span<const Entry> entries, size_t first) const;
  void describe(Party& party) const;
  void try_pair(size_t head, const Party& others, size_t tail, const Report& report);
  void try_order(const Word& head, const Word& tail, bool swapped, const Report& report);
  bool should_stop(const Stop& stop) { return ++steps_ % 4096 == 0 && stop.requested(); }

  const Meeting& meeting_;
  const Puzzle& puzzle_;
  int cut_length_;
  bool interchangeable_;
  int tag_shift_;
  Entry index_mask_;
  Party heads_;
  Party tails_;
  std::vector<std::array<LayerSet, 64>> layer_images_;  ///< [member][layer]
  std::vector<uint16_t> matches_;
  std::vector<const Symmetry*> joining_;
  std::vector<Word> reported_;
  size_t steps_ = 0;
};

}  // namespace twistbook
