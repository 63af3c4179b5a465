// A proof says that no shorter row exists, so a lost row must not pass for an absent one. Each
// length's rows are cut into parts by their keys, and each part has a sum over its rows, which is
// checked when a proof rests on it.
#pragma once

#include <bitset>
#include <map>

#include "base/hash.h"
#include "macrodb/sqlite.h"

namespace twistbook {

/// With 4,096 parts, a check of a hundred million rows reads some 25,000, and the sums of a length
/// take 70 kB.
constexpr int kShelfPartBits = 12;

/// Sums by part, for one length.
class ShelfSums {
 public:
  static int64_t part_of(Key effect) { return effect >> (63 - kShelfPartBits); }

  /// `times` is -1 to take a row out.
  void add(Key effect, int64_t id, int64_t layers, int times = 1);
  /// Adds these to the stored sums, inside a write.
  void add_to_library(Database& database, int64_t puzzle, int length) const;
  const std::map<int64_t, int64_t>& by_part() const { return sums_; }

 private:
  std::map<int64_t, int64_t> sums_;
};

/// Checks one puzzle's shelves, and remembers what it has checked. Call it inside a transaction.
/// Each method reports any damage.
class ShelfChecker {
 public:
  void check_part(Database& database, int64_t puzzle, int length, Key effect);
  void check_shelf(Database& database, int64_t puzzle, int length);

 private:
  std::map<int, std::bitset<size_t{1} << kShelfPartBits>> checked_;
};

/// For the migration to the first format with seals.
void seal_all_shelves(Database& database);

}  // namespace twistbook
