// Thins a search's finds before they are written.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "macrodb/candidates.h"

namespace twistbook {

/// The least few strings for each class of effects, gathered in memory from many threads.
class BestFinds {
 public:
  BestFinds(const ProcessCodec& codec, const SymmetryGroup& group, size_t quota)
      : codec_(codec), group_(group), quota_(quota) {}

  /// Returns the key that the library files its effect under, which is worked out once for a class.
  Key offer(const Word& word);
  /// What is held, and what `take` will need to hand it over.
  size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }
  /// No fewer than the strings held.
  size_t size() const;
  /// Hands over everything, and starts again.
  std::vector<Candidate> take();

 private:
  struct Class {
    Key effect = 0;
    uint64_t witness = 0;    ///< a second hash, which tells apart two classes with one key
    std::vector<Word> best;  ///< sorted
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_multimap<Key, Class> classes;
  };

  const ProcessCodec& codec_;
  const SymmetryGroup& group_;
  size_t quota_;
  std::array<Shard, 256> shards_;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace twistbook
