// Any effect from the command line: a string at once, then better ones, then the proven shortest.

#include <csignal>
#include <filesystem>

#include "tests/support/cubes.h"

namespace twistbook::testing {
namespace {

/// Each is a shortest string, as vcube agrees.
const std::string kFourteen = "F2 D' L B2 R' U F' D2 L2 B U' R D B'";
const std::string kSixteen = "R U2 F' D L2 B' U R2 D' F L' B2 U' R D2 F";

bool performs(const Json& result, const std::string& moves) {
  return effect_of(cube(), result["moves"]) == effect_of(cube(), moves);
}

}  // namespace

TEST_CASE("A random state gets a short string, which is stored and then bettered", "[long]") {
  const Program program;
  const std::string scramble = cube_scrambles(1).front();
  const Words lookup = {"lookup", "--like", scramble, "--memory", "40M"};
  const Json first = program.ask(lookup + Words{"--time", "2s"});
  const Json& best = first["results"][0];
  CHECK(performs(best, scramble));
  CHECK(best["length"] <= 21);
  CHECK(best["proven_shortest"] == false);
  CHECK(best["source"] == "search");

  const Json stored = program.ask(lookup + Words{"--stored-only"});
  CHECK(stored["results"][0]["moves"] == best["moves"]);
  CHECK(stored["lower_bound"] == first["lower_bound"]);
  const Json again = program.ask(lookup + Words{"--time", "2s"});
  CHECK(again["results"][0]["length"] <= best["length"]);
  CHECK(again["lower_bound"] >= first["lower_bound"]);
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("Ctrl-C keeps the best string and the bound, and a proof goes on from there",
          "[long][alone]") {
  const Program program;
  const std::string tables = program.scratch() / "tables";
  const Words lookup = {"lookup", "--optimal", "--memory", "100M", "--tables", tables, "--like"};
  const std::string scramble = cube_scrambles(2).back();
  Child child(program.command(lookup + Words{scramble, "--json"}));
  REQUIRE(child.wait_for_message("the table: ready"));
  child.signal(SIGINT);
  const Outcome stopped = child.wait();
  CHECK(stopped.status == 130);
  CHECK(mentions(stopped.err, "so far: "));
  CHECK(mentions(stopped.err, "building a distance table of 38."));
  const Json kept = program.ask({"lookup", "--stored-only", "--like", scramble});
  CHECK(kept["results"][0]["moves"] == Json::parse(stopped.out)["results"][0]["moves"]);
  CHECK(performs(kept["results"][0], scramble));
  CHECK(kept["lower_bound"] >= 14);

  // Length 16 takes several seconds, so these runs finish only if they add up.
  Json answer;
  for (int runs = 0; runs < 30 && answer["lower_bound"] != 17; ++runs)
    answer = program.ask(lookup + Words{scramble, "--time", "2s", "--threads", "1"});
  CHECK(answer["lower_bound"] == 17);

  const Json proven = program.ask(lookup + Words{kSixteen});
  CHECK(performs(proven["results"][0], kSixteen));
  CHECK(proven["results"][0]["length"] == 16);
  CHECK(proven["results"][0]["proven_shortest"] == true);
  CHECK(program.ask({"solve", "--method", "optimal", "--memory", "100M", "--tables", tables,
                     kSixteen})["length"] == 16);
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(tables)) == 1);
}

TEST_CASE("The optimal method and lookup agree, on any number of threads", "[long]") {
  const Program program;
  const Words solve = {"solve", "--method", "optimal", "--memory", "40M"};
  const Json answer = program.ask(solve + Words{kFourteen});
  CHECK(answer["length"] == 14);
  CHECK(cube_is_solved({kFourteen, answer["solution"]}));
  CHECK(program.ask(solve + Words{kFourteen, "--threads", "1"}) == answer);
  CHECK(program.ask({"lookup", "--optimal", "--like", kFourteen})["lower_bound"] == 14);
  program.check_refusal(solve + Words{cube_scrambles(1).front(), "--time", "1s"}, 1, "not_found",
                        "was stopped");
}

TEST_CASE("Every shortest string is listed, in the metric that is asked for") {
  const Program program;
  const std::string checkered = "R2 L2 U2 D2 F2 B2";
  // Its three axes may come in any order.
  CHECK(program.ask({"lookup", "--all", "--like", checkered})["results"].size() == 6);
  const Json solved = program.ask({"solve", "--method", "optimal", "--all", checkered});
  CHECK(solved["solutions"].size() == 6);
  for (const Json& solution : solved["solutions"]) CHECK(cube_is_solved({checkered, solution}));

  // The shortest in face turns has more quarter turns than this.
  const std::string edges = "R U' R U R U R U' R' U' R2";
  const Json quarters = program.ask({"solve", "--method", "optimal", "--metric", "qtm", edges});
  CHECK(quarters["length"] ==
        program.ask({"lookup", "--optimal", "--metric", "qtm", "--like", edges})["lower_bound"]);
  CHECK(quarters["length"] <= 12);

  const Json tetraminx =
      program.ask({"solve", "--puzzle", "tetraminx", "--method", "optimal", "--all", "U R L' B"});
  CHECK(tetraminx["solutions"] == Json::array({"B' L R' U'"}));
}

TEST_CASE("The optimal method and lookup agree in slice turns", "[long]") {
  const Program program;
  // Three pairs of its thirteen turns are slices, and L2 U B' E M2 S R' D2 is shorter still.
  const std::string scramble = "F2 D' R L' B2 U' D F R2 F' B U L2";
  const Words counting = {"--metric", "stm", "--memory", "40M"};
  const Json solved = program.ask(Words{"solve", "--method", "optimal", scramble} + counting);
  CHECK(solved["length"] == 8);
  CHECK(cube_is_solved({scramble, solved["solution"]}));
  const Json found = program.ask(Words{"lookup", "--optimal", "--like", scramble} + counting);
  CHECK(found["lower_bound"] == 8);
  CHECK(found["results"][0]["proven_shortest"] == true);
  CHECK(performs(found["results"][0], scramble));
}

TEST_CASE("What cannot go with a proof is refused") {
  const Program program;
  const auto refuses = [&](const Words& arguments, const std::string& part) {
    program.check_refusal(arguments, 2, "bad_input", part);
  };
  refuses({"lookup", "(UF UR UB)", "--optimal", "--stored-only"}, "--stored-only");
  refuses({"lookup", "(UF UR UB)", "--optimal", "--rank", "ergonomic"}, "rank by length");
  refuses({"lookup", "(UF UR UB)", "--tables", ""}, "--tables");
  refuses({"solve", "R U", "--all"}, "a method of one step");
  refuses({"solve", "R U", "--method", "optimal", "--metric", "stm", "--moves", "R,U,M"},
          "lookup --optimal");
}

TEST_CASE("Scrambles of the cube are as short as a competition's") {
  const Program program;
  const Words scramble = {"scramble", "--seed", "sixteen", "--count", "12"};
  const Json made = program.ask(scramble);
  CHECK(made["uniform"] == true);
  REQUIRE(made["scrambles"].size() == 12);
  for (const Json& one : made["scrambles"])
    CHECK(split(one["moves"].get<std::string>(), " ").size() <= 21);
  CHECK(program.ask(scramble + Words{"--threads", "1"}) == made);
}

}  // namespace twistbook::testing
