// People's names for puzzles, sets, notations and letters, at the doors.

#include "tests/support/program.h"
#include "tests/support/served.h"

namespace twistbook::testing {

TEST_CASE("A built-in puzzle is found by what people call it, at each door") {
  const Program program;
  const Served served(program.db());
  for (const auto& [typed, name] : std::map<std::string, std::string>{{"3x3", "3x3x3"},
                                                                      {"2X2", "2x2x2"},
                                                                      {"444", "4x4x4"},
                                                                      {"Pyraminx", "pyraminx"},
                                                                      {"minx", "megaminx"},
                                                                      {"FTO", "fto"}}) {
    CHECK(program.ask({"apply", "R", "--puzzle", typed})["cycles"] ==
          program.ask({"apply", "R", "--puzzle", name})["cycles"]);
    CHECK(served.ask("puzzle", {{"puzzle", typed}}).json["name"] == name);
  }
  program.check_refusal({"apply", "R", "--puzzle", "6x6"}, 2, "bad_input", "unknown puzzle '6x6'");
}

TEST_CASE("A notation is chosen at each door, and one that the puzzle lacks is refused") {
  const Program program;
  const Words apply = {"apply", "[R' DR' R, U]", "--puzzle", "megaminx"};
  CHECK(mentions(program.run(apply).err, "do nothing, but with --notation solvers"));
  const Json chosen = program.ask(apply + Words{"--notation", "solvers"});
  CHECK(chosen["moves"] == "R' DR' R U R' DR R U'");
  CHECK(chosen["order"] == 3);
  program.check_refusal({"apply", "DBR", "--puzzle", "megaminx"}, 2, "bad_input",
                        "fit --notation solvers");
  program.check_refusal({"stats", "--notation", "slices"}, 2, "bad_input", "is only usual");
  const Served served(program.db());
  CHECK(served.ask("apply", {{"moves", "2R Rw"}, {"puzzle", "4x4x4"}, {"notation", "slices"}})
            .json["moves"] == "r Rw");
}

TEST_CASE("Sets of pieces and of cases are named in any case") {
  const Program program;
  const Words search = {"search", "--depth", "6", "--count-only", "--keep"};
  const auto effects = [&](const char* set) {
    return program.ask(search + Words{set})["levels"].back()["effects"];
  };
  CHECK(effects("F2L") == effects("f2l"));
  CHECK(program.ask({"generate", "3-Cycles", "--within", "Last-Edges"})["solved"] == 32);
}

TEST_CASE("The letters that moves perform are told from the memo that solves them") {
  const Program program;
  const Words apply = {"apply", "D2 F2 U' B2 R2 D' F2 U L2 U2 R' B' D L' F' U' R2 B U2 L D'",
                       "--buffer", "UFR"};
  const Json answer = program.ask(apply);
  CHECK(answer["letters"] == "HU NI ET");
  CHECK(answer["memo"] == "TE IN UH");
  const std::string text = program.run(apply).out;
  CHECK(mentions(text, "letters     HU NI ET  // what the moves do"));
  CHECK(mentions(text, "memo        TE IN UH  // what solves it"));
}

TEST_CASE("An order of faces is refused where there are no facelets") {
  const Program program;
  for (const Words& words : {Words{"apply", "R"}, Words{"apply", "--state", "(UF UR UB)"}})
    program.check_refusal(words + Words{"--face-order", "ULFRBD"}, 2, "bad_input", "as facelets");
}

TEST_CASE("A pyraminx that was rotated is solved as it is then held") {
  const Program program;
  const Words pyraminx = {"--puzzle", "pyraminx"};
  CHECK(program.ask(Words{"solve", "L y", "--method", "optimal"} + pyraminx)["solution"] == "B'");
  CHECK(program.ask(Words{"lookup", "--like", "y B y'"} + pyraminx)["results"][0]["moves"] == "L");
}

}  // namespace twistbook::testing
