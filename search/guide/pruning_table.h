// A table of lower bounds, packed into one block of memory that can be saved and mapped as it is.
#pragma once

#include <memory>

#include "search/guide/perfect_hash.h"
#include "search/guide/table_plan.h"

namespace twistbook {

/// How far each case of some views is from their goal. An entry is a label, and only the last few
/// distances have one: label 0 means "nearer than those", and the block's floor then gives a bound.
class PruningTable {
 public:
  /// Raised whenever the bytes come to mean something else.
  static constexpr uint64_t kFormat = 1;
  /// A symmetry's place in the plan's list takes the low bits of a lead's number.
  static constexpr unsigned kSymmetryBits = 9;

  /// The start of the block, from which the place of all else follows.
  struct Header {
    std::array<uint64_t, TablePlan::kMostViews> patterns;
    std::array<uint64_t, TablePlan::kMostViews> bases;
    uint64_t rows;
    uint64_t row_size;  ///< in entries, with the padding
    int64_t deepest;    ///< the greatest distance that was filled in
    int64_t usual;      ///< the distance that has most cases
  };

  /// Where the parts of the block begin, in bytes.
  struct Parts {
    Parts(const TablePlan& plan, const Header& header);

    std::array<size_t, TablePlan::kMostViews> pilots{};
    /// By slot. For the first view, a *lead*: its row, and the symmetry that takes it to the row's
    /// own pattern. For the others, the number of their image under each symmetry.
    std::array<size_t, TablePlan::kMostViews> numbers{};
    size_t floors;
    size_t entries;
    size_t end;
  };

  /// Distances take labels in turn, all but 0 and the last, which is for those beyond the deepest.
  static unsigned label_of(int distance, unsigned bits) {
    return 1 + static_cast<unsigned>(distance) % ((1U << bits) - 2);
  }

  /// The steps from the views' codes to a bound.
  struct Reader {
    size_t slot_of(uint32_t first_code) const { return hashes[0].slot_of(first_code); }
    uint64_t row_start(uint32_t lead) const { return (lead >> kSymmetryBits) * row_size; }
    uint64_t share_of(size_t view, uint32_t code, uint32_t lead) const {
      const size_t symmetry = lead & ((1U << kSymmetryBits) - 1);
      return numbers[view][hashes[view].slot_of(code) * symmetries + symmetry] * spacings[view];
    }
    const uint8_t* address_of(uint64_t entry) const { return entries + entry * bits / 8; }
    uint8_t floor_of(uint64_t entry) const { return floors[entry / TablePlan::kBlock]; }
    /// 0 if it is less than `least_labelled`.
    uint8_t bound_by_label(uint64_t entry) const {
      return bounds[*address_of(entry) >> (entry * bits % 8) & label_mask];
    }

    std::array<PerfectHash, TablePlan::kMostViews> hashes;
    const uint32_t* leads;
    std::array<const uint16_t*, TablePlan::kMostViews> numbers;
    std::array<uint64_t, TablePlan::kMostViews> spacings;
    uint64_t row_size;
    size_t symmetries;
    size_t bits;
    unsigned label_mask;
    int least_labelled;
    const uint8_t* floors;
    const uint8_t* entries;
    std::array<uint8_t, 16> bounds;  ///< by label
  };

  PruningTable(const TablePlan& plan, std::shared_ptr<const std::byte> block);

  const Header& header() const { return header_; }
  std::span<const std::byte> bytes() const { return {block_.get(), size_}; }
  const Reader& reader() const { return reader_; }

 private:
  std::shared_ptr<const std::byte> block_;
  Header header_;
  size_t size_;
  Reader reader_{};
};

}  // namespace twistbook
