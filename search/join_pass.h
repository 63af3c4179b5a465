#pragma once

#include "search/join.h"

namespace twistbook {

/// Sorts a range of a section's slices into memory, then matches each of them.
class JoinPass {
 public:
  JoinPass(const Meeting& meeting, const Join::Section& section, const Half& heads, const Half& tails,
           size_t memory, HugeBuffer& buffer);

  /// If keys are spread evenly; at least 1.
  size_t slices_that_fit() const;
  /// Returns false, having reported nothing, if the slices did not fit.
  bool run(std::span<const size_t> slices, const Join::Output& output, const Stop& stop);

 private:
  size_t bytes_per_slice() const;
  void match(const SliceStore& heads, const SliceStore& tails, std::span<const size_t> slices,
             const Join::Output& output, const Stop& stop) const;

  const Meeting& meeting_;
  const Join::Section& section_;
  const Half& heads_;
  const Half& tails_;
  HugeBuffer& buffer_;
  int index_bits_;
  double entries_;
  size_t chunk_entries_;
  size_t room_ = 0;
};

}  // namespace twistbook
