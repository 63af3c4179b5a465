#include "macrodb/ledger.h"

#include "base/error.h"
#include "notation/move_list.h"

namespace twistbook {

SearchKey SearchKey::of(const Request& request) {
  const MoveSet& moves = request.filter.moves();
  return {request.filter.text(), moves.text(), metric_name(moves.metric()),
          request.count_only ? kCounted
          : request.only_new ? kOnlyNew
                             : request.per_effect};
}

Request SearchKey::request(const Puzzle& puzzle) const {
  Request result{Filter::parse(parse_move_set(puzzle, moves, parse_metric(metric)), filter)};
  result.count_only = per_effect == kCounted;
  result.only_new = per_effect == kOnlyNew;
  result.per_effect = proves() ? static_cast<unsigned>(per_effect) : 1;
  return result;
}

void Ledger::require_sound(const Query& row, int column) {
  if (row.integer(column) == 0) database().report_damage("its ledger has been changed");
}

std::vector<SearchRecord> Ledger::searches() {
  std::vector<SearchRecord> records;
  Query row(
      database(),
      "SELECT id, filter, moves, metric, per_effect, scheme, depth, seal = seal(?2, filter, moves, "
      "metric, per_effect, scheme) FROM search WHERE puzzle = ?1 ORDER BY 2, 3, 4, 5, 6",
      library_.find_puzzle(puzzle_), puzzle_.fingerprint());
  while (row.next()) {
    require_sound(row, 7);
    const SearchKey key{std::string(row.text(1)), std::string(row.text(2)),
                        std::string(row.text(3)), row.integer(4), row.small(5)};
    SearchRecord& record = records.emplace_back(SearchRecord{row.integer(0), key, row.small(6)});
    for (const LevelRecord& level : sealed_levels(record.id)) {
      if (level.finished && level.length == record.finished_to + 1) ++record.finished_to;
    }
  }
  return records;
}

std::optional<SearchRecord> Ledger::find(const SearchKey& key) {
  for (SearchRecord& record : searches()) {
    if (record.key == key) return std::move(record);
  }
  return std::nullopt;
}

std::vector<SearchRecord> Ledger::forerunners_of(const SearchKey& key) {
  std::vector<SearchRecord> records = searches();
  std::erase_if(records, [&](SearchRecord other) {
    return std::exchange(other.key.scheme, key.scheme) >= key.scheme || other.key != key;
  });
  return records;
}

int64_t Ledger::open(const SearchKey& key, int depth) {
  return database().integer(
      "INSERT INTO search VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, seal(?8, ?2, ?3, ?4, ?5, ?6)) "
      "ON CONFLICT DO UPDATE SET depth = max(depth, ?7) RETURNING id",
      library_.add_puzzle(puzzle_), key.filter, key.moves, key.metric, key.per_effect, key.scheme,
      depth, puzzle_.fingerprint());
}

std::vector<LevelRecord> Ledger::sealed_levels(int64_t search) {
  std::vector<LevelRecord> records;
  Query row(database(),
            "SELECT length, units, strings, effects, seal = seal((SELECT seal FROM search WHERE id "
            "= ?1), length, units, strings, effects) FROM level WHERE search = ?1 "
            "ORDER BY length",
            search);
  while (row.next()) {
    require_sound(row, 4);
    records.push_back(
        {row.small(0), row.count(1), row.count(1), !row.is_null(2), row.count(2), row.count(3)});
  }
  return records;
}

std::vector<LevelRecord> Ledger::levels(int64_t search) {
  std::vector<LevelRecord> records = sealed_levels(search);
  for (LevelRecord& level : records) {
    if (level.finished) continue;
    level.units_done = 0;
    for_each_unit(search, level.length, [&](const UnitResult& unit) {
      ++level.units_done;
      level.strings += unit.strings;
      level.effects += unit.effects;
    });
  }
  return records;
}

void Ledger::for_each_unit(int64_t search, int length,
                           const std::function<void(const UnitResult&)>& visit) {
  Query row(database(),
            "SELECT number, strings, effects, seal = seal((SELECT seal FROM search WHERE id = ?1), "
            "?2, number, strings, effects) FROM unit WHERE search = ?1 AND length = ?2",
            search, length);
  for (int64_t previous = -1; row.next(); previous = row.integer(0)) {
    require_sound(row, 3);
    if (row.integer(0) <= previous) database().report_damage("its ledger is out of order");
    visit({row.count(0), row.count(1), row.count(2)});
  }
}

void Ledger::open_level(int64_t search, int length, uint64_t units) {
  database().run(
      "INSERT OR IGNORE INTO level VALUES "
      "(?1, ?2, ?3, NULL, NULL, seal((SELECT seal FROM search WHERE id = ?1), ?2, ?3, NULL, NULL))",
      search, length, units);
  if (database().integer("SELECT units = ? FROM level WHERE search = ? AND length = ?", units,
                         search, length) == 0) {
    fail(ErrorKind::storage, "{} has length {} of this search cut into other units",
         library_.path(), length);
  }
}

void Ledger::add_unit(int64_t search, int length, const UnitResult& result) {
  const auto agrees = database().run(
      "INSERT INTO unit VALUES (?1, ?2, ?3, ?4, ?5, seal((SELECT seal FROM search WHERE id = ?1), "
      "?2, ?3, "
      "?4, ?5)) "
      "ON CONFLICT DO UPDATE SET strings = ?4 WHERE strings = ?4 AND effects = ?5",
      search, length, result.unit, result.strings, result.effects);
  if (agrees == 0) {
    fail(ErrorKind::storage, "{} has other counts for unit {} of length {} of this search",
         library_.path(), result.unit, length);
  }
}

void Ledger::finish_level(int64_t search, const LevelRecord& level) {
  database().run(
      "UPDATE level SET strings = ?4, effects = ?5, seal = seal((SELECT seal FROM search WHERE id "
      "= ?1), ?2, "
      "?3, ?4, ?5) "
      "WHERE search = ?1 AND length = ?2 AND strings IS NULL",
      search, level.length, level.units, level.strings, level.effects);
}

int Ledger::bound(const MoveSet& moves, const BoundKey& key) {
  Query row(database(),
            "SELECT length, witness, seal = seal(?1, moves, metric, class, length, witness) FROM "
            "bound WHERE puzzle = ?2 AND moves = ?3 AND metric = ?4 AND class = ?5",
            puzzle_.fingerprint(), library_.find_puzzle(puzzle_), moves.text(),
            metric_name(moves.metric()), key.key);
  if (!row.next()) return 0;
  if (row.integer(2) != 0)
    return row.is_null(1) || row.integer(1) == key.witness ? row.small(0) : 0;
  library_.notify(
      fmt::format("a proof in {} has been changed, so it is not believed", library_.path()));
  return 0;
}

void Ledger::raise_bound(const BoundRecord& bound) {
  database().run(
      "INSERT INTO bound VALUES (?2, ?3, ?4, ?5, ?6, nullif(?7, -1), seal(?1, ?3, ?4, ?5, ?6, "
      "nullif(?7, "
      "-1))) "
      "ON CONFLICT DO UPDATE SET (length, witness, seal) = (excluded.length, excluded.witness, "
      "excluded.seal) "
      "WHERE length < ?6 OR seal IS NOT seal(?1, moves, metric, class, length, witness)",
      puzzle_.fingerprint(), library_.add_puzzle(puzzle_), bound.moves, bound.metric, bound.key,
      bound.length, bound.witness.value_or(-1));
}

void Ledger::for_each_bound(const std::function<void(const BoundRecord&)>& visit) {
  Query row(database(),
            "SELECT length, witness, seal = seal(?1, moves, metric, class, length, witness), "
            "moves, metric, class FROM bound WHERE puzzle = ?2",
            puzzle_.fingerprint(), library_.find_puzzle(puzzle_));
  while (row.next()) {
    require_sound(row, 2);
    visit({std::string(row.text(3)), std::string(row.text(4)), row.integer(5),
           row.is_null(1) ? std::nullopt : std::optional(row.integer(1)), row.small(0)});
  }
}

std::vector<GrowthRecord> Ledger::growths() {
  std::vector<GrowthRecord> records;
  Query row(database(),
            "SELECT stage, name, depth, complete, seal = seal(?1, stage, depth, complete) FROM "
            "growth WHERE puzzle = ?2 ORDER BY name, stage",
            puzzle_.fingerprint(), library_.find_puzzle(puzzle_));
  while (row.next()) {
    require_sound(row, 4);
    records.push_back(
        {row.integer(0), std::string(row.text(1)), row.small(2), row.integer(3) != 0});
  }
  return records;
}

void Ledger::record_growth(const GrowthRecord& growth) {
  GrowthRecord both = growth;
  for (const GrowthRecord& old : growths()) {
    if (old.stage != growth.stage) continue;
    both = {old.stage, std::min(old.name, growth.name), std::max(old.depth, growth.depth),
            old.complete || growth.complete};
  }
  database().run("INSERT OR REPLACE INTO growth VALUES (?2, ?3, ?4, ?5, ?6, seal(?1, ?3, ?5, ?6))",
                 puzzle_.fingerprint(), library_.add_puzzle(puzzle_), both.stage, both.name,
                 both.depth, both.complete);
}

}  // namespace twistbook
