#include "tests/support/program.h"
#include "tests/support/served.h"

namespace twistbook::testing {

TEST_CASE("A warm server sees what others add to its library, and a file put in its place") {
  const Program program;
  const Served server(program.db());
  const Json solve = {{"puzzle", "tetraminx"},
                      {"scramble", "U R L B U'"},
                      {"method", "optimal"},
                      {"no_grow", true}};
  const auto search = [&](const char* depth) {
    program.ask({"search", "--puzzle", "tetraminx", "--depth", depth});
  };
  CHECK(server.ask("solve", solve).status == 404);
  search("5");
  CHECK(server.ask("solve", solve).json["length"] == 5);
  CHECK(server.ask("solve", solve).json["length"] == 5);

  for (const char* ending : {"", "-wal", "-shm"}) std::filesystem::remove(program.db() + ending);
  CHECK(server.ask("stats").json["processes"] == 0);
  CHECK(server.ask("solve", solve).status == 404);
}

TEST_CASE("Each door words the same advice in its own way") {
  const Program program;
  const Served server(program.db());
  program.check_refusal({"lookup", "(UF UR UB)", "--stored-only"}, 1, "not_found",
                        "drop --stored-only to search");
  const Json error =
      server.ask("lookup", {{"cycles", "(UF UR UB)"}, {"stored_only", true}}).json["error"];
  CHECK(mentions(error["message"], "drop 'stored_only' to search"));
  program.check_refusal({"apply", "R", "--buffer", "«‹UF›»"}, 2, "bad_input", "not '«‹UF›»'");
}

TEST_CASE("Every job is a route, but for those that work on files") {
  const Program program;
  const Served server(program.db());
  CHECK(server.ask("ways", {{"puzzle", "tetraminx"}, {"scramble", "U R"}}).json["complete"] ==
        true);
  CHECK(server.ask("insert", {{"scramble", "R U"}, {"skeleton", "U' R'"}})
            .json["results"][0]["length"] == 2);
  CHECK(server.ask("verify").status == 404);
  CHECK(server.ask("merge", {{"files", program.db()}}).status == 404);

  const std::string set = program.scratch() / "set.toml";
  std::filesystem::copy_file(TWISTBOOK_SOURCE "/db/sets/3x3x3/pll.toml", set);
  CHECK(server.ask("scramble", {{"case", set}}).status == 400);
  CHECK(server.ask("export", {{"output", program.scratch() / "out.csv"}}).status == 400);
}

}  // namespace twistbook::testing
