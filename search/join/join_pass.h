// As much of a join as fits in memory at once.
#pragma once

#include "search/join/join.h"

namespace twistbook {

/// Sorts a range of a section's slices into memory, then matches each of them.
class JoinPass {
 public:
  JoinPass(const Meeting& meeting, const Join::Section& section, const Half& heads,
           const Half& tails, size_t memory, HugeBuffer& buffer);

  /// How many slices to take at once if keys are spread evenly; at least 1.
  size_t slices_at_once() const { return slices_at_once_; }
  /// Returns false, having reported nothing, if the slices did not fit.
  bool run(std::span<const size_t> slices, const Join::Output& output, const Stop& stop);

 private:
  void match(const SliceStore& heads, const SliceStore& tails, std::span<const size_t> slices,
             const Join::Output& output, const Stop& stop) const;

  const Meeting& meeting_;
  const Join::Section& section_;
  const Half& heads_;
  const Half& tails_;
  HugeBuffer& buffer_;
  EntryFormat format_;
  size_t filter_words_ = 0;  ///< for each slice; 0 when every head is stored
  size_t chunk_entries_ = 0;
  size_t slices_at_once_ = 1;
};

}  // namespace twistbook
