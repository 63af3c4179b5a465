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
  static constexpr uint64_t kFormat = 2;
  /// A symmetry's place in the plan's list takes the low bits of a lead's number.
  static constexpr unsigned kSymmetryBits = 9;
  /// The views after the first. One that the plan lacks has a single pattern.
  static constexpr size_t kColumns = TablePlan::kMostViews - 1;

  /// The start of the block, from which the place of all else follows.
  struct Header {
    std::array<uint64_t, TablePlan::kMostViews> codes;
    std::array<uint64_t, TablePlan::kMostViews> bases;
    std::array<uint64_t, kColumns> patterns;
    uint64_t moves;
    uint64_t rows;
    uint64_t row_size;  ///< in entries, with the padding
    int64_t deepest;    ///< the greatest distance that was filled in
    int64_t usual;      ///< the distance that has most cases
  };

  /// Where the parts of the block begin, in bytes. Moves are numbered as in their set, and
  /// symmetries as in the plan.
  struct Parts {
    Parts(const TablePlan& plan, const Header& header);

    std::array<size_t, TablePlan::kMostViews> pilots{};
    /// By slot. For the first view, a *lead*: its row, and the symmetry that takes it to the row's
    /// own pattern. For the others, their number.
    std::array<size_t, TablePlan::kMostViews> numbers{};
    size_t neighbours;                      ///< [row][move]: a lead
    std::array<size_t, kColumns> moved{};   ///< [number][move]
    std::array<size_t, kColumns> images{};  ///< [symmetry][number]
    size_t turns;                           ///< [symmetry][MoveId]: the number of its image
    size_t products;                        ///< [symmetry][symmetry]
    size_t floors;
    size_t entries;
    size_t end;
  };

  /// Where a state is in the table.
  struct Spot {
    uint32_t lead;
    std::array<uint16_t, kColumns> columns;  ///< as seen through the lead's symmetry
  };

  /// Distances take labels in turn, all but 0 and the last, which is for those beyond the deepest.
  static unsigned label_of(int distance, unsigned bits) {
    return 1 + static_cast<unsigned>(distance) % ((1U << bits) - 2);
  }
  static size_t symmetry_of(uint32_t lead) { return lead & ((1U << kSymmetryBits) - 1); }

  /// The steps from the views' codes to a spot, from there to the next, and to a bound.
  struct Reader {
    size_t slot_of(uint32_t first_code) const { return hashes[0].slot_of(first_code); }
    uint16_t column_of(size_t column, uint32_t code, uint32_t lead) const {
      const size_t number = numbers[column][hashes[column + 1].slot_of(code)];
      return images[column][symmetry_of(lead) * patterns[column] + number];
    }
    const uint32_t* neighbours_of(const Spot& spot) const {
      return neighbours + (spot.lead >> kSymmetryBits) * moves;
    }
    Spot after(const Spot& spot, MoveId move) const {
      const size_t symmetry = symmetry_of(spot.lead);
      const size_t turn = turns[symmetry * 256 + move];
      const uint32_t lead = neighbours_of(spot)[turn];
      const size_t further = symmetry_of(lead);
      Spot next{static_cast<uint32_t>(lead - further + products[symmetry * symmetries + further]),
                {}};
      for (size_t column = 0; column < kColumns; ++column) {
        next.columns[column] = images[column][further * patterns[column] +
                                              moved[column][spot.columns[column] * moves + turn]];
      }
      return next;
    }
    uint64_t entry_at(const Spot& spot) const {
      return (spot.lead >> kSymmetryBits) * row_size + spot.columns[0] * patterns[1] +
             spot.columns[1];
    }
    const uint8_t* address_of(uint64_t entry) const { return entries + entry * bits / 8; }
    uint8_t floor_of(uint64_t entry) const { return floors[entry / TablePlan::kBlock]; }
    /// 0 if it is less than `least_labelled`.
    uint8_t bound_by_label(uint64_t entry) const {
      return bounds[*address_of(entry) >> (entry * bits % 8) & label_mask];
    }
    uint8_t bound_at(const Spot& spot) const {
      const uint64_t entry = entry_at(spot);
      const uint8_t bound = bound_by_label(entry);
      return bound > 0 ? bound : floor_of(entry);
    }

    std::array<PerfectHash, TablePlan::kMostViews> hashes;
    const uint32_t* leads;
    const uint32_t* neighbours;
    std::array<const uint16_t*, kColumns> numbers;
    std::array<const uint16_t*, kColumns> moved;
    std::array<const uint16_t*, kColumns> images;
    const uint8_t* turns;
    const uint16_t* products;
    std::array<uint64_t, kColumns> patterns;
    uint64_t row_size;
    size_t moves;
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
