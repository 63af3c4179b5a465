// One library, and several programs or users.

#include "macrodb/sheet_table.h"
#include "notation/move_text.h"
#include "tests/support/puzzles.h"
#include "tests/support/served.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {
namespace {

namespace fs = std::filesystem;

constexpr auto kOpenToAll = fs::perms::all;
constexpr auto kOnlyRead = static_cast<fs::perms>(0555);

std::ptrdiff_t files_in(const Scratch& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

void add_to_sheet(Library& library, const std::string& sheet, size_t count) {
  std::vector<Algorithm> algorithms;
  algorithms.reserve(count);
  for (size_t i = 0; i < count; ++i)
    algorithms.push_back({sheet, fmt::format("case {}", i), "R U", parse_moves(cube(), "R U")});
  const Library::Writing writing(library, "import", Stop());
  ProcessTable processes(library, cube());
  SheetTable(processes).add(algorithms);
}

}  // namespace

TEST_CASE("Reading a write-protected library leaves no file beside it") {
  const Program program;
  program.ask({"search", "--depth", "3"});
  fs::permissions(program.scratch().path(), kOpenToAll);
  fs::permissions(program.db(), kOnlyRead);
  const auto before = files_in(program.scratch());
  CHECK(program.ask({"lookup", "--like", "R U"}, {.unprivileged = true})["results"][0]["source"] ==
        "library");
  CHECK(files_in(program.scratch()) == before);
}

TEST_CASE(
    "A backup that has only its log is read whole in a read-only folder, and repaired to its last "
    "commit") {
  const Program owner;
  Library library(owner.db());
  add_to_sheet(library, "dropped", 1000);
  library.database().try_checkpoint();
  add_to_sheet(library, "kept", 2);
  {
    const Library::Writing writing(library, "import", Stop());
    ProcessTable processes(library, cube());
    SheetTable(processes).remove("dropped");
  }
  const Program backup;
  for (const std::string ending : {"", "-wal"})
    REQUIRE(run({"cp", owner.db() + ending, backup.db() + ending}).status == 0);
  fs::permissions(backup.scratch().path(), kOnlyRead);
  const Json sheet = backup.ask({"export"}, {.unprivileged = true});
  CHECK(sheet["algorithms"].size() == 2);
  fs::permissions(backup.scratch().path(), kOpenToAll);

  write_file(backup.db(), read_file(backup.db()).replace(60, 4, 4, '\0'));
  const Program linked;
  fs::create_symlink(backup.db(), linked.db());
  const Program repaired;
  linked.ask({"verify", "--repair", "--output", repaired.db()});
  CHECK(repaired.ask({"export"}) == sheet);
}

TEST_CASE("A reader who cannot take locks never reports damage while the owner writes") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "11", "--per-effect", "all"});
  fs::permissions(program.scratch().path(), static_cast<fs::perms>(0755));
  for (const char* depth : {"12", "13"}) {
    Child reader(program.command({"verify"}), {.unprivileged = true});
    program.ask({"search", "--keep", "f2l", "--depth", depth, "--per-effect", "all"});
    const Outcome outcome = reader.wait();
    INFO(outcome.err);
    CHECK((outcome.status == 0 || mentions(outcome.err, "in use")));
  }
}

TEST_CASE("A writer waits for another program's lock") {
  const Program program;
  program.ask({"search", "--depth", "1"});
  write_file(program.scratch() / "a.txt", "R U R'\n");
  Database other(program.db(), Database::Mode::read_write);
  other.run_script("BEGIN IMMEDIATE");
  Child importing(program.command({"import", program.scratch() / "a.txt"}));
  CHECK(importing.wait_for_message("waiting for another process (not twistbook)"));
  other.run_script("COMMIT");
  CHECK(importing.wait().status == 0);
}

TEST_CASE("While a long search runs on a new library, a solve grows it and an import lands",
          "[long]") {
  const Program program;
  const Served server(program.db());
  CHECK(server.ask("search", {{"keep", "f2l"}, {"depth", 19}}).json["running"] == true);
  while (!mentions(server.ask("progress").json.dump(), "length 9")) sleep_seconds(0.05);
  CHECK(program.ask({"solve", "R U2 F' L D B2"})["length"] > 0);
  CHECK(server.post("import?name=mine.csv", "T,R U R'\n", {}, "application/octet-stream")
            .json["imported"] == 1);
  CHECK(server.ask("progress").json["running"] == true);
}

}  // namespace twistbook::testing
