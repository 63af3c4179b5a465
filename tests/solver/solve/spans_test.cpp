#include "tests/support/cubes.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {

TEST_CASE("An imported string spans the stages that are left, unless they are kept apart") {
  const Program program;
  const std::string string = "R U2 F' L D B2 U R' F2 D' L2";
  import_text(program, "mine.txt", "Mine: " + string + "\n");
  // A mirrored, inverted image of it.
  const Words solve = {"solve", "L' U2 F R' D' B2 U' L F2 D R2", "--no-grow"};
  const Json answer = program.ask(solve);
  REQUIRE(answer["stages"].size() == 1);
  const Json& stage = answer["stages"][0];
  CHECK(answer["length"] == 11);
  CHECK(stage["spans"] == Json{"first layer", "middle layer", "last layer"});
  CHECK(stage["name"] == "first layer + middle layer + last layer");
  check_stages(solve[1], answer);
  const std::string id = stage["processes"].at(0).dump();
  CHECK(mentions(program.run(solve).out, "process " + id));
  CHECK(program.ask({"list", id})["processes"].at(0)["length"] == 11);
  CHECK(
      program.ask({"lookup", "--like", string, "--stored-only"})["results"][0]["process"].dump() ==
      id);

  program.check_refusal(solve + Words{"--no-spans"}, 1, "not_found", "first layer");
  program.check_refusal(solve + Words{"--method", "beginner"}, 1, "not_found", "no strings");
  CHECK(program.ask(solve + Words{"--method", "beginner", "--spans"})["length"] == 11);
  CHECK(program.ask(solve + Words{"--method", "petrus", "--beam", "10"})["length"] == 11);
  program.check_refusal(solve + Words{"--only", "mine", "--spans"}, 2, "bad_input", "--spans");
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
