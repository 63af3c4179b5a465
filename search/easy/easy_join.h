// Meets in the middle by cost and not by length: joins the easiest strings two by two.
#pragma once

#include "base/stop.h"
#include "search/easy/easy_strings.h"

namespace twistbook {

/// One list of easy strings, joined with itself.
class EasyJoin {
 public:
  static constexpr int kAnyCost = INT32_MAX;
  /// Sees a head, a tail and the number of its thread, and returns whether more are wanted.
  using Visit = std::function<bool(const EasyString&, const EasyString&, size_t)>;

  /// Which halves are joined.
  struct Halves {
    const EasyStrings& all;
    int reach;             ///< the cost of the dearest
    const Symmetry* seen;  ///< takes a move as it is typed to the turn that it then is
    LayerSet not_first;    ///< layers that no string begins with
  };

  /// For strings that end on these colours.
  EasyJoin(const Halves& halves, const StickerMap& colours);

  std::span<const EasyString> halves() const { return listed_; }
  /// Visits each pair that costs no more than `most`, and seems to take one of the patterns to
  /// those colours. Returns whether it finished.
  bool match(std::span<const StickerMap> patterns, int most, const Stop& stop,
             const Visit& visit) const {
    return match_some(patterns, most, 1, stop, visit);
  }
  /// Whether a sample says that there are more of those than `pairs`.
  bool has_more_than(double pairs, const StickerMap& pattern, int most, const Stop& stop) const;
  /// The turns of a pair. Of the places where a string could be cut only the last counts, so the
  /// others give nothing.
  std::optional<Word> joined(const EasyString& head, const EasyString& tail) const;

 private:
  struct Tail {
    uint32_t check;  ///< the low bits of its pattern's hash
    uint32_t half;
  };

  Effect effect_of(const EasyString& half, bool inverted) const;
  bool match_some(std::span<const StickerMap> patterns, int most, size_t stride, const Stop& stop,
                  const Visit& visit) const;
  bool match_head(const EasyString& head, uint64_t hash, int most, size_t worker,
                  const Visit& visit) const;

  Halves halves_;
  const Puzzle& puzzle_;
  std::span<const EasyString> listed_;
  int shift_;                     ///< takes a hash to its bucket
  std::vector<uint64_t> filter_;  ///< a Bloom filter, which turns most probes away in one read
  std::vector<uint32_t> starts_;  ///< by bucket
  std::vector<Tail> tails_;       ///< cheapest first in each bucket
};

}  // namespace twistbook
