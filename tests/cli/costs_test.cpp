// Solves that are shortest in another metric, easiest, or held to some moves.

#include "notation/move_list.h"
#include "puzzle/respelling.h"
#include "tests/support/cubes.h"

namespace twistbook::testing {
namespace {

int total_in(Metric metric, const std::vector<Json>& answers) {
  int total = 0;
  for (const Json& answer : answers) {
    const Moves moves = parse_moves(cube(), answer["solution"].get<std::string>());
    total += cube().length_of(Respeller(cube()).for_metric(moves, metric), metric);
  }
  return total;
}

}  // namespace

TEST_CASE("The tables of a method are shortest in the metric that is asked for", "[long]") {
  const Program program;
  const Words qtm = {"--puzzle", "tetraminx", "--metric", "qtm"};
  const Words pocket = {"--puzzle", "2x2x2", "--metric", "qtm"};
  const Json scrambles = program.ask({"scramble", "--puzzle", "2x2x2", "--seed", "q", "-n", "6"});
  for (const Json& scramble : scrambles["scrambles"]) {
    const Json shortest =
        Program().ask(Words{"lookup", "--optimal", "--like", scramble["moves"]} + pocket);
    CHECK(program.ask(Words{"solve", scramble["moves"], "--method", "optimal"} +
                      pocket)["length"] == shortest["results"][0]["length"]);
  }
  const Json grown = program.ask(Words{"grow", "--time", "20s"} + qtm);
  CHECK(grown["after"] <= grown["before"]);
  CHECK(program.ask({"stats"})["runs"].back()["means"][0]["method"] == "layers in qtm");
}

TEST_CASE("A solve for one metric beats another's in it", "[long]") {
  const Program program;
  const Words scrambles = cube_scrambles(6);
  for (const auto& [method, metric] :
       {std::pair("fast", Metric::qtm), {"zz", Metric::qtm}, {"roux", Metric::stm}}) {
    INFO(method);
    const Words options = {"--method", method, "--beam", "300"};
    const std::vector<Json> own =
        solve_cubes(program, scrambles, options + Words{"--metric", metric_name(metric)});
    CHECK(total_in(metric, own) + 3 < total_in(metric, solve_cubes(program, scrambles, options)));
    CHECK(total_in(metric, {own[0]}) == own[0]["length"]);
  }
}

TEST_CASE("A solve that is ranked by ease costs less, as apply counts it", "[long]") {
  const Program program;
  const Words scrambles = cube_scrambles(4);
  for (const std::string method : {"zz", "domino"}) {
    INFO(method);
    const Words options = {"--method", method, "--beam", "300"};
    const auto cost_of = [&](const Json& answer) {
      return program.ask({"apply", answer["solution"]})["cost"].get<int>();
    };
    int saved = 0;
    for (const Json& answer : solve_cubes(program, scrambles, options)) saved += cost_of(answer);
    for (const Json& answer :
         solve_cubes(program, scrambles, options + Words{"--rank", "ergonomic"})) {
      CHECK(answer["cost"] == cost_of(answer));
      saved -= cost_of(answer);
    }
    // A live stage searches by length, and gains too little to show on so few.
    if (method == "zz") CHECK(saved > 60);
  }
  CHECK(program.ask({"stats", "--method", "zz", "--rank", "ergonomic", "--sample", "2", "--beam",
                     "9"})["sample"]["cost"] > 400);
  program.check_refusal({"stats", "--rank", "ergonomic"}, 2, "bad_input", "--method");
}

TEST_CASE("A solve keeps to the moves that it is given, in its stages too", "[long]") {
  const Program program;
  const auto check = [&](const Words& scrambles, const std::string& method,
                         const std::string& list) {
    const MoveSet allowed = parse_move_set(cube(), list);
    for (const Json& answer :
         solve_cubes(program, scrambles, {"--method", method, "--moves", list, "--beam", "30"})) {
      CHECK(allowed.contains_all(parse_moves(cube(), answer["solution"].get<std::string>())));
      for (const Json& stage : answer["stages"])
        CHECK(allowed.contains_all(parse_moves(cube(), stage["moves"].get<std::string>())));
    }
  };
  check(cube_scrambles(2), "domino", "U,D,R,L,F");
  check(cube_scrambles(2), "zz", "U,R,L,F,B");
  check({"R U2 R' U R2 U' R U2 R2 U R' U' R"}, "fast", "R,U");
  program.check_refusal({"solve", "F", "--moves", "R,U"}, 2, "impossible", "impossible");
  program.check_refusal({"solve", "F", "--method", "roux", "--moves", "U,D,R,L,F,B"}, 2,
                        "bad_input", "cannot be reached");
}

TEST_CASE("A solve goes on in the user's own hold, after wide turns too", "[long]") {
  const Program program;
  const std::string scramble = "R U R' F2 L D' B U2";
  const std::string own = "z2 (D2 B') U R'";
  const Json answer =
      program.ask({"solve", scramble, "--method", "zz", "--beam", "20", "--after", own + " Fw2"});
  CHECK(cube_is_solved({scramble, answer["solution"]}));
  check_stages(scramble, answer);
  const Json after_cross = program.ask({"solve", "B' D' B R F2 L' U", "--after", "z2 D' R F2 L'"});
  CHECK(after_cross["hold"] == "z2");
  CHECK(after_cross["stages"][0]["moves"] == "D' R F2 L'");
  CHECK(program.ask({"solve", "R U", "--after", "U' R'"})["solution"] == "U' R'");
}

TEST_CASE("grow guides a search for the last cases of a step, where a join would take longer",
          "[long]") {
  const Program program;
  write_file(program.scratch() / "top.toml",
             "name = 'top'\nmoves = 'U,D,R2,L2,F2,B2'\ngiven = 'edges'\nspans = false\n"
             "[[stage]]\nname = 'rest'\nsolve = 'corners'\n");
  const Outcome grown =
      program.run({"grow", "--method", program.scratch() / "top.toml", "--time", "2m", "--json"});
  INFO(grown.err);
  CHECK(mentions(grown.err, "searching for the last"));
  const Json stage = Json::parse(grown.out)["methods"][0]["stages"][0];
  CHECK(stage["cases"] == 20160);
  CHECK(stage["missing"] == 0);
}

}  // namespace twistbook::testing
