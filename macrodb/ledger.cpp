#include "macrodb/ledger.h"

#include "puzzle/error.h"

namespace twistbook {

SearchKey SearchKey::of(const Request& request) {
  const MoveSet& moves = request.filter.moves();
  return {request.filter.text(), moves.text(), metric_name(moves.metric()),
          request.count_only ? kCounted : request.per_effect};
}

Request SearchKey::request(const Puzzle& puzzle) const {
  Request result{Filter::parse(MoveSet(puzzle, moves, parse_metric(metric)), filter)};
  result.count_only = per_effect == kCounted;
  result.per_effect = result.count_only ? 1 : static_cast<unsigned>(per_effect);
  return result;
}

std::vector<SearchRecord> Ledger::searches() {
  std::vector<SearchRecord> records;
  Query row(database(),
            "SELECT id, filter, moves, metric, per_effect, scheme, depth, "
            "(SELECT count(strings) FROM level WHERE search = id) FROM search WHERE puzzle = ? ORDER BY 2, "
            "3, 4, 5, 6",
            library_.find_puzzle(puzzle_));
  while (row.next()) {
    const SearchKey key{std::string(row.text(1)), std::string(row.text(2)), std::string(row.text(3)),
                        row.integer(4), row.small(5)};
    records.push_back({row.integer(0), key, row.small(6), row.small(7) - 1});
  }
  return records;
}

std::optional<SearchRecord> Ledger::find(const SearchKey& key) {
  for (SearchRecord& record : searches()) {
    if (record.key == key) return std::move(record);
  }
  return std::nullopt;
}

int64_t Ledger::open(const SearchKey& key, int depth) {
  return database().integer(
      "INSERT INTO search VALUES (NULL, ?, ?, ?, ?, ?, ?, ?7) ON CONFLICT DO UPDATE SET depth = max(depth, "
      "?7) RETURNING id",
      library_.add_puzzle(puzzle_), key.filter, key.moves, key.metric, key.per_effect, key.scheme, depth);
}

std::vector<LevelRecord> Ledger::levels(int64_t search) {
  std::vector<LevelRecord> records;
  for (Query row(database(),
                 "SELECT length, units, strings, effects FROM level WHERE search = ? ORDER BY length",
                 search);
       row.next();) {
    LevelRecord level{row.small(0), row.count(1), row.count(1), !row.is_null(2), row.count(2), row.count(3)};
    if (!level.finished) {
      Query sums(database(),
                 "SELECT count(*), sum(strings), sum(effects) FROM unit WHERE search = ? AND length = ?",
                 search, level.length);
      sums.next();
      level = {level.length, level.units, sums.count(0), false, sums.count(1), sums.count(2)};
    }
    records.push_back(level);
  }
  return records;
}

void Ledger::for_each_unit(int64_t search, int length, const std::function<void(const UnitResult&)>& visit) {
  Query row(database(), "SELECT number, strings, effects FROM unit WHERE search = ? AND length = ?", search,
            length);
  while (row.next()) visit({row.count(0), row.count(1), row.count(2)});
}

void Ledger::open_level(int64_t search, int length, uint64_t units) {
  database().run("INSERT OR IGNORE INTO level VALUES (?, ?, ?, NULL, NULL)", search, length, units);
  if (database().integer("SELECT units = ? FROM level WHERE search = ? AND length = ?", units, search,
                         length) == 0) {
    fail(ErrorKind::storage, "{} has length {} of this search cut into other units", library_.path(), length);
  }
}

void Ledger::add_unit(int64_t search, int length, const UnitResult& result) {
  const auto agrees = database().run(
      "INSERT INTO unit VALUES (?, ?, ?, ?4, ?5) ON CONFLICT DO UPDATE SET strings = ?4 WHERE strings = ?4 "
      "AND effects = ?5",
      search, length, result.unit, result.strings, result.effects);
  if (agrees == 0) {
    fail(ErrorKind::storage, "{} has other counts for unit {} of length {} of this search", library_.path(),
         result.unit, length);
  }
}

void Ledger::finish_level(int64_t search, const LevelRecord& level) {
  database().run("UPDATE level SET strings = ?, effects = ? WHERE search = ? AND length = ?", level.strings,
                 level.effects, search, level.length);
}

int Ledger::bound(const MoveSet& moves, Key effect_class) {
  return static_cast<int>(database().integer(
      "SELECT length FROM bound WHERE puzzle = ? AND moves = ? AND metric = ? AND class = ?",
      library_.find_puzzle(puzzle_), moves.text(), metric_name(moves.metric()), effect_class));
}

void Ledger::raise_bound(std::string_view moves, std::string_view metric, Key effect_class, int length) {
  database().run(
      "INSERT INTO bound VALUES (?, ?, ?, ?, ?5) ON CONFLICT DO UPDATE SET length = max(length, ?5)",
      library_.add_puzzle(puzzle_), moves, metric, effect_class, length);
}

std::vector<GrowthRecord> Ledger::growths() {
  std::vector<GrowthRecord> records;
  Query row(database(),
            "SELECT stage, name, depth, complete FROM growth WHERE puzzle = ? ORDER BY name, stage",
            library_.find_puzzle(puzzle_));
  while (row.next())
    records.push_back({row.integer(0), std::string(row.text(1)), row.small(2), row.integer(3) != 0});
  return records;
}

void Ledger::record_growth(const GrowthRecord& growth) {
  database().run(
      "INSERT INTO growth VALUES (?, ?, ?3, ?4, ?5) "
      "ON CONFLICT DO UPDATE SET name = min(name, ?3), depth = max(depth, ?4), complete = max(complete, ?5)",
      library_.add_puzzle(puzzle_), growth.stage, growth.name, growth.depth, growth.complete);
}

}  // namespace twistbook
