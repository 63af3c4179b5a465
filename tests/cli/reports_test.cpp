// Faults that people have reported in other programs, each with its input and the right result.

#include "notation/move_text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

Json undoing(const Program& program, const std::string& scramble, const Words& options = {}) {
  return program.ask(Words{"lookup", "--like", "(" + scramble + ")'"} + options)["results"];
}

}  // namespace

TEST_CASE("Reports: solved and nearly solved cubes get the right answers", "[long]") {
  const Program program;
  const Json none = program.ask({"solve", "F2 D D' F2"});
  CHECK(none["length"] == 0);
  for (const Json& stage : none["stages"]) CHECK(stage["moves"].get<std::string>().empty());
  CHECK(program.ask({"solve", "F2 D"})["solution"] == "D' F2");

  const Json slice =
      program.ask({"solve", "--state", "UUUUUUUUURRRLRRRRRFFFBFFFFFDDDDDDDDDLLLLLRLLLBBBFBBBBB"});
  CHECK(program.ask({"apply", "R2 E R2 E' " + slice["solution"].get<std::string>()})["solved"] ==
        true);
  CHECK(program.ask({"solve", "--state",
                     "UDUUDUUDURRRRRRRRRFBFFBFFBFDUDDUDDUDLLLLLLLLLBFBBFBBFB"})["solution"] ==
        "R2 L2");

  const std::string cubies = "LF UR UB UL RF DR DB DL FU FD BR BL LFU URB UBL LDF RUF RFD DLB DBR";
  CHECK(program.ask({"solve", "F"})["solution"] == "F'");
  CHECK(program.ask({"solve", "--state", cubies})["solution"] == "F'");
  CHECK(program.ask({"apply", "F"})["cubies"] == cubies);
}

TEST_CASE("Reports: the shortest length is the same on any threads, in a new or a used library") {
  const Program used;
  for (const char* threads : {"1", "2", "5"}) {
    const Program fresh;
    for (const Program* program : {&fresh, &used}) {
      const Json best = undoing(*program, "F2 R2 U2 F2 U2 R2 F2",
                                {"--moves", "F2,R2,U2", "--threads", threads})[0];
      CHECK(best["length"] == 7);
      CHECK(best["proven_shortest"] == true);
    }
  }
}

TEST_CASE("Reports: half a library gives no answer") {
  const Program program;
  program.ask({"lookup", "(UF UR UB)"});
  std::filesystem::resize_file(program.db(), std::filesystem::file_size(program.db()) / 2);
  for (const std::string& part : {program.db() + " is damaged", std::string("verify --repair")})
    program.check_refusal({"lookup", "(UF UR UB)"}, 3, "storage", part);
}

TEST_CASE("Reports: limited moves are kept to, and what they cannot do is refused") {
  const Program program;
  program.check_refusal({"lookup", "--like", "(R U D)'", "--moves", "R,U"}, 2, "impossible", "DL");
  program.check_refusal({"lookup", "--like", "(R U D)'", "--moves", "R,U"}, 2, "impossible",
                        "never touch");
  program.ask({"search", "--max-pieces", "4", "--depth", "6"});
  const Json swaps = program.ask({"lookup", "(UF DF) (UR DR)", "--moves", "F2,R2"})["results"];
  CHECK(swaps[0]["length"] == 6);
  for (const Json& result : swaps)
    CHECK(result["moves"].get<std::string>().find_first_not_of("FR2 ") == std::string::npos);
}

TEST_CASE("Reports: turns of one axis are listed in one order") {
  const Program program;
  const Json results = undoing(program, "U R L", {"--extra", "1"});
  REQUIRE(results.size() == 1);
  CHECK(results[0]["moves"] == "R' L' U'");
  CHECK(undoing(program, "U R M", {"--moves", "R,U,M", "--metric", "stm", "--extra", "0"}).size() ==
        1);
}

TEST_CASE("Reports: moves cancel where stages meet, by the order of the turn") {
  const Program program;
  CHECK(program.ask({"apply", "(R U D) (U' F)"})["cancelled"] == "R D F");
  CHECK(program.ask({"apply", "F D2 D F"})["cancelled"] == "F D' F");
  CHECK(program.ask({"apply", "U U", "--puzzle", "pyraminx"})["cancelled"] == "U'");
  const Json solution = program.ask({"solve", "--puzzle", "2x2x2", "U R2 U' R2 U F' R F2 U"});
  std::string stages;
  for (const Json& stage : solution["stages"]) stages += stage["moves"].get<std::string>() + " ";
  Moves joined;
  append_cancelling(builtin("2x2x2"), joined, parse_moves(builtin("2x2x2"), stages));
  CHECK(solution["solution"] == format_moves(builtin("2x2x2"), joined));
  CHECK(solution["length"] == joined.size());
  CHECK(program.ask({"solve", "--puzzle", "2x2x2", "U D'"})["length"] == 0);
}

TEST_CASE("Reports: pasted notation is neither refused nor changed") {
  const Program program;
  CHECK(program.ask({"apply", "F’ D´ F"})["moves"] == "F' D' F");
  CHECK(program.ask({"apply", "[F,D][D,F]"})["cycles"] == "()");
  CHECK(program.ask({"apply", "D'2"})["moves"] == "D2");
  program.check_refusal({"apply", "F 3 D"}, 2, "bad_input", "at character 3");
}

TEST_CASE("Reports: an invalid cube has a cause") {
  const Program program;
  program.check_refusal(
      {"solve", "--state", "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"}, 2,
      "impossible", "1/3 of a turn");
  program.check_refusal(
      {"solve", "--state", "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"}, 2,
      "impossible", "odd number of edges is flipped");
  program.check_refusal(
      {"solve", "--state", "UUUUUUUUURFRRRRRRRFRFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"}, 2,
      "impossible", "(parity): look at UF,UR");
}

TEST_CASE("Reports: the buffer is a sticker, and the inverse has its own letters") {
  const Program program;
  CHECK(program.ask({"apply", "[R U R', D]", "--buffer", "UFR"})["letters"] == "PL");
  CHECK(program.ask({"apply", "[R U R', D]", "--buffer", "FUR"})["letters"] == "KG");
  const Json both =
      program.ask({"lookup", "UF-DF-UB", "--buffer", "UF", "--inverse", "--moves", "M,U"});
  CHECK(both["letters"] == "UA");
  CHECK(both["results"][0]["commutator"] == "[M', U2]");
  CHECK(both["inverse"]["letters"] == "AU");
  CHECK(both["inverse"]["results"][0]["commutator"] == "[U2, M']");
}

TEST_CASE("Reports: a count that was stopped goes on to the same figures") {
  const Program program;
  const Words search = {"search", "--moves", "F2,R2,U2", "--depth"};
  program.ask(search + Words{"8"});
  CHECK(program.ask(search + Words{"14", "--time", "0"})["complete"] == false);
  const Json report = program.ask(search + Words{"14"});
  Counts effects;
  for (const Json& level : report["levels"]) effects.push_back(level["effects"]);
  CHECK(effects == Counts{1, 3, 6, 12, 24, 48, 93, 180, 315, 489, 604, 522, 250, 42, 3});
}

}  // namespace twistbook::testing
