// Asks a library about very many effects, nearly all of which it lacks.
#pragma once

#include <mutex>
#include <shared_mutex>

#include "macrodb/process_table.h"

namespace twistbook {

/// Nothing is built beforehand: it reads the blocks. Each probe that has to do so also puts a few
/// thousand places of its family in a Bloom filter, which turns later probes away. So the work
/// follows the probes, and not the size of the library. Safe to share among threads.
class EffectProbe {
 public:
  /// `guard` is held whenever the library is read. The filters take about `memory` at most.
  EffectProbe(ProcessTable& processes, std::shared_mutex& guard, size_t memory);

  /// The greatest length that has so many processes on so many pieces, or -1.
  int longest_with(size_t pieces, uint64_t processes) const;
  /// Appends the stored strings of `moves` for an effect that changes so many pieces, within these
  /// lengths.
  void find(const Effect& effect, size_t pieces, int shortest, int longest, const MoveSet& moves,
            std::vector<Word>& found);

 private:
  /// The filter for a range of places.
  struct Stretch {
    Place from;
    std::vector<uint64_t> filter;
  };
  /// The processes of one length that change as many pieces.
  struct Stock {
    int length = 0;
    uint64_t processes = 0;
    std::map<Place, Stretch> stretches = {};  ///< by the first place that is past each

    bool is_in(const Pile& pile) const {
      return pile.has_processes() && pile.shelf.length == length;
    }
    bool may_have(const Place& place) const;
  };

  void filter_towards(const Place& place, Stock& stock);
  std::vector<uint64_t> hash_places(const Stock& stock, const Place& from, Place& to);

  ProcessTable& processes_;
  std::shared_mutex& guard_;
  std::shared_mutex stretches_guard_;  ///< they change only under both guards
  size_t memory_left_;
  std::vector<std::vector<Stock>> by_pieces_;  ///< shortest first
};

}  // namespace twistbook
