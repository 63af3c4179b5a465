// The memory that a pass of the join fills.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "search/join/entry.h"

namespace twistbook {

/// Hands out equal chunks of one buffer to all threads.
class ChunkPool {
 public:
  /// `chunk_entries` is a power of two.
  ChunkPool(void* memory, size_t bytes, size_t chunk_entries);

  size_t chunk_entries() const { return chunk_entries_; }
  /// Once the pool is spent, every call gives the same scratch chunk and the pass must be done
  /// again.
  Entry* take(size_t worker);
  bool overflowed() const { return taken_.load(std::memory_order_relaxed) > chunks_; }
  /// Bytes to set aside, beyond the entries themselves, for this many lists to be written at once.
  static size_t overhead(size_t lists, size_t chunk_entries) {
    return lists * chunk_entries * sizeof(Entry);
  }

 private:
  Entry* memory_;
  size_t chunk_entries_;
  size_t chunks_;
  std::atomic<size_t> taken_ = 0;
};

/// The entries of one half, sorted into slices by key so that each slice can be joined in cache.
class SliceStore {
 public:
  /// One worker's lists.
  class alignas(64) Writer {
   public:
    Writer(ChunkPool& pool, size_t worker, size_t slices)
        : pool_(&pool),
          worker_(worker),
          chunk_mask_(pool.chunk_entries() * sizeof(Entry) - 1),
          cursors_(slices),
          chunks_(slices) {}

    void push(size_t slice, Entry entry) {
      Entry* cursor = cursors_[slice];
      if ((reinterpret_cast<uintptr_t>(cursor) & chunk_mask_) == 0) [[unlikely]] {
        cursor = open_chunk(slice);
      }
      *cursor = entry;
      cursors_[slice] = cursor + 1;
      __builtin_prefetch(cursor + 8, 1);
    }

   private:
    friend class SliceStore;
    Entry* open_chunk(size_t slice);

    ChunkPool* pool_;
    size_t worker_;
    uintptr_t chunk_mask_;
    std::vector<Entry*> cursors_;
    std::vector<std::vector<Entry*>> chunks_;
  };

  using Pieces = std::vector<std::span<const Entry>>;

  SliceStore(ChunkPool& pool, size_t workers, size_t slices);
  Writer& writer(size_t worker) { return writers_[worker]; }
  Pieces slice(size_t slice) const;

 private:
  size_t chunk_entries_;
  std::vector<Writer> writers_;
};

size_t count_entries(const SliceStore::Pieces& pieces);

}  // namespace twistbook
