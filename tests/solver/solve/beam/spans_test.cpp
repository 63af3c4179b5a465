#include "tests/support/cubes.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {

TEST_CASE("An imported string spans the stages that are left, unless they are kept apart") {
  const Program program;
  // It keeps the first layer, and changes both the others.
  const std::string string = "R U R' U R U2 R' U2 R U' R' U' F' U F";
  import_text(program, "mine.txt", "Mine: " + string + "\n");
  // A mirrored, inverted image of it.
  const Words solve = {"solve", "L' U' L U' L' U2 L U2 L' U L U F U' F'", "--no-grow"};
  const Json answer = program.ask(solve);
  REQUIRE(answer["stages"].size() == 2);
  CHECK(answer["stages"][0]["name"] == "first layer");
  const Json& stage = answer["stages"][1];
  CHECK(answer["length"] == 15);
  CHECK(stage["spans"] == Json{"middle layer", "last layer"});
  CHECK(stage["name"] == "middle layer + last layer");
  check_stages(solve[1], answer);
  const std::string id = stage["processes"].at(0);
  CHECK(mentions(program.run(solve + Words{"--ids"}).out, "process " + id));
  CHECK(program.ask({"list", id})["processes"].at(0)["length"] == 15);
  CHECK(program.ask({"lookup", "--like", string, "--stored-only"})["results"][0]["process"]
            .get<std::string>() == id);

  program.check_refusal(solve + Words{"--no-spans"}, 1, "not_found", "last layer");
  program.check_refusal(solve + Words{"--method", "beginner", "--style", "shortest"}, 1,
                        "not_found", "no strings");
  CHECK(program.ask(solve + Words{"--method", "beginner", "--spans"})["length"] == 15);
  CHECK(program.ask(solve + Words{"--method", "cfop", "--cross", "D", "--beam", "10"})["length"] ==
        15);
  program.check_refusal(solve + Words{"--only", "mine", "--spans"}, 2, "bad_input", "--spans");
}

TEST_CASE("A lookup of the whole scramble leaves the first stage a stage of its own", "[long]") {
  const Program program;
  const std::string scramble = "D2 F2 U' B2 R' B' D L' F' U' R2";
  program.ask({"lookup", "--like", scramble});
  REQUIRE(program.ask({"lookup", "--like", scramble, "--stored-only"})["results"][0]["length"] ==
          11);
  const Json after = program.ask({"solve", scramble});
  CHECK(after["stages"].at(0)["name"] == "first layer");
  CHECK(after["stages"].size() > 1);
  const Json cfop = program.ask({"solve", scramble, "--method", "cfop", "--beam", "10"});
  CHECK(cfop["stages"].at(0)["name"] == "cross");
}

TEST_CASE("A deeper library never lengthens a mean", "[long]") {
  const Program program;
  const Words scrambles = cube_scrambles(100);
  int shortest = INT32_MAX;
  const auto check_after = [&](const Words& search) {
    program.ask(Words{"search"} + search);
    int total = 0;
    for (const Json& answer : solve_cubes(program, scrambles, {"--no-grow"}))
      total += answer["length"].get<int>();
    INFO(join(search, " "));
    CHECK(total < shortest);
    shortest = total;
  };
  for (const char* depth : {"10", "11", "12", "13"})
    check_after({"--method", "fast", "--depth", depth});
  check_after({"--keep", "first-layer,BR,BL", "--depth", "12", "--per-effect", "1"});
}

}  // namespace twistbook::testing
