// Asks a library about very many effects, nearly all of which it lacks.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <shared_mutex>

#include "macrodb/process_table.h"

namespace twistbook {

/// Nothing is built beforehand: it reads the blocks. Once some processes have been asked for so
/// often that reading them all would have been as quick, each probe adds a few of them to a Bloom
/// filter, which in the end turns most probes away. Safe to share among threads.
class EffectProbe {
 public:
  /// `guard` is held whenever the library is read. The filters take no more than `memory`.
  EffectProbe(ProcessTable& processes, std::shared_mutex& guard, size_t memory);

  /// The greatest length that has so many processes on so many pieces, or -1.
  int longest_with(size_t pieces, uint64_t processes) const;
  /// Appends the stored strings of `moves` for an effect that changes so many pieces, within these
  /// lengths.
  void find(const Effect& effect, size_t pieces, int shortest, int longest, const MoveSet& moves,
            std::vector<Word>& found);

 private:
  /// The processes of one length that change as many pieces.
  struct Stock {
    int length = 0;
    uint64_t processes = 0;
    uint64_t probes = 0;
    std::vector<uint64_t> filter;
    Place filtered_to;
    std::atomic<bool> is_filtered = false;

    bool is_in(const Pile& pile) const {
      return pile.has_processes() && pile.shelf.length == length;
    }
    uint64_t& word_for(uint64_t hash) {
      return filter[static_cast<size_t>(__uint128_t{hash} * filter.size() >> 64)];
    }
  };

  void filter_some(Stock& stock, size_t pieces);

  ProcessTable& processes_;
  std::shared_mutex& guard_;
  size_t memory_left_;
  std::vector<std::deque<Stock>> by_pieces_;  ///< shortest first
};

}  // namespace twistbook
