// The routes that the page needs, beyond the commands' own.

#include <future>

#include "tests/support/program.h"
#include "tests/support/served.h"

namespace twistbook::testing {

TEST_CASE("A watched request tells its progress, and outlasts the usual limit") {
  const Program program;
  const Served server(program.db());
  const Json patient = {{"cycles", "(UF UR UB)"}, {"time", "2m"}};
  CHECK(server.ask("lookup", patient).status == 400);
  CHECK(server.ask("lookup?watch=a", patient).status == 200);
  CHECK(Served(program.db(), {"--time", "1m"}).ask("lookup?watch=a", patient).status == 400);

  const Json slow = {{"like", "R U2 F' L D B2 U R' F2 D' L2 B U F2 R D' L' B2"}, {"time", "2s"}};
  auto answer = std::async(std::launch::async, [&] { return server.ask("lookup?watch=b", slow); });
  bool was_running = false;
  while (answer.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    was_running = was_running || server.ask("progress?watch=b").json["running"] == true;
    CHECK(server.ask("progress?watch=c").json["running"] == false);
  }
  CHECK(was_running);
  CHECK(server.ask("progress?watch=b").json["running"] == false);
}

TEST_CASE("A sheet is downloaded as export writes it, and can be forgotten") {
  const Program program;
  const Served server(program.db());
  for (const char* name : {"one", "two"})
    program.ask({"import", "-", "--sheet", name}, {.input = "a: R U R' U'\nb: R U2 R'\n"});
  CHECK(server.ask("download", {{"sheet", "one"}, {"format", "json"}}).json ==
        Json::parse(program.run({"export", "one", "--format", "json"}).out));
  CHECK(server.ask("download", {{"sheet", "one"}, {"output", "file.csv"}}).status == 400);

  const Json processes = program.ask({"stats"})["processes"];
  program.check_refusal({"forget", "one", "three"}, 2, "bad_input", "no sheet 'three'");
  CHECK(program.ask({"forget", "one"})["forgotten"] == 2);
  const Json stats = program.ask({"stats"});
  CHECK(stats["puzzles"][0]["sheets"] == Json::parse(R"([{"name": "two", "algorithms": 2}])"));
  CHECK(stats["processes"] == processes);
  CHECK(program.run({"verify"}).status == 0);
}

TEST_CASE("Pictures are of built-in sets alone, and grey out what those ignore") {
  const Program program;
  const Served server(program.db());
  const auto draw = [&](const Json& fields) {
    return server.ask("pictures", fields).json["pictures"];
  };
  const Json plain = draw({{"cycles", "(UF UR UB)\n(UF UB UR)"}});
  CHECK(plain.at(0) != plain.at(1));
  const Json greyed = draw({{"cycles", "(UF UR UB)"}, {"set", "oll"}});
  CHECK(mentions(greyed.at(0), "#888"));
  CHECK_FALSE(mentions(plain.at(0), "#888"));
  const std::string file = TWISTBOOK_SOURCE "/db/sets/3x3x3/oll.toml";
  CHECK(server.ask("pictures", {{"cycles", "()"}, {"set", file}}).status == 400);
}

TEST_CASE("A sheet's pictures are grey only if its cases are those of a set") {
  const Program program;
  const Served server(program.db());
  const auto is_grey = [&](const std::string& sheet, const std::string& rows) {
    program.ask({"import", "-", "--sheet", sheet}, {.input = rows});
    return mentions(
        server.ask("pictures", {{"cycles", "(UF UR UB)"}, {"sheet", sheet}}).json["pictures"].at(0),
        "#888");
  };
  CHECK(is_grey("tops", "fish: R U R' U R U2 R'\nline: F R U R' U' F'\n"));
  CHECK_FALSE(
      is_grey("two zblls", "one: R U R' U R U2 R'\ntwo: M2 U M U2 M' U M2 R U R' U R U2 R'\n"));
  CHECK_FALSE(is_grey("perms", "one: M2 U M U2 M' U M2\n"));
}

TEST_CASE("What the page keeps outlasts the server") {
  const Program program;
  const auto keep = [](const Served& server, const std::string& name, const std::string& text) {
    return server.post("keep?name=" + name, text, {}, "application/octet-stream").status;
  };
  {
    const Served server(program.db());
    CHECK(server.ask("kept").json["kept"] == Json::object());
    CHECK_FALSE(std::filesystem::exists(program.db() + "-page"));
    CHECK(keep(server, "one", "old") == 200);
    CHECK(keep(server, "one", "'); DROP TABLE keepsake; --") == 200);
    CHECK(keep(server, "two", "gone") == 200);
    CHECK(keep(server, "two", "") == 200);
    CHECK(keep(server, "three", "\xff") == 400);
    CHECK(server.ask("keep", {{"name", "four"}}).status == 400);
  }
  CHECK(Served(program.db()).ask("kept").json["kept"] ==
        Json{{"one", "'); DROP TABLE keepsake; --"}});
}

TEST_CASE("An error lists the fields that it names") {
  const Program program;
  const Served server(program.db());
  const Json error =
      server.ask("solve", {{"scramble", "R"}, {"method", "m2"}, {"cross", "red"}}).json["error"];
  CHECK(error["fields"] == Json::array({"cross"}));
  CHECK_FALSE(server.ask("apply", {{"moves", "R time"}}).json["error"].contains("fields"));
}

}  // namespace twistbook::testing
