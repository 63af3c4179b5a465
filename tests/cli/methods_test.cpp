#include <set>

#include "base/text.h"
#include "notation/move_text.h"
#include "search/listing/strings.h"
#include "solver/solve/method/holding.h"
#include "tests/support/cubes.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

double mean_length(const std::vector<Json>& answers) {
  double total = 0;
  for (const Json& answer : answers) total += answer["length"].get<double>();
  return total / static_cast<double>(answers.size());
}

Words stage_names(const Json& answer) {
  Words names;
  for (const Json& stage : answer["stages"]) names.push_back(stage["name"]);
  return names;
}

void check_holds(const Program& program) {
  const Words scrambles = cube_scrambles(30);
  const auto solve = [&](const char* method) {
    return solve_cubes(program, scrambles, {"--method", method});
  };
  const std::vector<Json> fast = solve("fast");
  const std::vector<Json> best = solve("best24");
  const std::vector<Json> better = solve("best48");
  const std::vector<Json> worst = solve("worst24");
  for (size_t i = 0; i < scrambles.size(); ++i) {
    std::map<std::string, int> by_hold;
    for (const Json& tried : best[i]["holds"]) by_hold[tried["hold"]] = tried["length"];
    REQUIRE(by_hold.size() == 24);
    const auto range =
        std::ranges::minmax_element(by_hold, {}, &std::pair<const std::string, int>::second);
    CHECK(best[i]["length"] == range.min->second);
    CHECK(best[i]["length"] == by_hold[best[i]["hold"]]);
    CHECK(worst[i]["length"] == range.max->second);
    CHECK(fast[i]["length"] == by_hold[""]);
    CHECK(better[i]["holds"].size() == 48);
    CHECK(better[i]["length"] <= best[i]["length"]);
  }
}

void check_cfop(const Program& program) {
  const Words scrambles = cube_scrambles(8);
  const Words cfop = {"--method", "cfop"};
  const std::vector<Json> wide =
      solve_cubes(program, scrambles, cfop + Words{"--beam", "3000", "--threads", "1"});
  CHECK(wide == solve_cubes(program, scrambles, cfop + Words{"--beam", "3000", "--threads", "3"}));
  CHECK(stage_names(wide[0]) ==
        Words{"cross", "first pair", "second pair", "third pair", "fourth pair", "last layer"});
  CHECK(mean_length(wide) < 30);
  CHECK(mean_length(wide) + 3 <
        mean_length(solve_cubes(program, scrambles, cfop + Words{"--beam", "1"})));
  const Goal top_cross =
      Goal(cube().layout()).with_home(cube().layout().parse_pieces("last-edges"));
  const Json fixed =
      solve_cubes(program, {scrambles[0]}, cfop + Words{"--cross", "U", "--time", "0.05"})[0];
  const std::string hold = fixed["hold"];
  CHECK(top_cross.met_by(effect_of(cube(), join({scrambles[0], "[", hold.empty() ? "x x'" : hold,
                                                 ":", fixed["stages"][0]["moves"], "]"},
                                                " "))));
}

void check_sample(const Program& program) {
  const Json sample = program.ask({"stats", "--method", "fast", "--sample", "50"})["sample"];
  CHECK(sample["unsolved"] == 0);
  for (const Json& stage : sample["stages"]) {
    double count = 0;
    double total = 0;
    for (const Json& bar : stage["histogram"]) {
      count += bar["count"].get<double>();
      total += bar["count"].get<double>() * bar["length"].get<double>();
    }
    CHECK(count == 50);
    CHECK(std::abs(total / 50 - stage["mean"].get<double>()) < 1e-9);
    CHECK(stage["costliest"][0]["length"] == stage["max"]);
  }
  CHECK(sample["stages"].size() == 3);
}

void check_insert(const Program& program) {
  // The skeleton is a solution with two 3-cycles taken out.
  const std::string scramble = "(R U F2 [R U R', D] L D' B [R' D' R, U2] R2 F)'";
  const Json answer = program.ask({"insert", scramble, "--skeleton", "R U F2 L D'", "--inverse",
                                   "F' R2 B'", "--limit", "3", "--no-grow"});
  CHECK(mentions(answer["leaves"], "corners"));
  REQUIRE(answer["results"].size() == 3);
  CHECK(answer["results"][0]["length"] <= 24);
  for (const Json& result : answer["results"])
    CHECK(cube_is_solved({scramble, result["solution"]}));
  const Json single =
      program.ask({"insert", "(F [R U R', D] D B)'", "--skeleton", "F D B y", "--no-grow"});
  CHECK(single["leaves"] == "3 corners");
  CHECK(single["results"][0]["length"] <= 9);
  CHECK(single["results"][0]["insertions"].size() == 1);
  CHECK(program.ask({"insert", "R", "--skeleton", "R'"})["results"][0]["length"] == 1);
}

}  // namespace

// One test, since they share a library that takes a while to grow.
TEST_CASE("The human methods solve, each step named", "[long]") {
  const Program program;
  check_holds(program);
  check_cfop(program);
  check_sample(program);
  const Words scrambles = cube_scrambles(8);
  const std::vector<Json> fewest =
      solve_cubes(program, scrambles, {"--method", "fewest", "--beam", "3000"});
  CHECK(mean_length(fewest) < 26.5);
  CHECK(mentions(Json(fewest).dump(), "\"inverse\":true"));
  CHECK(mentions(Json(fewest).dump(), "\"insertion\":{"));
  check_insert(program);
  CHECK(stage_names(solve_cubes(program, scrambles, {"--method", "petrus", "--beam", "200"})[0]) ==
        Words{"2x2x2", "2x2x3", "orient edges", "square", "last pair", "last layer"});
  for (const Json& answer :
       solve_cubes(program, scrambles, {"--method", "roux", "--beam", "200", "--no-spans"})) {
    CHECK(answer["stages"].back()["moves"].get<std::string>().find_first_not_of("UM2' ") ==
          std::string::npos);
  }
}

TEST_CASE("The ways to finish a step are those that brute force finds") {
  const Program program;
  const std::string scramble = "R F' D2 L";
  const Goal cross = Goal(cube().layout()).with_home(cube().layout().parse_pieces("cross"));
  const Effect state = effect_of(cube(), scramble);
  std::set<std::string> expected;
  walk_canonical_strings(MoveSet::usual(cube()), 5, [&](const Word& word, int) {
    if (!cross.met_by(state.then(cube().effect_of(word)))) return true;
    const std::string text = format_moves(cube(), word);
    // The one move that keeps the cross may hide before its opposite.
    const auto face_from_end = [&](size_t back) {
      return cube().moves()[word[word.size() - back]].name[0];
    };
    if (face_from_end(2) != 'U' || face_from_end(1) != 'D') expected.insert(text);
    return false;
  });
  const Json answer = program.ask(
      {"ways", scramble, "--method", "cfop", "--stage", "cross", "--cross", "D", "--extra", "2"});
  std::set<std::string> found;
  for (const Json& way : answer["ways"]) found.insert(way["moves"].get<std::string>());
  CHECK(answer["ways"][0]["length"] == 3);
  CHECK(found.size() > 1);
  CHECK(found == expected);

  const Json pair =
      program.ask({"ways", "R U R'", "--method", "cfop", "--style", "shortest"})["ways"][0];
  CHECK(pair == Json{{"moves", "R U' R'"},
                     {"length", 3},
                     {"extra", 0},
                     {"stage", "fourth pair"},
                     {"pieces", "FR,DFR"}});
  program.check_refusal({"ways", "R", "--method", "cfop", "--stage", "pear"}, 2, "bad_input",
                        "use one of cross, 1st pair");
  program.check_refusal({"ways", "R F L B", "--method", "cfop", "--stage", "last layer"}, 1,
                        "not_found", "the stages before it");
}

TEST_CASE("Insert grows what it needs on a small puzzle too") {
  const Program program;
  const Json answer =
      program.ask({"insert", "--puzzle", "tetraminx", "B [R, U] L", "--skeleton", "L' B'"});
  CHECK(answer["leaves"] == "3 edges");
  CHECK(answer["results"][0]["length"] == 6);
}

TEST_CASE("A stage that its moves cannot reach is named before any search") {
  const Program program;
  const std::string method = program.scratch() / "mine.toml";
  const std::string start =
      "name = 'mine'\n[[stage]]\nname = 'start'\nsolve = 'f2l'\nat_a_time = 1\norder = 'fixed'\n";
  const auto check = [&](const std::string& rest, const std::string& message) {
    write_file(method, start + "[[stage]]\nname = 'end'\nsolve = 'last-layer'\n" + rest);
    program.check_refusal({"search", "--method", method}, 2, "bad_input", message);
    CHECK_FALSE(std::filesystem::exists(program.db()));
  };
  check("moves = 'R,U'\n",
        "stage 'end': it cannot be reached: the moves U,R solve only 1296 of its 62208 cases");
  check("may_disturb = 'f2l'\n", "over the limit of 5000000");
  check("moves = 'M,U'\n", "line 10: a stage's moves must be among the method's");
  check("units = ['last-edges']\n",
        "line 10: the units and the stage's goal differ in last-corners");
  program.check_refusal({"solve", "R", "--method", "cfop", "--cross", "up"}, 2, "bad_input",
                        "--cross takes faces");
}

}  // namespace twistbook::testing
