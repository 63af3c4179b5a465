#include <set>

#include "notation/cycles.h"
#include "notation/move_text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

using CasesByLength = std::map<int, int>;

/// Checks that each case's best string is proven, and performs its cycles on the pieces that count.
CasesByLength proven_lengths(const Json& generated, const std::string& exact_pieces) {
  CasesByLength lengths;
  for (const Json& one : generated["cases"]) {
    const Json& best = one["results"].at(0);
    const Effect left = parse_cycles(cube().layout(), one["cycles"].get<std::string>())
                            .inverse()
                            .then(effect_of(cube(), best["moves"]));
    const bool is_right =
        (cube().layout().moved_by(left) & cube().layout().parse_pieces(exact_pieces)).none();
    ++lengths[is_right && best["proven_shortest"] == true ? best["length"].get<int>() : -1];
  }
  return lengths;
}

PieceSet wrong_after(const std::string& cycles, const Json& result) {
  return cube().layout().moved_by(
      parse_cycles(cube().layout(), cycles).inverse().then(effect_of(cube(), result["moves"])));
}

}  // namespace

TEST_CASE("generate finds the OLLs, PLLs and 3-cycles at their known lengths, and keeps them",
          "[long]") {
  const Program program;
  for (const Words& options : {Words{}, Words{"--stored-only"}}) {
    const auto generate = [&](const char* set) {
      return program.ask(Words{"generate", set} + options);
    };
    CHECK(proven_lengths(generate("oll"), "f2l") ==
          CasesByLength{{6, 3}, {7, 6}, {8, 5}, {9, 10}, {10, 20}, {11, 12}, {12, 1}});
    CHECK(proven_lengths(generate("corner-3-cycles"), "corners,edges") ==
          CasesByLength{{8, 528}, {9, 336}, {10, 80}, {11, 48}, {12, 16}});
    CHECK(proven_lengths(generate("edge-3-cycles"), "corners,edges") ==
          CasesByLength{{6, 24}, {7, 48}, {8, 96}, {9, 432}, {10, 864}, {11, 264}, {12, 32}});
    const Json pll = generate("pll");
    CHECK(pll["count"] == 21);
    CHECK_FALSE(proven_lengths(pll, "corners,edges").contains(-1));
    const std::map<int, std::string> letters = {
        {9, "AHU"}, {10, "JT"}, {12, "GZ"}, {13, "FNRY"}, {14, "EV"}};
    for (const Json& one : pll["cases"])
      CHECK(mentions(letters.at(one["results"][0]["length"]),
                     one["name"].get<std::string>().substr(0, 1)));
  }
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("generate does every ZBLL, COLL and CMLL case, in the moves given", "[long]") {
  const Program program;
  for (const std::string faces : {"RUF", "RUL"}) {
    const Json zbll = program.ask({"generate", "zbll", "--moves", faces});
    CHECK(zbll["solved"] == 493);
    CHECK_FALSE(proven_lengths(zbll, "corners,edges").contains(-1));
    for (const Json& one : zbll["cases"])
      REQUIRE(one["results"][0]["moves"].get<std::string>().find_first_not_of(faces + "2' ") ==
              std::string::npos);
  }
  for (const char* set : {"coll", "cmll"}) {
    const Json corners = program.ask({"generate", set});
    CHECK(corners["solved"] == 42);
    CHECK_FALSE(proven_lengths(corners, "corners,middle-edges,DR,DL").contains(-1));
  }
  const Json buffer = program.ask({"generate", "3-cycles", "--buffer", "FUR"});
  CHECK(buffer["solved"] == 378);
  CHECK(buffer["cases"][0]["name"].get<std::string>().starts_with("FUR-"));
}

TEST_CASE(
    "generate takes a set by what stays, lists what is unsolved, and is the same on any threads") {
  const Words pairs = {"generate", "--keep",     "cross,DRB,DBL,DLF,BR,BL,FL",
                       "--ignore", "last-layer", "--free",
                       "U",        "--limit",    "2"};
  const Json on_one = Program().ask(pairs + Words{"--threads", "1"});
  CHECK(on_one["solved"] == 41);
  CHECK(on_one == Program().ask(pairs + Words{"--threads", "3"}));

  const Program program;
  const Outcome partial =
      program.run({"generate", "pll", "--moves", "R,U", "--depth", "12", "--json"});
  CHECK(partial.status == 1);
  const Json report = Json::parse(partial.out);
  CHECK(report["solved"] == 3);
  for (const Json& one : report["unsolved"]) {
    CHECK(one["possible"] == (one["name"] == "Z"));
    CHECK(mentions(one["message"], one["name"] == "Z" ? "none is under 13" : "impossible"));
  }
  CHECK(program.ask({"generate", "cll", "--puzzle", "2x2x2"})["solved"] == 42);
  program.check_refusal({"generate", "--keep", "cross"}, 2, "bad_input", "the limit is 200000");
  program.check_refusal({"generate", "--keep", "f2l", "--free", "R"}, 2, "bad_input",
                        "a free turn must keep");
  program.check_refusal({"generate", "xll"}, 2, "bad_input", "unknown set 'xll'");
  write_file(program.scratch() / "edges.toml",
             "name = 'EO'\nkeep = 'f2l'\nignore = 'last-corners'\norient = 'last-edges'\nfree = "
             "'U'\n[names]\ndot = '(UF)+ (UR)+ (UB)+ (UL)+'");
  const Json own = program.ask({"generate", program.scratch() / "edges.toml"});
  CHECK(own["count"] == 3);
  CHECK(own["cases"][0]["name"] == "dot");
}

TEST_CASE("lookup lets pieces change, or be only oriented, or be turned for free") {
  const Program program;
  const Layout& layout = cube().layout();
  program.check_refusal({"lookup", "(UF UR)"}, 2, "impossible", "parity");
  for (const Words& options : {Words{}, Words{"--stored-only"}}) {
    const Json swap =
        program.ask(Words{"lookup", "(UF UR)", "--ignore", "corners"} + options)["results"];
    CHECK(swap[0]["length"] == 8);
    CHECK(swap[0]["proven_shortest"] == true);
    for (const Json& result : swap)
      CHECK(contains(layout.parse_pieces("corners"), wrong_after("(UF UR)", result)));
  }
  const Json free =
      program.ask({"lookup", "(UF UR)", "--ignore", "last-corners", "--free", "U"})["results"];
  CHECK(free[0]["length"] == 7);
  CHECK(free[0]["proven_shortest"] == true);
  for (const Json& result : free)
    CHECK(contains(layout.parse_pieces("last-corners"), wrong_after("(UF UR)", result)));

  const std::string flips = program.ask({"lookup", "(UF)+ (UB)+", "--orient", "last-edges",
                                         "--ignore", "last-corners"})["results"][0]["moves"];
  const std::string facelets =
      program.ask({"apply", "(M' U M' U M' U2 M U M U M U2) " + flips})["facelets"];
  CHECK(parse_moves(cube(), flips).size() == 6);
  CHECK(std::string{facelets[1], facelets[3], facelets[5], facelets[7]} == "UUUU");
  CHECK(program.ask({"lookup", "(UF UR UB)", "--ignore", "edges"})["results"].size() == 1);
  program.check_refusal({"lookup", "(UF DF)", "--ignore", "corners", "--moves", "R,U"}, 2,
                        "impossible", "never touch DF");
  program.check_refusal({"lookup", "(URF)+", "--ignore", "edges"}, 2, "impossible", "twist");
  program.check_refusal({"lookup", "(UF UR)", "--ignore", "URF", "--free", "U"}, 2, "bad_input",
                        "free turn");
}

TEST_CASE("lookup gives as many different strings as are asked for, and their mirrors") {
  const Program program;
  const Json found = program.ask({"lookup", "--letters", "PL", "--buffer", "UFR", "--limit", "12",
                                  "--mirror", "--time", "100"});
  std::set<Moves> distinct;
  for (const Json& result : found["results"]) {
    CHECK(wrong_after("UFR-RDF-FDL", result).none());
    CHECK(result["proven_shortest"] == (result["length"] == 8));
    distinct.insert(parse_moves(cube(), result["moves"].get<std::string>()));
  }
  CHECK(distinct.size() == 12);
  for (const Json& result : found["mirror"]["results"])
    CHECK(wrong_after("UFL-LDF-FDR", result).none());
}

TEST_CASE("apply gives each metric, and what the library has that is shorter") {
  const Program program;
  const Words apply = {"apply", "M2 U M U2 M' U M2"};
  CHECK(program.ask(apply)["lengths"] == Json{{"htm", 11}, {"qtm", 16}, {"stm", 7}});
  CHECK(program.ask(apply)["shorter"].empty());
  CHECK_FALSE(std::filesystem::exists(program.db()));
  program.ask({"lookup", "--like", apply[1]});
  const Json shorter = program.ask(apply)["shorter"][0];
  CHECK(shorter["length"] == 9);
  CHECK(effect_of(cube(), shorter["moves"]) == effect_of(cube(), apply[1]));
  CHECK(program.ask({"apply", shorter["moves"]})["proven_shortest"] == true);
}

TEST_CASE("A terminal gets a picture of the case, in letters under NO_COLOR") {
  const Program program;
  const Words lookup = {"lookup", "--like", "R'"};
  CHECK(mentions(program.run(lookup, {.environment = {"NO_COLOR="}, .interactive = true}).err,
                 "\033[38;5;"));
  const std::string plain =
      program.run(lookup, {.environment = {"NO_COLOR=1"}, .interactive = true}).err;
  CHECK(mentions(plain, "L L L F F D R R R U B B"));
  CHECK_FALSE(mentions(plain, "\033[38"));
  CHECK(program.run(lookup).out.starts_with("R'  // 1 htm, proven shortest, process "));
}

TEST_CASE("Practice scrambles lead to the case, and differ", "[long]") {
  const Program program;
  const Json t_perms = program.ask({"scramble", "--case", "pll/T", "-n", "20", "--seed", "1"});
  CHECK(t_perms ==
        program.ask({"scramble", "--case", "PLL T", "-n", "20", "--seed", "1", "--threads", "1"}));
  std::set<std::string> strings;
  std::set<std::string> states;
  for (const Json& one : t_perms["scrambles"]) {
    strings.insert(one["moves"].get<std::string>());
    states.insert(one["cycles"].get<std::string>());
    bool is_solved = false;
    for (int turns = 0; turns < 16; ++turns) {
      const std::string solving =
          fmt::format(" U{} R U R' U' R' F R2 U' R' U' R U R' F' U{}", turns / 4, turns % 4);
      is_solved =
          is_solved || effect_of(cube(), one["moves"].get<std::string>() + solving).is_identity();
    }
    CHECK(is_solved);
  }
  CHECK(strings.size() == 20);
  CHECK(states.size() > 5);
  for (const std::string cycles : {"UF-UB-RD", "(UF DR BL FL UR) (URF DBL DFR ULB UFL)"}) {
    const Json scrambles = program.ask({"scramble", "--case", cycles, "-n", "3"})["scrambles"];
    for (const Json& one : scrambles)
      CHECK(effect_of(cube(), one["moves"]).inverse() == parse_cycles(cube().layout(), cycles));
  }
  program.check_refusal({"scramble", "--case", "pll/Q"}, 2, "bad_input", "names no case");
}

}  // namespace twistbook::testing
