// A first solve searches no more than it must, and costs the later ones nothing.

#include "solver/solve/method/holding.h"
#include "tests/support/cubes.h"

namespace twistbook::testing {
namespace {

const std::string kScramble = "R U2 F' L D B2 U R' F D2 L' B U' F2 R D L2 B' U F";

}  // namespace

TEST_CASE("A first solve does not search for a stage that the library answers") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "12"});
  const std::string path = program.scratch() / "mine.toml";
  write_file(path, R"(name = "mine"
given = "centres f2l"
[[stage]]
name = "orient"
orient = "last-layer"
[[stage]]
name = "permute"
solve = "last-layer"
)");
  const std::string sune = "R U R' U R U2 R'";
  const Outcome first = run(program.command({"solve", "--method", path, "--json", sune}));
  CHECK(cube_is_solved({sune, Json::parse(first.out)["solution"]}));
  CHECK(mentions(first.err, "permute: "));
  CHECK_FALSE(mentions(first.err, "orient: "));
  CHECK_FALSE(mentions(run(program.command({"solve", "--method", path, sune})).err, "starter"));
}

TEST_CASE("A starter library is never too small to solve from", "[long]") {
  // This one's last stage has few cases, and only long strings.
  const Program program;
  for (const std::string& scramble : cube_scrambles(5)) {
    const Json solved =
        program.ask({"solve", "--method", "layer-by-layer", "--style", "shortest", scramble});
    CHECK(cube_is_solved({scramble, solved["solution"]}));
  }
}

TEST_CASE("What a first solve leaves out, a search for the method still finds", "[long]") {
  const Program started;
  const Words method = {"--method", "cfop", "--style", "shortest"};
  const Json solved = started.ask(Words{"solve", kScramble, "--beam", "50"} + method);
  CHECK(cube_is_solved({kScramble, solved["solution"]}));
  const auto missing = [&] { return started.ask(Words{"stats"} + method)["stages"][0]["missing"]; };
  CHECK(missing() > 0);
  started.ask({"search", "--method", "cfop", "--depth", "8"});
  CHECK(missing() == 0);
}

TEST_CASE("The 4x4x4 is solved by subgroups, and scrambled to random states", "[long]") {
  const Program program;
  const Puzzle& puzzle = builtin("4x4x4");
  const Words scramble = {"scramble", "--puzzle", "4x4x4", "--seed", "29", "--count", "6"};
  const Json made = program.ask(scramble);
  CHECK(made["uniform"] == true);
  CHECK(program.ask(scramble + Words{"--threads", "1"}) == made);
  size_t moves = 0;
  for (const Json& one : made["scrambles"]) {
    const std::string string = one["moves"];
    CHECK(split(string, " ").size() <= 58);
    const Json solved =
        program.ask({"solve", "--puzzle", "4x4x4", "--method", "fewest", "--beam", "500", string});
    CHECK(looks_solved(puzzle,
                       effect_of(puzzle, string + " " + solved["solution"].get<std::string>())));
    moves += solved["length"].get<size_t>();
  }
  CHECK(moves <= size_t{6} * 50);
}

}  // namespace twistbook::testing
