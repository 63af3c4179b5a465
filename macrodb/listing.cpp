#include "macrodb/listing.h"

#include <algorithm>
#include <bit>

#include "macrodb/process_table.h"
#include "notation/shape.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// One statement for many rows keeps its place in the table.
constexpr size_t kListedInStatement = 128;
/// While migrating. They take 16 MB.
constexpr size_t kListedAtOnce = 1000000;

void insert_listings(Database& database, int64_t batch,
                     std::span<const std::pair<int64_t, Key>> rows) {
  static const std::string many = [] {
    std::string sql = "INSERT OR IGNORE INTO listing VALUES (?1,?,?)";
    for (size_t row = 1; row < kListedInStatement; ++row) sql += ",(?1,?,?)";
    return sql;
  }();
  for (const size_t count : {kListedInStatement, size_t{1}}) {
    if (rows.size() < count) continue;
    Query statement(database, count > 1 ? std::string_view(many)
                                        : "INSERT OR IGNORE INTO listing VALUES (?,?,?)");
    for (; rows.size() >= count; rows = rows.subspan(count)) {
      statement.bind(batch);
      for (const auto& [id, effect] : rows.first(count)) statement.bind(id, effect);
      statement.run();
    }
  }
}

}  // namespace

size_t quartered_layers(const Puzzle& puzzle, std::span<const MoveId> moves) {
  LayerSet layers = 0;
  for (const MoveId move : moves)
    layers |= puzzle.inverse(move) != move ? puzzle.layer_of(move) : 0;
  return static_cast<size_t>(std::min(3, std::popcount(layers)));
}

void ListingWriter::add(const Process& process, const ProcessColumns& columns) {
  const auto layers = static_cast<uint64_t>(std::popcount(static_cast<uint64_t>(columns.layers)));
  Batch& batch = batches_[columns.shape + 4 * layers + quartered_layers(puzzle_, process.word)];
  if (batch.rows.empty()) batch.example = process.word;
  batch.rows.emplace_back(process.id, process.effect);
}

void ListingWriter::save(Database& database, int64_t puzzle, int length, int64_t run) {
  for (auto& [hash, batch] : std::exchange(batches_, {})) {
    const Shape shape(puzzle_.layout(), puzzle_.effect_of(batch.example));
    const LayerSet layers = layers_of(puzzle_, batch.example);
    const int64_t shape_id = database.integer(
        "INSERT INTO shape VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?8) "
        "ON CONFLICT DO UPDATE SET processes = processes + ?8 RETURNING id",
        puzzle, length, shape.pieces(), shape.kinds(), shape.cycles(), std::popcount(layers),
        quartered_layers(puzzle_, batch.example), batch.rows.size());
    std::ranges::sort(batch.rows);
    insert_listings(
        database,
        database.integer("INSERT INTO batch VALUES (NULL, ?, nullif(?, 0)) RETURNING id", shape_id,
                         run),
        batch.rows);
  }
}

void list_all_processes(Library& library) {
  Database& database = library.database();
  for (const auto& puzzle : library.stored_puzzles()) {
    ProcessTable processes(library, *puzzle);
    const int64_t id = processes.puzzle_id();
    for (const auto& [length, size] : processes.shelves()) {
      ListingWriter writer(*puzzle);
      ProcessColumns columns;
      Query row(database, "SELECT effect, id, moves FROM process WHERE puzzle = ? AND length = ?",
                id, length);
      for (size_t count = 1; row.next(); ++count) {
        const Process process{row.integer(0), row.integer(1), length, processes.read(row.text(2))};
        processes.codec().describe(process, columns);
        writer.add(process, columns);
        if (count % kListedAtOnce == 0) writer.save(database, id, length, 0);
      }
      writer.save(database, id, length, 0);
    }
  }
}

void Listings::for_each_shape(const std::function<bool(const ListedShape&)>& visit) {
  Query row(processes_.library().database(),
            "SELECT id, length, pieces, kinds, cycles, layers, quarters FROM shape "
            "WHERE puzzle = ? ORDER BY length, pieces, cycles, layers, quarters",
            processes_.puzzle_id());
  while (row.next()) {
    if (!visit({row.integer(0), row.small(1), row.count(2), std::string(row.text(3)),
                std::string(row.text(4)), row.count(5), row.count(6)}))
      return;
  }
}

bool Listings::for_each_process(const ListedShape& shape, int64_t after_batch,
                                std::optional<int64_t> id,
                                const std::function<bool(const Word&)>& visit) {
  Query row(processes_.library().database(),
            "SELECT moves FROM batch CROSS JOIN listing ON listing.batch = batch.id "
            "CROSS JOIN process ON (puzzle, length, process.effect, process.id) = "
            "(?, ?, listing.effect, listing.id) "
            "WHERE shape = ? AND batch.id > ? AND listing.id BETWEEN ? AND ?",
            processes_.puzzle_id(), shape.length, shape.id, after_batch, id.value_or(0),
            id.value_or(INT64_MAX));
  while (row.next()) {
    if (!visit(processes_.read(row.text(0)))) return false;
  }
  return true;
}

void Listings::check() {
  Database& database = processes_.library().database();
  // Sums over the keys, which are as good as a join and read each table once, in order.
  const auto total = [&](std::string_view tables) {
    return database.integer(
        fmt::format("SELECT sum(1 + effect % 2147483647) FROM {} WHERE puzzle = ?", tables),
        processes_.puzzle_id());
  };
  if (total("process") != total("shape CROSS JOIN batch ON batch.shape = shape.id "
                                "CROSS JOIN listing ON listing.batch = batch.id"))
    database.report_damage("its listings do not match its processes");
}

}  // namespace twistbook
