// A library of any earlier format opens whole, however its upgrade is cut short.
#include <csignal>
#include <filesystem>
#include <set>

#include "base/text_file.h"
#include "macrodb/sheet_table.h"
#include "macrodb/verify.h"
#include "notation/move_text.h"
#include "search/listing/strings.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

void copy_fixture(int format, const std::string& path) {
  std::filesystem::copy_file(
      fmt::format(TWISTBOOK_SOURCE "/tests/fixtures/format-{}.sqlite", format), path);
}

std::multiset<std::string> values_of(Database& database, std::string_view sql) {
  std::multiset<std::string> values;
  for (Query row(database, sql); row.next();) values.emplace(row.text(0));
  return values;
}

std::multiset<std::string> values_in(const std::string& path, std::string_view sql) {
  Database database(path, Database::Mode::read_write);
  return values_of(database, sql);
}

/// The fixture of format 5, with so many more rows of length 12.
void make_old_library(const std::string& path, int rows) {
  copy_fixture(5, path);
  Database file(path, Database::Mode::read_write);
  const ProcessCodec codec(cube());
  const int64_t puzzle =
      file.integer("SELECT id FROM puzzle WHERE fingerprint = ?", cube().fingerprint());
  std::mt19937_64 random(5);
  file.transaction([&] {
    for (int64_t added = 0; added < rows;) {
      const Word word = codec.group().least(random_string(MoveSet::usual(cube()), 12, random));
      added += file.run("INSERT OR IGNORE INTO process VALUES (?, 12, ?, ?, ?, 0, 0, 0, '', x'00')",
                        puzzle, codec.group().classify(cube().effect_of(word)).key(),
                        codec.old_id_of(word), format_moves(cube(), word));
    }
    file.run("INSERT INTO shelf VALUES (?, 12, ?)", puzzle, rows);
  });
}

constexpr std::string_view kOldRows = "SELECT id || ' ' || moves FROM process";
constexpr std::string_view kRowsByOldId = "SELECT old_id || ' ' || moves FROM readable_process";

}  // namespace

TEST_CASE("A library of each format opens whole, in a copy or where it is") {
  for (int format = 1; format <= library_format(); ++format) {
    INFO("format " << format);
    const Scratch scratch;
    const std::string path = scratch / "old.db";
    copy_fixture(format, path);
    const auto format_of_file = [&] {
      return Database(path, Database::Mode::read_write).integer("PRAGMA user_version");
    };
    const std::multiset<std::string> rows = values_in(path, format < 6 ? kOldRows : kRowsByOldId);
    REQUIRE(rows.size() > 50);
    for (const Library::Older older : {Library::Older::copied, Library::Older::migrated}) {
      CHECK(format_of_file() == format);
      Library library(
          path, [](const std::string&) {}, older);
      CHECK(library.format() == library_format());
      CHECK((values_of(library.database(), kRowsByOldId) == rows));
      const Verdict verdict = verify(library, Stop());
      CHECK(verdict.bad == 0);
      CHECK(verdict.checked >= rows.size());
      ProcessTable processes(library, cube());
      CHECK(SheetTable(processes).algorithms("mine").size() == (format >= 2 ? 2 : 0));
    }
    CHECK(format_of_file() == library_format());
  }
}

TEST_CASE("Every column of readable_process but the id reads as it did in format 5") {
  const Scratch scratch;
  const std::string path = scratch / "old.db";
  copy_fixture(5, path);
  constexpr std::string_view kEveryColumn =
      "SELECT json_array(puzzle, moves, length, qtm, stm, rotation, pieces, pieces_changed, kinds, "
      "shape, layers_turned, run) FROM readable_process";
  const std::multiset<std::string> before = values_in(path, kEveryColumn);
  REQUIRE_FALSE(values_in(path, "SELECT run FROM readable_process WHERE run NOTNULL").empty());
  Library library(path);
  CHECK(values_of(library.database(), kEveryColumn) == before);
}

TEST_CASE("A migration that fails half way leaves the library as it was") {
  const Scratch scratch;
  const std::string path = scratch / "old.db";
  copy_fixture(1, path);
  Database file(path, Database::Mode::read_write);
  // The last statement of the next format needs this name.
  file.run_script("CREATE TABLE algorithm_by_effect (taken)");
  check_error(ErrorKind::storage, "algorithm_by_effect", [&] { const Library library(path); });
  CHECK(file.integer("PRAGMA user_version") == 1);
  CHECK(file.integer("SELECT count(*) FROM sqlite_schema WHERE name = 'algorithm'") == 0);
}

TEST_CASE("An older library that has lost a row is not taken for whole, and can be repaired") {
  for (const char* harm : {"DELETE FROM process WHERE length = 6",
                           "UPDATE process SET moves = 'U R' WHERE length = 6"}) {
    const Program program;
    copy_fixture(5, program.db());
    Database(program.db(), Database::Mode::read_write).run_script(harm);
    const size_t sound = values_in(program.db(), "SELECT 1 FROM process WHERE length <> 6").size();
    program.check_refusal({"stats"}, 3, "storage", "is damaged");
    CHECK(program.ask({"verify", "--repair"})["recovered"] >= sound);
  }
}

TEST_CASE("An upgrade that runs out of disk, or is killed, goes on from there", "[long]") {
  const Program program;
  make_old_library(program.db(), 300000);
  const std::multiset<std::string> rows = values_in(program.db(), kOldRows);
  const uint64_t size = file_bytes(program.db());
  const auto blocks = [&] { return values_in(program.db(), "SELECT id FROM block").size(); };

  CHECK(program.run({"stats"}, {.file_size_limit = 400000}).status == 3);
  const size_t first_blocks = blocks();
  CHECK(first_blocks > 0);
  check_error(ErrorKind::storage, "half upgraded", [&] { values_in(program.db(), kRowsByOldId); });

  Child killed(program.command({"stats"}));
  REQUIRE(killed.wait_for_message("is not finished"));
  while (blocks() < first_blocks + 20) sleep_seconds(0.002);
  killed.signal(SIGKILL);
  REQUIRE(killed.wait().status == -SIGKILL);

  // The second waits for the first, or finds it done.
  Child other(program.command({"verify"}));
  const Outcome last = program.run({"verify"}, {.terminal = true});
  CHECK((last.status == 0 && other.wait().status == 0));
  CHECK((values_in(program.db(), kRowsByOldId) == rows));
  CHECK(file_bytes(program.db()) < size / 4);
}

}  // namespace twistbook::testing
