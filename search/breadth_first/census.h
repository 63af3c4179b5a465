// Counts a whole small puzzle.
#pragma once

#include "search/listing/enumerator.h"
#include "search/listing/strings.h"

namespace twistbook {

/// Counts every effect of a small puzzle, breadth first, with one bit for each.
///
/// An effect is where it puts two groups of stickers: a row and a column. A move carries a whole
/// row to another, so each thread fills rows of its own, and works within the first-level cache.
class Census : public Enumerator {
 public:
  /// Null if the bits would be too many, or the moves differ in length. Memory plays no part in
  /// that, since the choice decides the units.
  static std::unique_ptr<Census> make(const Filter& filter);

  const SymmetryGroup& group() const override { return group_; }
  bool selects_best() const override { return true; }
  int deepest() const override { return counts_.deepest_exact(); }
  uint64_t units(int /*length*/) const override { return 1; }
  double probes(int length) const override {
    return std::min(counts_.about(length), 64.0 * static_cast<double>(words()));
  }
  double appetite(int /*length*/) const override {
    return 3.0 * sizeof(uint64_t) * static_cast<double>(words());
  }
  void run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) override;
  std::vector<Effect> farthest() const override;

 private:
  /// For each move, what becomes of each arrangement of some stickers. The first arrangement is
  /// home.
  using Successors = std::vector<std::vector<uint32_t>>;
  /// The places of some stickers. The first has them at home.
  using Arrangements = std::vector<std::u16string>;

  Census(const Filter& filter, Successors rows, Successors columns,
         std::array<Arrangements, 2> arrangements);
  Effect effect_at(size_t bit) const;
  size_t words_in_row() const { return (columns_[0].size() + 63) / 64; }
  size_t words() const { return rows_[0].size() * words_in_row(); }
  void advance();

  SymmetryGroup group_;
  StringCounts counts_;
  Successors rows_;  ///< under the inverse of each move
  Successors columns_;
  std::array<Arrangements, 2> arrangements_;  ///< of the rows, and of the columns
  std::vector<Effect> generators_;
  int reached_ = -1;
  std::vector<uint64_t> seen_;
  std::vector<uint64_t> frontier_;
  std::vector<size_t> farthest_;  ///< some bits of the last frontier that had any
};

}  // namespace twistbook
