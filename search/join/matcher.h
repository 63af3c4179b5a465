// The join's last step, from pairs of halves to replayed strings.
#pragma once

#include <functional>

#include "base/stop.h"
#include "search/join/entry.h"
#include "search/join/half.h"
#include "search/listing/sink.h"

namespace twistbook {

/// Turns half strings with equal tags into whole strings. One worker's scratch space.
///
/// A class of whole strings is reported once, as its least member. That string's head is the least
/// of its own class, so it is among the heads; its tail is the inverse of some image of one of the
/// tails.
class Matcher {
 public:
  using Report = std::function<void(const Find&)>;
  using Entries = std::span<const Entry>;

  /// A whole string is cut after the first move that brings it to `cut_length`.
  /// With `interchangeable`, either of two halves may be the head.
  Matcher(const Meeting& meeting, const Half& heads, const Half& tails, int cut_length,
          bool interchangeable, const EntryFormat& format);

  // The entries are sorted by tag. Both return false if they were stopped before the end.
  bool match_within(Entries entries, const Report& report, const Stop& stop);
  /// With `tails_repeat`, a tail may be listed several times.
  bool match_between(Entries heads, Entries tails, const Report& report, const Stop& stop,
                     bool tails_repeat = false);

 private:
  struct Pair {
    uint64_t head;
    uint64_t tail;
  };
  struct HalfString {
    const Half& half;
    uint64_t index;
  };

  static int compare_settled(const HalfString& a, const HalfString& b);
  Entries run_at(Entries entries, size_t first) const;
  /// Those that may follow the head, each once.
  Entries distinct_partners(Entry head, Entries tails);
  /// Queues a head with each of some tails. Returns false if stopped.
  bool pair_up(Entry head, Entries tails, const Report& report, const Stop& stop);
  void try_queued(const Report& report);
  void try_pair(const Pair& pair, const Report& report);
  /// `is_lesser` if the head surely sorts before the tail.
  void try_order(const HalfString& head, const HalfString& tail, std::span<const uint16_t> members,
                 bool swapped, bool is_lesser, const Report& report);

  const Meeting& meeting_;
  const Puzzle& puzzle_;
  const Half& heads_;
  const Half& tails_;
  int cut_length_;
  bool interchangeable_;
  EntryFormat format_;
  std::vector<std::array<LayerSet, 64>> layer_images_;  ///< [symmetry][layer]
  std::array<Pair, 256> queue_{};
  size_t queued_ = 0;
  std::vector<uint16_t> matches_;
  std::vector<Word> reported_;
  std::vector<Entry> distinct_;
};

}  // namespace twistbook
