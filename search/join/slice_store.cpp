#include "search/join/slice_store.h"

#include <algorithm>
#include <memory>

#include "base/parallel.h"

namespace twistbook {

ChunkPool::ChunkPool(void* memory, size_t bytes, size_t chunk_entries)
    : chunk_entries_(chunk_entries) {
  // Chunks are aligned to their size, so a full one is known by its cursor alone.
  const size_t chunk_bytes = chunk_entries * sizeof(Entry);
  memory_ = static_cast<Entry*>(std::align(chunk_bytes, chunk_bytes, memory, bytes));
  chunks_ = bytes / chunk_bytes - worker_count();
}

Entry* ChunkPool::take(size_t worker) {
  const size_t chunk = taken_.fetch_add(1, std::memory_order_relaxed);
  return memory_ + (chunk < chunks_ ? chunk : chunks_ + worker) * chunk_entries_;
}

Entry* SliceStore::Writer::open_chunk(size_t slice) {
  return chunks_[slice].emplace_back(pool_->take(worker_));
}

SliceStore::SliceStore(ChunkPool& pool, size_t workers, size_t slices)
    : chunk_entries_(pool.chunk_entries()) {
  writers_.reserve(workers);
  for (size_t worker = 0; worker < workers; ++worker) writers_.emplace_back(pool, worker, slices);
}

SliceStore::Pieces SliceStore::slice(size_t slice) const {
  Pieces pieces;
  for (const Writer& writer : writers_) {
    const std::vector<Entry*>& chunks = writer.chunks_[slice];
    for (const Entry* chunk : chunks) {
      pieces.emplace_back(chunk,
                          chunk == chunks.back() ? writer.cursors_[slice] : chunk + chunk_entries_);
    }
  }
  return pieces;
}

size_t count_entries(const SliceStore::Pieces& pieces) {
  size_t count = 0;
  for (const auto piece : pieces) count += piece.size();
  return count;
}

}  // namespace twistbook
