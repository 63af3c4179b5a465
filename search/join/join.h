// The join, which docs/contributing/engine.md works through by hand.
#pragma once

#include <functional>
#include <memory>

#include "base/memory.h"
#include "base/stop.h"
#include "search/join/lead.h"
#include "search/join/scatter.h"
#include "search/listing/sink.h"

namespace twistbook {

/// Finds every class of strings of a given length that satisfies one meeting, by meeting in the
/// middle.
class Join {
 public:
  /// Some of the heads against some of the tails. Its units are its slices.
  struct Section {
    HalfShape heads;
    HalfShape tails;
    int cut_length;
    int slice_bits;
    bool interchangeable;  ///< both sides are parts of one list
    double probes;
    double entries;
    const View* lead = nullptr;  ///< by which its halves are gathered; if none, they are scattered

    bool one_sided() const { return interchangeable && heads.part == tails.part; }
    size_t slices() const { return size_t{1} << slice_bits; }
    /// About how many entries it holds in all: the tails, and the heads that pass their filter.
    double stored(double head_count, double tail_count, double keys) const {
      if (one_sided()) return head_count;
      return tail_count +
             std::min(head_count, head_count * (0.1 + 4 * tail_count / keys) + tail_count);
    }
  };

  /// Where a section's results go.
  struct Output {
    Sink& sink;
    uint64_t first_unit;
    /// Checks a find, and appends those that it comes to.
    std::function<void(const Find&, std::vector<Find>&)> accept;
  };

  explicit Join(Meeting meeting);

  const Meeting& meeting() const { return meeting_; }
  bool can_reach(const StringCounts& counts, int length) const;
  std::vector<Section> plan(const StringCounts& counts, int length) const;

  /// Does the given slices, which are in ascending order, in as many passes as `memory` demands.
  void run(const StringCounts& counts, const Section& section, std::span<const size_t> slices,
           size_t memory, HugeBuffer& buffer, const Output& output, const Stop& stop);
  /// Frees the lists kept from the last section.
  void forget();

 private:
  std::shared_ptr<const Half> half(const StringCounts& counts, const HalfShape& shape,
                                   bool from_end);
  uint32_t parts_for(double strings) const;
  const View* lead_for(const StringCounts& counts, int head_length) const;

  Meeting meeting_;
  double share_hashed_;  ///< of the halves, since some have stand-ins
  PatternHash start_hash_;
  PatternHash end_hash_;
  /// Listed when a length is first long enough to need them.
  mutable std::shared_ptr<const std::vector<View>> leads_;
  std::shared_ptr<const Half> heads_;
  std::shared_ptr<const Half> tails_;
};

[[noreturn]] void refuse_memory(size_t bytes_lacking, int length);

}  // namespace twistbook
