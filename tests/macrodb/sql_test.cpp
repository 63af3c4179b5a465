// The processes as SQL sees them, in the library and in an export.
#include <filesystem>

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

Words rows_from(Database& database, const std::string& sql) {
  Words rows;
  for (Query row(database, sql); row.next();) {
    Words cells;
    for (int column = 0; column < row.columns(); ++column) cells.emplace_back(row.text(column));
    rows.push_back(join(cells, "|"));
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

TEST_CASE("A query of the blocks gives what it does of a plain table") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "9"});
  program.ask({"search", "--depth", "3", "--metric", "stm"});
  program.ask({"search", "--puzzle", "pyraminx", "--depth", "4"});
  const std::string file = program.scratch() / "plain.sqlite";
  const Json written = program.ask({"export", "--processes", "--output", file});
  CHECK(written["exported"] == program.ask({"stats"})["processes"]);

  Library library(program.db());
  Database plain(file, Database::Mode::read_write);
  REQUIRE(rows_from(plain, "SELECT sql FROM sqlite_schema").at(0).starts_with("CREATE TABLE"));
  const std::string id = program.ask({"lookup", "(UF UR UB)"})["results"][0]["process"];
  for (const std::string& condition :
       Words{"1", "length = 9", "length > 2 AND length < 7", "length BETWEEN 3 AND 4.5",
             "length = '8'", "pieces_changed = 3", "pieces_changed IN (4, 8) OR length = 2",
             "kinds = '3 edges'", "shape = '3 corners' AND layers_turned < 4",
             "shape = '3 EDGES' COLLATE NOCASE", "puzzle = 'pyraminx' AND length <= 2", "run = 2",
             "kinds = ''", "id = '" + id + "'",
             "id IN (SELECT id FROM readable_process WHERE length = 1)"}) {
    INFO(condition);
    const std::string sql = "SELECT * FROM readable_process WHERE " + condition;
    const Words rows = rows_from(library.database(), sql);
    CHECK_FALSE(rows.empty());
    CHECK((rows == rows_from(plain, sql)));
  }
  for (const char* condition : {"kinds = '3 wings'", "id = 'p'", "id = 7", "length = -1",
                                "length > 5000", "pieces_changed = 5000", "shape = NULL"})
    CHECK(rows_from(library.database(),
                    fmt::format("SELECT id FROM readable_process WHERE {}", condition))
              .empty());
  CHECK(library.database().integer("SELECT count(DISTINCT id) FROM readable_process") ==
        written["exported"]);

  library.database().run_script("DELETE FROM block WHERE id = (SELECT max(id) FROM block)");
  check_error(ErrorKind::storage, "missing or changed",
              [&] { library.database().integer("SELECT count(*) FROM readable_process"); });
  const std::string part = program.scratch() / "part.db";
  const auto files = [&] {
    return std::ranges::distance(std::filesystem::directory_iterator(program.scratch().path()));
  };
  const auto files_before = files();
  program.check_refusal({"export", "--processes", "--output", part}, 3, "storage", "is damaged");
  CHECK(files() == files_before);
}

TEST_CASE("A plain table replaces only its own file, and stays as private as that was") {
  namespace fs = std::filesystem;
  const Program program;
  program.ask({"search", "--depth", "1"});
  const std::string file = program.scratch() / "plain.sqlite";
  for (const std::string& each : {file, file + "-new"}) write_file(each, "mine");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  program.ask({"export", "--processes", "--output", file});
  CHECK(is_database(file));
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(read_file(file + "-new") == "mine");
}

TEST_CASE("Of two puzzles with one name, export writes the one that is asked for") {
  const Program program;
  const std::string file = program.scratch() / "own.tws";
  for (const char* turn : {"2 3 1 4 5", "2 3 4 5 1"}) {
    write_file(file, fmt::format("Name own\nSet A 5 1\nMove P\nA\n{}\nEnd\n", turn));
    program.ask({"search", "--puzzle", file, "--depth", "1"});
  }
  const Json stats = program.ask({"stats"});
  REQUIRE(stats["puzzles"].size() == 2);
  const Json own = program.ask({"stats", "--puzzle", file})["processes"];
  CHECK(own < stats["processes"]);
  CHECK(program.ask({"export", "--processes", "--puzzle", file, "--output",
                     program.scratch() / "own.csv"})["exported"] == own);
}

TEST_CASE("export writes one puzzle's processes as CSV, and refuses what is for sheets") {
  const Program program;
  program.ask({"search", "--depth", "1"});
  program.ask({"search", "--puzzle", "2x2x2", "--depth", "2"});
  const Words lines = split(program.run({"export", "--processes", "--puzzle", "3x3x3"}).out, "\n");
  REQUIRE(lines.size() == 4);
  CHECK(lines[0] ==
        "\ufeff"
        "id,puzzle,moves,length,qtm,stm,rotation,pieces,pieces_changed,kinds,shape,layers_turned,"
        "run");
  CHECK(std::ranges::count_if(lines, [](const std::string& line) {
          return mentions(line, R"("3x3x3","U2",1,2,1,"","UF UR UB UL URF UBR ULB UFL",8,)");
        }) == 1);
  const Words to_file = {"export", "--processes", "--output"};
  program.check_refusal({"export", "--processes"}, 2, "bad_input", "needs --output");
  program.check_refusal(to_file + Words{program.scratch() / "a.xlsx"}, 2, "bad_input",
                        "csv or sqlite");
  program.check_refusal(to_file + Words{program.db()}, 2, "bad_input", "the library itself");
  program.check_refusal(to_file + Words{program.scratch() / "a.csv", "mine"}, 2, "bad_input",
                        "no sheet");
}

}  // namespace twistbook::testing
