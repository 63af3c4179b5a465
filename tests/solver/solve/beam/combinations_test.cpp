// Keys of a method file, and options of `solve`, that no code joins but the one beam.

#include "tests/support/cubes.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {
namespace {

/// Three stages for the 2x2x2. Each of `keys` goes at the top, or into the stage of its number.
std::string pocket_method(const Program& program, const std::array<std::string, 4>& keys) {
  write_file(program.scratch() / "method.toml",
             "name = 'mixed'\nstarter_depth = 11\n" + keys[0] +
                 "\n[[stage]]\nname = 'orient'\norient = 'corners'\n" + keys[1] +
                 "\n[[stage]]\nname = 'separate'\ngather = 'last-layer'\n" + keys[2] +
                 "\n[[stage]]\nname = 'permute'\nsolve = 'corners'\n" + keys[3]);
  return program.scratch() / "method.toml";
}

/// Every stage of some solves, each of which has been replayed.
std::vector<Json> solve_pockets(const Program& program, const std::string& method) {
  const Puzzle& pocket = builtin("2x2x2");
  std::mt19937_64 random(3);
  Words scrambles(4);
  for (std::string& text : scrambles)
    text = format_moves(pocket, random_moves(MoveSet::usual(pocket), 25, random));
  const Outcome outcome =
      program.run({"solve", "--puzzle", "2x2x2", "--method", method, "--json", "--input", "-"},
                  {.input = join(scrambles, "\n")});
  INFO(outcome.err << outcome.out);
  REQUIRE(outcome.status == 0);
  const Words lines = split(outcome.out, "\n");
  REQUIRE(lines.size() == scrambles.size());
  std::vector<Json> stages;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Json answer = Json::parse(lines[i]);
    REQUIRE(looks_solved(
        pocket, effect_of(pocket, scrambles[i] + " " + answer["solution"].get<std::string>())));
    stages.insert(stages.end(), answer["stages"].begin(), answer["stages"].end());
  }
  return stages;
}

}  // namespace

TEST_CASE("Live stages may be made on the inverse scramble") {
  const Program program;
  const std::vector<Json> stages =
      solve_pockets(program, pocket_method(program, {"live = true\nseconds = 0\ninverse = true"}));
  CHECK(std::ranges::any_of(stages, [](const Json& stage) { return stage.contains("inverse"); }));
  CHECK_FALSE(std::filesystem::exists(program.db()));
}

TEST_CASE("A method may mix stored and live stages", "[long]") {
  const Program program;
  for (const Json& stage :
       solve_pockets(program, pocket_method(program, {"beam = 20", "", "live = true", ""})))
    CHECK(stage["processes"].size() == (stage["name"] == "separate" ? 0 : stage["steps"].size()));
}

TEST_CASE("Each pair of a method's keys works, on stored and on live stages", "[long]") {
  const Words keys = {"holds = 'all'",
                      "keep = 'longest'",
                      "runner_up = 'separate'",
                      "beam = 10",
                      "setup = 1",
                      "inverse = true",
                      "seconds = 0",
                      "insertions = { pieces = 3, depth = 8 }"};
  const Program program;
  for (const char* stage_key : {"", "live = true"}) {
    for (size_t first = 0; first < keys.size(); ++first) {
      for (size_t second = 0; second < first; ++second) {
        INFO(keys[first] << ", " << keys[second] << ", " << stage_key);
        CHECK(solve_pockets(program, pocket_method(program, {keys[first] + "\n" + keys[second],
                                                             stage_key, stage_key, ""}))
                  .size() >= 8);
      }
    }
  }
}

TEST_CASE("A beam shortens solves by the user's own algorithms", "[long]") {
  const Program program;
  const Cells sheet = {{"Sune", "R U R' U R U2 R'"},
                       {"Line", "F R U R' U' F'"},
                       {"Hook", "f R U R' U' f'"},
                       {"T", "R U R' U' R' F R2 U' R' U' R U R' F'"},
                       {"Ua", "M2 U M U2 M' U M2"}};
  import_text(program, "mine.csv", as_delimited(sheet, ','));
  const Words scrambles = cube_scrambles(4);
  const auto total_length = [&](const Words& options) {
    int total = 0;
    for (const Json& answer : solve_cubes(program, scrambles, Words{"--only", "mine"} + options)) {
      total += answer["length"].get<int>();
      for (const Json& step : answer["stages"].back()["steps"])
        CHECK((std::ranges::count(sheet, Words{step["name"], step.value("spelling", "")}) > 0 ||
               step["name"] == "align"));
    }
    return total;
  };
  CHECK(total_length({"--beam", "100"}) + 8 < total_length({"--style", "shortest"}));
}

}  // namespace twistbook::testing
