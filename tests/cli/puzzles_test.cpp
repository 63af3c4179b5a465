#include <numeric>

#include "base/text.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "solver/solve/method/holding.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"
#include "tests/support/write_ups.h"

namespace twistbook::testing {
namespace {

/// Replays each answer whole, and then by its hold and stages. Returns the lengths.
std::vector<int> solve_all(const Program& program, const std::string& name, const Words& scrambles,
                           const Words& options) {
  const auto puzzle = load_puzzle(name);
  const Outcome outcome =
      program.run(Words{"solve", "--puzzle", name, "--json", "--input", "-"} + options,
                  {.input = join(scrambles, "\n")});
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  std::vector<int> lengths;
  for (const std::string& line : split(outcome.out, "\n")) {
    const Json answer = Json::parse(line);
    const std::string& scramble = scrambles.at(lengths.size());
    Words parts = {scramble, answer["hold"]};
    for (const Json& stage : answer["stages"]) parts.push_back(stage["moves"]);
    REQUIRE(looks_solved(*puzzle, effect_of(*puzzle, join(parts, " "))));
    REQUIRE(looks_solved(*puzzle, effect_of(*puzzle, join({scramble, answer["solution"]}, " "))));
    lengths.push_back(answer["length"]);
  }
  REQUIRE(lengths.size() == scrambles.size());
  return lengths;
}

Words random_strings(const std::string& name, size_t count, size_t length) {
  const auto puzzle = load_puzzle(name);
  const MoveSet moves = MoveSet::usual(*puzzle);
  std::mt19937_64 random(6);
  Words strings(count);
  for (std::string& text : strings)
    text = format_moves(*puzzle, random_moves(moves, length, random));
  return strings;
}

double mean_of(const std::vector<int>& lengths) {
  return std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
}

/// Each stage's cases and longest string. None may be missing.
std::vector<std::pair<int, int>> full_stages(const Json& answer) {
  std::vector<std::pair<int, int>> stages;
  for (const Json& stage : answer["stages"]) {
    CHECK(stage["missing"] == 0);
    stages.emplace_back(stage["cases"], stage["longest"]);
  }
  return stages;
}

/// `scramble` finds its shortest strings by a join, which shares nothing with the table that
/// `optimal` reads.
void check_optimal(const Program& program, const std::string& name) {
  const Words scrambles =
      split(program.run({"scramble", "--puzzle", name, "--seed", "1", "-n", "30"}).out, "\n");
  REQUIRE(scrambles.size() == 30);
  const std::vector<int> lengths = solve_all(program, name, scrambles, {"--method", "optimal"});
  for (size_t i = 0; i < lengths.size(); ++i)
    CHECK(lengths[i] == std::ssize(split(scrambles[i], " ")));
}

/// Two rings that cross twice, with some beads alike.
const std::string kRings = R"toml(name = "rings"
alike = ["a1 a2 a3", "b1 b2 b3"]
[orbits]
beads = { pieces = "top low a1 a2 a3 a4 a5 b1 b2 b3 b4 b5" }
[[move]]
name = "L"
cycles = "(top a1 low a2 a3 a4 a5)"
[[move]]
name = "R"
cycles = "(top b1 b2 b3 b4 low b5)"
)toml";

}  // namespace

TEST_CASE("Optimal is optimal on the Tetraminx and the Pyraminx", "[long]") {
  const Program program;
  check_optimal(program, "tetraminx");
  check_optimal(program, "pyraminx");
  CHECK(full_stages(program.ask({"stats", "--puzzle", "pyraminx", "--method", "optimal"})) ==
        std::vector<std::pair<int, int>>{{933120, 11}, {81, 4}});
  CHECK(solve_all(program, "pyraminx", {"U U", "u r' L l'"}, {"--method", "optimal"}) ==
        std::vector{1, 4});
  CHECK(mean_of(solve_all(program, "pyraminx", random_strings("pyraminx", 20, 40), {})) < 20);
}

/// How many of the solves' labels begin so, where a person solves from these faces.
size_t count_human_labels(const Program& program, const std::string& puzzle,
                          const std::string& cross, const std::string& start) {
  size_t count = 0;
  for (const Json& solve : write_ups_of(program, builtin(puzzle), random_strings(puzzle, 30, 100),
                                        {"--style", "human", "--cross", cross})) {
    for (const WrittenLine& line : lines_of_write_up(solve))
      count += line.label.starts_with(start) ? 1 : 0;
  }
  return count;
}

TEST_CASE("A 4x4x4 is solved, and pays nothing for how it is held", "[long]") {
  const Program program;
  const Words beam = {"--beam", "64"};
  CHECK(mean_of(solve_all(program, "4x4x4", random_strings("4x4x4", 3, 60), beam)) < 110);
  CHECK(solve_all(program, "4x4x4", {"x2 R", "y z' Uw2", "R x y"}, beam) == std::vector{1, 1, 1});
  for (const char* solved : {"", "x y"}) {
    const Json answer = program.ask({"solve", "--puzzle", "4x4x4", solved, "--time", "1"});
    for (const Json& stage : answer["stages"]) CHECK(stage["moves"].get<std::string>().empty());
  }
  CHECK(count_human_labels(program, "4x4x4", "blue", "PLL parity") > 5);
  const std::string own = "2R2 U2 2R2 Uw2 2R2 2U2";
  write_file(program.scratch() / "mine.txt", "mine: " + own + "\n");
  program.ask({"import", program.scratch() / "mine.txt", "--puzzle", "4x4x4"});
  CHECK(mentions(program.ask({"solve", own, "--puzzle", "4x4x4", "--style", "human", "--cross",
                              "D"})["write_up"],
                 own));
}

TEST_CASE("A 5x5x5 is solved", "[long]") {
  const Program program;
  const Words beam = {"--beam", "64"};
  CHECK(solve_all(program, "5x5x5", random_strings("5x5x5", 1, 80), beam).size() == 1);
  program.ask({"search", "--puzzle", "5x5x5", "--method", "reduction"});
  CHECK(mean_of(solve_all(program, "5x5x5", random_strings("5x5x5", 3, 80), beam)) < 190);
  CHECK(solve_all(program, "5x5x5", {"x2 R"}, beam) == std::vector{1});
  CHECK(count_human_labels(program, "5x5x5", "white", "parity (") > 5);
}

TEST_CASE("A megaminx is solved", "[long]") {
  const Program program;
  CHECK(mean_of(solve_all(program, "megaminx", random_strings("megaminx", 3, 100),
                          {"--beam", "64"})) < 120);
  CHECK(count_human_labels(program, "megaminx", "BR", "inspection") == 30);
}

TEST_CASE("Five stages solve the 2x2x2x2, with the 2x2x2's optimal table", "[long]") {
  const Program program;
  CHECK(full_stages(program.ask({"search", "--puzzle", "2x2x2x2", "--method", "five-stage"})) ==
        std::vector<std::pair<int, int>>{
            {12870, 5}, {65536, 6}, {196608, 10}, {3674160, 11}, {1837080, 11}});
  const std::vector<int> lengths =
      solve_all(program, "2x2x2x2", random_strings("2x2x2x2", 500, 60), {"--no-grow"});
  CHECK(mean_of(lengths) < 43.9);
  CHECK(std::ranges::max(lengths) <= 55);
  CHECK(solve_all(program, "2x2x2x2", {"yw {1-2}IUFR"}, {}) == std::vector{0});

  const std::string log = program.scratch() / "solve.log";
  const Words solve = {"solve", "--puzzle", "2x2x2x2", "--no-grow"};
  program.ask(solve + Words{"RU {2}FO IUFR xw", "--write-log", log});
  CHECK(program.ask({"apply", "--puzzle", "2x2x2x2", "--log", log})["solved"] == true);
  CHECK(program.ask(solve + Words{"--input", log})["length"] == 0);
  const std::string cycle = "(OUFR OURB OUBL)";
  const Json found = program.ask({"lookup", "--puzzle", "2x2x2x2", cycle, "--time", "0.1"});
  CHECK(program.ask({"apply", "--puzzle", "2x2x2x2", found["results"][0]["moves"]})["cycles"] ==
        cycle);

  const Json rows = program.ask({"stats"})["processes"];
  check_optimal(program, "2x2x2");
  CHECK(solve_all(program, "2x2x2", {"L x D'", "R L'"}, {"--method", "optimal"}) ==
        std::vector{2, 0});
  CHECK(program.ask({"stats"})["processes"] == rows);
}

TEST_CASE("Fewest solves the 2x2x2x2 in three named stages, with no library", "[long]") {
  const Program program;
  const Words scrambles = random_strings("2x2x2x2", 3, 60);
  const std::vector<int> lengths = solve_all(program, "2x2x2x2", scrambles + Words{"wz"},
                                             {"--method", "fewest", "--time", "0.3"});
  CHECK(std::ranges::max(lengths) < 36);
  CHECK(lengths[3] == 0);
  CHECK_FALSE(std::filesystem::exists(program.db()));
}

TEST_CASE("A puzzle with no method gets one, which the user can edit") {
  const Program program;
  const std::string rings = program.scratch() / "rings.toml";
  write_file(rings, kRings);
  const Json first = program.ask({"solve", "--puzzle", rings, "L R2 L' R L3"});
  solve_all(program, rings, random_strings(rings, 50, 60), {"--no-grow"});
  double cases = 1;
  for (const auto& stage :
       full_stages(program.ask({"stats", "--puzzle", rings, "--method", "proposed"})))
    cases *= stage.first;
  CHECK(cases == 479001600.0 / 36);

  const std::string file = first["method_file"];
  std::string text = read_file(file);
  text.insert(text.find("[[stage]]"), "[[stage]]\nname = 'my start'\nsolve = 'top'\n");
  write_file(file, text);
  CHECK(program.ask({"solve", "--puzzle", rings, "L R"})["stages"][0]["name"] == "my start");

  text = kRings;
  write_file(rings, text.replace(text.find("b1 b2 b3 b4 low"), 5, "b2 b1"));
  CHECK(program.ask({"stats", "--puzzle", rings})["processes"] == 0);
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("Composing fills the cases that a shallow search cannot reach", "[long]") {
  const Program program;
  const std::string method = program.scratch() / "shallow.toml";
  write_file(method,
             "name = 'shallow'\nstarter_depth = 4\ncompose = true\n[[stage]]\nname = 'all'\nsolve "
             "= 'edges "
             "corners'\nat_a_time = 1\norder = 'fixed'\n");
  const auto stages = full_stages(program.ask({"search", "--method", method, "--threads", "3"}));
  const Program alone;
  alone.ask({"search", "--method", method, "--threads", "1"});
  CHECK((contents(alone.db()) == contents(program.db())));
  CHECK(stages.at(0).second > 4);
  solve_all(program, "3x3x3", random_strings("3x3x3", 20, 40), {"--method", method, "--no-grow"});
}

TEST_CASE("A substitution that does not match the borrowed puzzle is named with its line") {
  const Program program;
  const std::string method = program.scratch() / "wrong.toml";
  const auto check = [&](const std::string& moves, const std::string& message) {
    write_file(method,
               "name = 'a'\n[[stage]]\nname = 'b'\nsolve = 'corners'\n[stage.borrow]\npuzzle = "
               "'2x2x2'\nmethod = 'optimal'\non = 'O'\nmoves = {" +
                   moves + "}\n");
    program.check_refusal({"solve", "--puzzle", "2x2x2x2", "--method", method, "RO"}, 2,
                          "bad_input", message);
  };
  check("R = 'RI'", "line 9: RO' does not do what R does on the 2x2x2");
  check("R = 'RO', U = 'UO'", "line 9: no moves are given for F");
}

}  // namespace twistbook::testing
