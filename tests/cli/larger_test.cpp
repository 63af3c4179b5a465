// The big cubes, megaminx, skewb and FTO, as their owners use them.

#include "base/text.h"
#include "notation/cycles.h"
#include "solver/solve/method/holding.h"
#include "solver/solve/method/method.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {

TEST_CASE("The larger puzzles have as many states at each depth as twsearch counts") {
  const Program program;
  const std::map<std::string, Counts> expected = {{"4x4x4", {1, 36, 1026, 28146}},
                                                  {"5x5x5", {1, 36, 1026, 28836}},
                                                  {"megaminx", {1, 48, 1536, 43520}},
                                                  {"skewb", {1, 8, 48, 288, 1728, 10248}},
                                                  {"fto", {1, 16, 208, 2688}}};
  for (const auto& [puzzle, counts] : expected) {
    const Json answer = program.ask({"search", "--puzzle", puzzle, "--count-only", "--depth",
                                     std::to_string(counts.size() - 1)});
    Counts found;
    for (const Json& level : answer["levels"]) found.push_back(level["effects"]);
    CHECK(found == counts);
  }
}

TEST_CASE("A cycle of a few pieces on a large puzzle has a string at once", "[long]") {
  const Program program;
  for (const auto& [name, cycle] : std::map<std::string, std::string>{
           {"4x4x4", "(UFr UBl DFl)"}, {"5x5x5", "(Uf Fu Rb)"}, {"megaminx", "(U_F U_R D_B)"}}) {
    const Puzzle& puzzle = builtin(name);
    const Json found =
        program.ask({"lookup", cycle, "--puzzle", name, "--time", "1s"})["results"].at(0);
    CHECK(effect_of(puzzle, found["moves"]) == parse_cycles(puzzle.layout(), cycle));
  }
}

TEST_CASE("Centres that look alike trade places only where that is asked for") {
  const Program program;
  const Words lookup = {"lookup", "(Ufr Ubr Ubl)", "--puzzle", "4x4x4", "--time", "1s"};
  CHECK(program.ask(lookup + Words{"--alike"})["results"].at(0)["length"] == 0);
  CHECK(program.ask(lookup)["results"].at(0)["length"] > 0);
  program.check_refusal({"lookup", "(UF UR UB)", "--alike"}, 2, "bad_input", "look alike");
}

TEST_CASE("A big cube's facelets are read as they are printed") {
  const Program program;
  for (const char* name : {"4x4x4", "5x5x5"}) {
    const std::string facelets = program.ask({"apply", "Rw U", "--puzzle", name})["facelets"];
    const Words state = {"--state", facelets, "--puzzle", name};
    CHECK(program.ask(Words{"apply", "U' Rw'"} + state)["solved"] == true);
    CHECK(program.ask(Words{"apply", "U' R'"} + state)["solved"] == false);
  }
}

TEST_CASE("A set is cut down to the cases within some pieces") {
  const Program program;
  const Words generate = {"generate", "3-cycles", "--within"};
  // Four triples of edges, each two ways round and flipped in four ways.
  CHECK(program.ask(generate + Words{"last-edges"})["solved"] == 4 * 2 * 4);
  program.check_refusal(generate + Words{"UF,UR"}, 2, "bad_input", "no case");
}

TEST_CASE("Each kind of piece has a share of a set's time", "[long][alone]") {
  const Program program;
  const Json set = program.ask({"generate", "3-cycles", "--puzzle", "megaminx", "--within",
                                "U_F,U_R,U_L,U_R_F,U_F_L,U_BR_R", "--time", "8s"});
  CHECK(set["solved"] == 2 * 4 + 2 * 9);
}

TEST_CASE("A megaminx's scramble is the WCA's seven rows") {
  const Program program;
  const Json answer = program.ask({"scramble", "--puzzle", "megaminx", "--seed", "1"});
  const Words moves = split(answer["scrambles"].at(0)["moves"].get<std::string>(), " \n");
  REQUIRE(moves.size() == 77);
  for (size_t at = 0; at < moves.size(); at += 11) {
    for (size_t step = 0; step < 10; ++step)
      CHECK(mentions(step % 2 == 0 ? "R++ R--" : "D++ D--", moves[at + step]));
    CHECK(moves[at + 10] == (moves[at + 9] == "D++" ? "U" : "U'"));
  }
}

TEST_CASE("A skewb is solved in the fewest moves", "[long]") {
  const Program program;
  const Puzzle& skewb = builtin("skewb");
  const std::string scramble = "R U' L B R' U L' B U R' B' L U' R";
  const Json answer = program.ask({"solve", scramble, "--puzzle", "skewb"});
  CHECK(looks_solved(skewb, effect_of(skewb, scramble + " " + std::string(answer["solution"]))));
  const Json shortest = program.ask({"lookup", "--like", scramble, "--puzzle", "skewb"});
  CHECK(shortest["results"].at(0)["proven_shortest"] == true);
  CHECK(answer["length"] == shortest["results"].at(0)["length"]);
}

TEST_CASE("Each larger puzzle's method ends with every piece solved", "[long]") {
  // The centres that its moves leave where they are need no stage.
  const std::map<std::string, std::string> fixed = {
      {"4x4x4", ""}, {"5x5x5", "U,R,F,D,L,B"}, {"megaminx", "U,F,R,L,BR,BL,FR,FL,DR,DL,B,D"}};
  for (const auto& [name, centres] : fixed) {
    const Puzzle& puzzle = builtin(name);
    const Method method = load_method(puzzle, puzzle.spec().default_method);
    const PieceSet left = centres.empty() ? PieceSet() : puzzle.layout().parse_pieces(centres);
    CHECK((method.stages.back().whole.after.solved_pieces() | left) ==
          puzzle.layout().all_pieces());
  }
}

}  // namespace twistbook::testing
