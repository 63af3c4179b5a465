// Cases by the names that cubers use, and stages as sets.
#include "tests/support/write_ups.h"

namespace twistbook::testing {

TEST_CASE("A case is looked up by any of its names, and a string is told its case") {
  const Program program;
  const auto case_of = [&](const std::string& moves) {
    return program.ask({"apply", moves}).value("case", "");
  };
  for (const auto& [typed, name] :
       std::map<std::string, std::string>{{"pll/Aa", "PLL Aa"},
                                          {"Ua perm", "PLL Ua"},
                                          {"h-perm", "PLL H"},
                                          {"oll45", "OLL 45"},
                                          {"Sune", "OLL 27"},
                                          {"F2L 4", "F2L 4"},
                                          {"checkerboard", "checkerboard"},
                                          {"six spots", "six spots"}}) {
    const Json answer = program.ask({"lookup", typed});
    CHECK(answer["case"] == name);
    CHECK(case_of(answer["results"][0]["moves"]) == name);
  }
  CHECK(program.ask({"lookup", "OLL 45"})["results"][0]["length"] == 6);
  CHECK(case_of("R U R' U' R' F R2 U' R' U' R U R' F'") == "PLL T");
  CHECK(case_of("y U x R' U R' D2 R U' R' D2 R2") == "PLL Aa");
  CHECK(case_of("r U' r2 D' r U' r' D r2 U r'") == "CMLL H Row");
  CHECK(case_of("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2") == "superflip");
  for (const char* moves : {"U", "x", "R", "R U F D"}) CHECK(case_of(moves).empty());

  write_file(program.scratch() / "names.txt", "Sune\n(UF UR UB)\nQ perm\n");
  const Outcome lines = program.run({"lookup", "--input", program.scratch() / "names.txt"});
  CHECK(lines.status == 1);
  CHECK(lines.out.starts_with("R U R' U R U2 R'"));
  CHECK(mentions(lines.out, "'Q perm' names no case"));
  program.check_refusal({"lookup", "G perm"}, 2, "bad_input", "4 cases");

  CHECK(mentions(program.run({"list", "--keep", "f2l", "--max-length", "7"}).out, "// OLL 2"));
  const Json missing =
      program.ask({"list", "--missing", "--method", "roux", "--stage", "CMLL", "--limit", "700"});
  CHECK(mentions(missing.dump(), "CMLL H Columns"));
}

TEST_CASE("The megaminx has its sets, and the 4x4x4 its parities in slices", "[long]") {
  const Program program;
  for (const auto& [set, count] : {std::pair{"f2l", 47}, {"oll", 259}, {"pll", 151}}) {
    const Outcome outcome =
        program.run({"generate", set, "--puzzle", "megaminx", "--depth", "7", "--json"});
    CHECK(Json::parse(outcome.out)["count"] == count);
  }
  const Words megaminx = {"--puzzle", "megaminx", "--notation", "solvers"};
  const Json name = program.ask(Words{"apply", "R U R' U R U2' R'"} + megaminx)["case"];
  CHECK(program.ask(Words{"lookup", name} + megaminx)["results"][0]["length"] <= 7);

  const Puzzle& big = builtin("4x4x4");
  for (const auto& [parity, known] :
       {std::pair{"OLL parity", "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2"},
        {"PLL parity", "2R2 U2 2R2 Uw2 2R2 2U2"}}) {
    const Json found =
        program.ask({"lookup", parity, "--puzzle", "4x4x4", "--time", "6"})["results"][0];
    const std::string moves = found["moves"];
    INFO(moves);
    CHECK(looks_solved(big, big.effect_of(parse_moves(big, join({moves, known}, " ")))));
    CHECK(found["length"] <= big.length_of(parse_moves(big, known), Metric::htm));
    if (mentions(parity, "OLL")) CHECK_FALSE(mentions(moves, "w"));
    CHECK(program.ask({"apply", known, "--puzzle", "4x4x4"})["case"] == parity);
  }
  const Words slice = {"lookup", "--like", "2R U 2R'", "--puzzle", "4x4x4"};
  CHECK(program.ask(slice)["results"][0]["moves"] == "2R U 2R'");
  CHECK(mentions(program.ask(slice + Words{"--moves", "R,Rw,U"})["results"][0]["moves"], "Rw"));
}

TEST_CASE("A stage says how many algorithms it needs, and is a set") {
  const Program program;
  const auto algorithms = [&](const std::string& method, const std::string& sample) {
    std::map<std::string, int> counts;
    const Json stats = program.ask({"stats", "--method", method, "--sample", sample});
    for (const Json& stage : stats["stages"]) counts[stage["name"]] = stage["algorithms"];
    return counts;
  };
  for (const char* sample : {"0", "1"}) {
    CHECK(algorithms("roux", sample).at("CMLL") == 42);
    CHECK(algorithms("cfop-oll-pll", sample) ==
          std::map<std::string, int>{{"cross", 190079}, {"pairs", 41}, {"OLL", 57}, {"PLL", 21}});
  }
  const Json cmll = program.ask({"generate", "--method", "roux", "--stage", "cmll"});
  CHECK(cmll["solved"] == 42);
  CHECK(mentions(cmll.dump(), "CMLL H Columns"));
  const Json edges = program.ask({"generate", "--method", "roux", "--stage", "EO"});
  for (const Json& one : edges["cases"])
    CHECK(one["results"][0]["moves"].get<std::string>().find_first_not_of("MU2' ") ==
          std::string::npos);
  program.check_refusal({"generate", "--method", "roux", "--stage", "OLL"}, 2, "bad_input", "CMLL");
}

TEST_CASE("A stage that is too large for a table is searched live", "[long]") {
  const Program program;
  const std::string method = program.scratch() / "mine.toml";
  const auto write_method = [&](const std::string& more) {
    write_file(
        method,
        "name = 'mine'\nstarter_depth = 11\n[[stage]]\nname = 'xcross'\nsolve = 'cross DFR FR'\n" +
            more +
            "[[stage]]\nname = 'rest'\nsolve = 'f2l'\nat_a_time = 1\norder = 'fixed'\n"
            "[[stage]]\nname = 'OLL'\norient = 'last-layer'\n[[stage]]\nname = 'PLL'\nsolve = "
            "'last-layer'\n");
  };
  const std::string scramble = "R2 D2 B' L2 B' U2 R2 F U2 F D' R2 F2 R D2 R U' L";
  write_method("live = false\n");
  program.check_refusal({"solve", scramble, "--method", method}, 2, "bad_input", "over the limit");
  write_method("");
  const Json solve =
      program.ask({"solve", scramble, "--method", method, "--beam", "1", "--no-spans"});
  CHECK(program.ask({"apply", join({scramble, solve["solution"]}, " ")})["solved"] == true);
  CHECK(solve["stages"][0]["processes"].empty());
}

TEST_CASE("A whole count has its total, mean and farthest states") {
  const Program program;
  const Json cross =
      program.ask({"search", "--count-only", "--ignore", "corners middle-edges last-edges"});
  std::vector<int> counts;
  for (const Json& level : cross["levels"]) counts.push_back(level["effects"]);
  CHECK(counts == std::vector{1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102});
  CHECK(cross["total"] == 190080);
  CHECK(std::abs(cross["mean"].get<double>() - 5.812) < 0.001);
  REQUIRE(cross["farthest"].size() == 5);
  for (const Json& scramble : cross["farthest"])
    CHECK(program.ask({"ways", scramble, "--method", "cfop", "--cross", "D", "--extra",
                       "0"})["ways"][0]["length"] == 8);

  // The two are counted by different engines.
  for (const auto& [metric, longest] : {std::pair{"htm", 14}, {"qtm", 17}}) {
    const Words small = {"--puzzle", "2x2x2", "--moves", "R,U", "--metric", metric};
    const Json count = program.ask(Words{"search", "--count-only", "--depth", "20"} + small);
    CHECK(count["total"] == 29160);
    CHECK(count["longest"] == longest);
    CHECK(program.ask(Words{"lookup", "--optimal", "--like", count["farthest"].at(0)} +
                      small)["results"][0]["length"] == longest);
  }
  CHECK_FALSE(program.ask({"search", "--count-only", "--depth", "3"}).contains("total"));
  program.check_refusal({"search", "--ignore", "edges", "--depth", "3"}, 2, "bad_input",
                        "--count-only");
}

}  // namespace twistbook::testing
