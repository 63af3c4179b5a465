#include <set>

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

bool solves(const std::string& scramble, const std::string& solution) {
  const Effect end = effect_of(cube(), scramble + " " + solution);
  return cube().net_rotation(end)->forward == end;
}

void check_solution(const std::string& scramble, const Json& answer) {
  CHECK(solves(scramble, answer["solution"]));
  CHECK(answer["length"] == split(answer["solution"].get<std::string>(), " ").size());
  std::string staged = answer["hold"];
  for (const Json& stage : answer["stages"]) staged += " " + stage["moves"].get<std::string>();
  CHECK(solves(scramble, staged));
}

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

}  // namespace

TEST_CASE("Apply says what a string does, in cycles that lookup reads back") {
  const Program program;
  const Json answer = program.ask({"apply", "[R, U]"});
  CHECK(answer["moves"] == "R U R' U'");
  CHECK(answer["length"] == 4);
  CHECK(answer["order"] == 6);
  CHECK(answer["facelets"] == "UULUUFUUFRRUBRRURRFFDFFUFFFDDRDDDDDDBLLLLLLLLBRRBBBBBB");
  CHECK_FALSE(std::filesystem::exists(program.db()));
  for (const Words& subject :
       {Words{answer["cycles"]}, Words{"--like", "[R, U]"}, Words{"--state", answer["facelets"]}}) {
    const Json best = program.ask(Words{"lookup"} + subject)["results"][0];
    CHECK(best["moves"] == "R U R' U'");
    CHECK(best["proven_shortest"] == true);
  }
  CHECK(program.ask({"apply", "M2", "--metric", "qtm"})["length"] == 4);
}

TEST_CASE("Search gives its levels, and stats and verify see its rows") {
  const Program program;
  const Words search = {"search", "--keep", "f2l", "--depth", "9"};
  CHECK(program.ask(search + Words{"--count-only"})["levels"][9] ==
        Json{{"length", 9}, {"strings", 2992}});
  CHECK_FALSE(std::filesystem::exists(program.db()));
  const Json first = program.ask(search);
  CHECK(first["complete"] == true);
  CHECK(first["levels"][9] == Json{{"length", 9}, {"strings", 2992}, {"effects", 394}});
  const Json again = program.ask(search);
  CHECK(again["levels"] == first["levels"]);
  CHECK(again["added"] == 0);
  const Json stats = program.ask({"stats", "--method", "fast"});
  CHECK(stats["processes"] == first["added"]);
  CHECK(stats["searches"][0]["finished_to"] == 9);
  CHECK(stats["stages"][2] == Json{{"name", "last layer"},
                                   {"cases", 62208},
                                   {"missing", 62208 - 702},
                                   {"longest", 9},
                                   {"algorithms", 3915}});
  CHECK(program.ask({"verify"})["checked"] == first["added"]);
  program.ask({"search", "--puzzle", "tetraminx", "--depth", "3"});
  CHECK(program.ask({"stats"})["puzzles"].size() == 2);
  CHECK(program.ask({"stats", "--puzzle", "3x3x3"})["processes"] == first["added"]);
}

TEST_CASE("Rows depend on neither threads nor instruction set") {
  std::set<std::vector<std::string>> libraries;
  size_t threads = 0;
  for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512, Simd::neon, Simd::scalar}) {
    const Program program;
    const Words search = {
        "search", "--keep", "f2l", "--depth", "11", "--threads", std::to_string(++threads)};
    const Launch launch{{std::string("TWISTBOOK_SIMD=") + simd_name(simd)}};
    if (!cpu_supports(simd)) {
      program.check_refusal(search, 2, "bad_input", "this CPU lacks", launch);
      continue;
    }
    program.ask(search, launch);
    libraries.insert(contents(program.db()));
  }
  CHECK(libraries.size() == 1);
}

TEST_CASE("The first solve grows a starter library, and later ones use it", "[long]") {
  const Program program;
  const std::string scramble = "D L2 U' L B2 R U B2 L D2 F L2 U2 B U2 F' L2 D2 B R2 U2 Fw Uw";
  program.check_refusal({"solve", scramble, "--no-grow"}, 1, "not_found", "search --method fast");
  const Outcome first = program.run({"solve", scramble});
  CHECK(mentions(first.err, "grow --method fast"));
  CHECK(solves(scramble, first.out.substr(0, first.out.find("\n\n"))));
  CHECK(program.run({"solve", scramble}).err.empty());
  check_solution(scramble, program.ask({"solve", scramble}));
  check_solution(scramble,
                 program.ask({"solve", "--state", program.ask({"apply", scramble})["facelets"]}));
  const Json beginner =
      program.ask({"solve", scramble, "--method", "beginner", "--style", "shortest"});
  CHECK(beginner["stages"].size() == 7);
  check_solution(scramble, beginner);
  for (const char* solved : {"", "F2 D D' F2", "x y"})
    CHECK(program.ask({"solve", solved})["length"] == 0);

  const Outcome scrambles = program.run({"scramble", "--seed", "1", "-n", "40"});
  const Outcome one =
      program.run({"solve", "--input", "-", "--json", "--threads", "1"}, {.input = scrambles.out});
  CHECK(program.run({"solve", "--input", "-", "--json", "--threads", "3"}, {.input = scrambles.out})
            .out == one.out);
  const Words answers = split(one.out, "\n");
  REQUIRE(answers.size() == 40);
  for (size_t i = 0; i < answers.size(); ++i)
    check_solution(split(scrambles.out, "\n")[i], Json::parse(answers[i]));
}

TEST_CASE(
    "A file of lines gives a line for each, however it was saved, and goes on past a bad one") {
  const Program program;
  const Words solve = {"solve",  "--puzzle", "tetraminx",
                       "--json", "--input",  program.scratch() / "lines.txt"};
  std::set<std::string> outputs;
  for (const std::string& saved :
       {std::string("R U\n\n# note\nR Q\n// note\nL B'"),
        std::string("\ufeffR U \r\n \r\n# note\r\nR Q\r\n\r\nL B'\r\n"),
        std::string("R U\r\r\rR Q\rL\u00a0B’\r"), utf16("R U\r\n\r\n\r\nR Q\r\nL B'\r\n")}) {
    write_file(solve.back(), saved);
    const Outcome outcome = program.run(solve);
    CHECK(outcome.status == 1);
    outputs.insert(outcome.out);
  }
  REQUIRE(outputs.size() == 1);
  const Words lines = split(*outputs.begin(), "\n");
  REQUIRE(lines.size() == 3);
  CHECK(Json::parse(lines[1])["error"]["message"] == "line 4: unknown move 'Q' at character 3");
  CHECK(Json::parse(lines[2]).contains("solution"));
  const Outcome cycles =
      program.run({"lookup", "--input", "-", "--json"}, {.input = "(UF UR)\n(URF RDF FDL)\n"});
  CHECK(Json::parse(split(cycles.out, "\n").at(0))["error"]["kind"] == "impossible");
  CHECK(Json::parse(split(cycles.out, "\n").at(1))["results"][0]["length"] == 8);
}

TEST_CASE("Scrambles follow from their seed") {
  const Program program;
  const Words scramble = {"scramble", "--puzzle", "2x2x2", "--count", "5", "--seed"};
  CHECK(program.ask(scramble + Words{"7", "--threads", "1"}) == program.ask(scramble + Words{"7"}));
  CHECK(program.ask(scramble + Words{"8"})["scrambles"] !=
        program.ask(scramble + Words{"7"})["scrambles"]);
}

TEST_CASE("Bad input is refused with its cause, and no library is made") {
  const Program program;
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {{"apply", "R Q"}, "unknown move 'Q' at character 3"},
      {{"solve", "R \xff"}, "byte 0xff"},
      {{"solve"}, "exactly one of"},
      {{"solve", "R", "--method", "quick"}, "unknown method 'quick'"},
      {{"solve", "--input", "absent.txt"}, "cannot read absent.txt"},
      {{"lookup", "(UF UX UB)"}, "unknown piece 'UX'"},
      {{"lookup", "(UF UR UB)", "--fast"}, "--fast"},
      {{"lookup", "(UF UR UB)", "--time", "soon"}, "not a duration"},
      {{"apply", "R", "--puzzle", "9x9x9"}, "unknown puzzle '9x9x9'"},
      {{"search", "--keep", "f3l", "--depth", "3"}, "unknown piece or set 'f3l'"},
      {{"search", "--keep", "", "--depth", "3"}, "empty"},
      {{"search", "--keep", "f2l"}, "needs --depth"},
      {{"search", "--depth", "-1"}, "--depth"},
      {{"search", "--depth", "30"}, "at most"},
      {{"search", "--depth", "3", "--keep", "f2l", "--max-pieces", "3"}, "excludes"},
      {{"search", "--depth", "3", "--per-effect", "0"}, "--per-effect"},
      {{"search", "--depth", "3", "--threads", "0"}, "--threads"},
      {{"search", "--depth", "3", "--shard", "3/3"}, "--shard"},
      {{"search", "--depth", "3", "--memory", "1M"}, "--memory must be at least"},
      {{"search", "--depth", "3", "--metric", "etm"}, "unknown metric"},
      {{"merge", "absent.db"}, "no file absent.db"}};
  for (const auto& [arguments, cause] : mistakes)
    program.check_refusal(arguments, 2, "bad_input", cause);
  program.check_refusal({"apply", "R"}, 2, "bad_input", "TWISTBOOK_SIMD", {{"TWISTBOOK_SIMD=sse"}});
  program.check_refusal({"lookup", "(UF UR)"}, 2, "impossible", "parity");
  program.check_refusal(
      {"solve", "--state", "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"}, 2,
      "impossible", "twist");
  program.check_refusal({"search", "--depth", "12"}, 3, "storage", "would fill the disk");
  CHECK(std::filesystem::is_empty(program.scratch().path()));
}

TEST_CASE("The library is --db, else TWISTBOOK_DB, else in the data directory") {
  const Scratch scratch;
  const Words search = {TWISTBOOK_PROGRAM, "search", "--depth", "1"};
  run(search, {{"TWISTBOOK_DB=", "XDG_DATA_HOME=" + scratch / "data"}});
  run(search, {{"TWISTBOOK_DB=" + scratch / "a?mode=ro %41.db"}});
  run(search + Words{"--db", scratch / "b.db"}, {{"TWISTBOOK_DB=" + scratch / "c.db"}});
  for (const char* name : {"data/twistbook/library.db", "a?mode=ro %41.db", "b.db"})
    CHECK(std::filesystem::exists(scratch / name));
  CHECK_FALSE(std::filesystem::exists(scratch / "c.db"));
}

TEST_CASE("Progress is a bar on a terminal, and plain lines otherwise") {
  const Words search = {"search", "--keep", "f2l", "--count-only", "--time", "1s"};
  const Outcome on_terminal = Program().run(search, {.terminal = true});
  for (const char* part :
       {"\r\033[K", "strings/s", " left; stops in ", "-move strings that keep F2L"})
    CHECK(mentions(on_terminal.err, part));
  const Outcome piped = Program().run(search);
  // A count has each level once, in its table.
  CHECK_FALSE(mentions(piped.err, "length 6"));
  CHECK(mentions(Program().run({"search", "--keep", "f2l", "--depth", "6"}).err,
                 "length 6: 16 strings"));
  CHECK(piped.err.find_first_of("\r\033") == std::string::npos);
}

TEST_CASE("Text says each thing once, and has ids only if they are asked for") {
  const Program program;
  const Words solve = {"solve", "--puzzle", "2x2x2", "R U F2 R' U F"};
  CHECK_FALSE(mentions(program.run(solve).out, "process"));
  CHECK(mentions(program.run(solve + Words{"--ids"}).out, ", process "));
  const Words stats = {"stats", "--puzzle", "2x2x2"};
  CHECK(mentions(program.run(stats).out, "processes"));
  CHECK(program.run(stats + Words{"--method", "layers"}).out.starts_with("stage"));
  const std::string ways = program.run({"ways", "R F", "--method", "cfop", "--cross", "D"}).out;
  CHECK(mentions(ways, "cross"));
  CHECK_FALSE(mentions(ways, "cross: cross"));
}

}  // namespace twistbook::testing
