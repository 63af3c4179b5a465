// Asks a library about very many effects, nearly all of which it lacks.
#pragma once

#include <mutex>
#include <shared_mutex>

#include "base/memory.h"
#include "macrodb/process_table.h"

namespace twistbook {

/// It keeps a Bloom filter of each length's keys. A block of the filter is read from the library
/// when a probe first falls in it, which costs little more than asking for that one key. So nothing
/// is built beforehand, and a long job soon asks SQLite only for what is there. Safe to share among
/// threads.
class EffectProbe {
 public:
  /// `guard` is held whenever the library is read.
  EffectProbe(ProcessTable& processes, std::shared_mutex& guard);

  /// The greatest length that has so many processes on so many pieces, or -1.
  int longest_with(size_t pieces, uint64_t processes) const;
  /// Appends the stored strings of `moves` for an effect that changes so many pieces, within these
  /// lengths.
  void find(const Effect& effect, size_t pieces, int shortest, int longest, const MoveSet& moves,
            std::vector<Word>& found);

 private:
  struct Shelf {
    int length;
    size_t first_word;
    int shift;  ///< from a key to its word
  };
  struct Stock {
    const Shelf* shelf;
    uint64_t processes;
  };

  bool may_hold(const Shelf& shelf, Key key);
  void read_block(const Shelf& shelf, Key key);
  uint64_t& word_of(const Shelf& shelf, Key key) const;

  ProcessTable& processes_;
  std::shared_mutex& guard_;
  int64_t puzzle_;
  std::map<int, Shelf> shelves_;
  std::vector<std::vector<Stock>> by_pieces_;  ///< shortest first
  HugeBuffer words_;                           ///< 0 until read
};

}  // namespace twistbook
