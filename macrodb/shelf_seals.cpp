#include "macrodb/shelf_seals.h"

#include <fmt/format.h>

namespace twistbook {
namespace {

struct RowsRead {
  ShelfSums sums;
  int64_t count = 0;
};

[[noreturn]] void report_lost_rows(const Database& database, int length) {
  database.report_damage(fmt::format("strings of length {} are missing or out of place", length));
}

RowsRead sum_rows(Database& database, int64_t puzzle, int length, Key first, Key last) {
  RowsRead read;
  Query row(
      database,
      "SELECT effect, id, layers, length FROM process WHERE puzzle = ? AND length = ? AND effect "
      "BETWEEN ? AND ?",
      puzzle, length, first, last);
  for (std::pair<Key, int64_t> previous = {first, 0}; row.next(); ++read.count) {
    const std::pair<Key, int64_t> place = {row.integer(0), row.integer(1)};
    if (place < previous || row.integer(3) != length) report_lost_rows(database, length);
    read.sums.add(place.first, place.second, row.integer(2));
    previous = place;
  }
  return read;
}

int64_t listed_rows(Database& database, int64_t puzzle, int length) {
  return database.integer("SELECT processes FROM shelf WHERE puzzle = ? AND length = ?", puzzle,
                          length);
}

ShelfSums sum_shelf(Database& database, int64_t puzzle, int length) {
  RowsRead read = sum_rows(database, puzzle, length, 0, INT64_MAX);
  if (read.count != listed_rows(database, puzzle, length)) report_lost_rows(database, length);
  return std::move(read.sums);
}

std::map<int64_t, int64_t> stored_sums(Database& database, int64_t puzzle, int length, Key first,
                                       Key last) {
  std::map<int64_t, int64_t> sums;
  Query row(
      database,
      "SELECT part, seal FROM shelf_part WHERE puzzle = ? AND length = ? AND part BETWEEN ? AND ?",
      puzzle, length, ShelfSums::part_of(first), ShelfSums::part_of(last));
  while (row.next()) sums.emplace(row.integer(0), row.integer(1));
  return sums;
}

}  // namespace

void ShelfSums::add(Key effect, int64_t id, int64_t layers, int times) {
  const uint64_t hash = mix(mix(mix(static_cast<uint64_t>(effect)) ^ static_cast<uint64_t>(id)) ^
                            static_cast<uint64_t>(layers));
  // Never 0, and small enough that no sum overflows. Rows come in order, so the hint is nearly
  // always right.
  sums_.try_emplace(sums_.end(), part_of(effect))->second +=
      times * static_cast<int64_t>((hash >> 33) + 1);
}

void ShelfSums::add_to_library(Database& database, int64_t puzzle, int length) const {
  Query upsert(
      database,
      "INSERT INTO shelf_part VALUES (?, ?, ?, ?4) ON CONFLICT DO UPDATE SET seal = seal + ?4");
  for (const auto& [part, sum] : sums_) {
    if (sum != 0) upsert.bind(puzzle, length, part, sum).run();
  }
}

void ShelfChecker::check_part(Database& database, int64_t puzzle, int length, Key effect) {
  auto checked = checked_[length][static_cast<size_t>(ShelfSums::part_of(effect))];
  if (checked) return;
  constexpr Key kWithinPart = INT64_MAX >> kShelfPartBits;
  const RowsRead read =
      sum_rows(database, puzzle, length, effect & ~kWithinPart, effect | kWithinPart);
  // A lookup reads only the lengths that are listed.
  if (read.sums.by_part() != stored_sums(database, puzzle, length, effect, effect) ||
      read.count > listed_rows(database, puzzle, length))
    report_lost_rows(database, length);
  checked = true;
}

void ShelfChecker::check_shelf(Database& database, int64_t puzzle, int length) {
  if (checked_[length].all()) return;
  const ShelfSums sums = sum_shelf(database, puzzle, length);
  if (sums.by_part() != stored_sums(database, puzzle, length, 0, INT64_MAX))
    report_lost_rows(database, length);
  checked_[length].set();
}

void seal_all_shelves(Database& database) {
  for (Query shelf(database, "SELECT puzzle, length FROM shelf"); shelf.next();)
    sum_shelf(database, shelf.integer(0), shelf.small(1))
        .add_to_library(database, shelf.integer(0), shelf.small(1));
}

}  // namespace twistbook
