// States, colours and stages, as people give them.
#include "tests/support/program.h"

namespace twistbook::testing {

TEST_CASE("In a big cube's state, stickers that look alike are alike", "[long]") {
  const Program program;
  const std::string puzzle = GENERATE("4x4x4", "5x5x5");
  const auto facelets_of = [&](const std::string& moves) -> std::string {
    return program.ask({"apply", "--puzzle", puzzle, moves})["facelets"];
  };
  for (const auto& [moves, length] :
       std::map<std::string, int>{{"R", 1}, {"Rw", 1}, {"Rw U", 2}, {"Fw' U2 Lw", 3}}) {
    INFO(puzzle << ": " << moves);
    const std::string state = facelets_of(moves);
    const Json best =
        program.ask({"lookup", "--puzzle", puzzle, "--state", state})["results"].at(0);
    CHECK(best["length"] == length);
    CHECK(facelets_of(best["moves"]) == state);
    if (moves != "R") continue;
    const Json alike = program.ask({"lookup", "--puzzle", puzzle, "--state", state, "--alike"});
    CHECK((best["moves"] == "R" && alike["results"].at(0)["moves"] == "R"));
  }
}

TEST_CASE("A cross is named by its colour, wherever that is, and a stage in any case") {
  const Program program;
  const auto ways = [&](const std::string& scramble, const std::string& cross,
                        const std::string& stage = "cross") {
    return program.ask({"ways", scramble, "--method", "cfop", "--stage", stage, "--cross", cross});
  };
  CHECK(ways("R U F'", "white", "Cross") == ways("R U F'", "U"));
  CHECK(ways("R U F'", "Green,yellow") == ways("R U F'", "F,D"));
  CHECK(ways("x R U F'", "white") == ways("x R U F'", "B"));
  CHECK(ways("x R U F'", "white") != ways("x R U F'", "U"));
  program.check_refusal({"solve", "R", "--cross", "pink"}, 2, "bad_input", "not 'pink'");
  // Here yellow is on U.
  std::string painted = program.ask({"apply", "R U F'"})["facelets"];
  for (char& face : painted) face = "YOGWRB"[std::string_view("URFDLB").find(face)];
  const auto hold = [&](const std::string& cross) {
    return program.ask({"solve", "--state", painted, "--face-order", "URFDLB", "--method", "cfop",
                        "--cross", cross})["write_up"];
  };
  CHECK(hold("white") == hold("D"));
  CHECK(hold("white") != hold("U"));
}

}  // namespace twistbook::testing
