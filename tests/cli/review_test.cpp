// Reviews of speed solves, and the next steps that `ways` lists for a person.
#include <set>

#include "puzzle/respelling.h"
#include "tests/support/write_ups.h"

namespace twistbook::testing {
namespace {

const std::string kReviewed = "R2 D2 B' L2 B' U2 R2 F U2 F D' R2 F2 R D2 R U' L";
const Words kReviewedLines = {"x2",
                              "U D2 F' R2 D2 F'",
                              "L U L'",
                              "U R U' R'",
                              "U' R' U R U R' U' R",
                              "y' U2 R U' R' U2 R U' R'",
                              "U2 F U R U2 R' U' R U2 R' U' F'",
                              "U2 F R U' R' U' R U R' F' R U R' U' R' F R F'",
                              "U'"};

Words field_of_steps(const Json& review, const char* field) {
  Words values;
  for (const Json& step : review["steps"]) values.push_back(step.value(field, ""));
  return values;
}

/// The scramble is the solve undone.
Json review_of(const Program& program, const Words& lines, const Words& options = {}) {
  const Moves moves = parse_moves(cube(), join(lines, " "));
  const Moves turns =
      Respeller(cube()).in_default_moves(moves).value_or(Respeller::Spelling{}).turns;
  return program.ask(
      Words{"review", format_moves(cube(), invert(cube(), turns)), "--attempt", join(lines, " ")} +
      options);
}

/// Each is easier, and leaves the solve as far on as the step did.
size_t check_better_ways(const Program& program, const std::string& scramble, const Json& review) {
  std::string before;
  size_t count = 0;
  for (size_t at = 0; at < review["steps"].size(); ++at) {
    const Json& step = review["steps"][at];
    for (const Json& way : step["better"]) {
      CHECK(way["cost"] < step["cost"]);
      const Json again = program.ask({"review", scramble, "--method", review["method"], "--attempt",
                                      before + way["moves"].get<std::string>()});
      CHECK(again["steps"].at(at)["done"] == true);
      ++count;
    }
    before += step["moves"].get<std::string>() + " ";
  }
  return count;
}

}  // namespace

TEST_CASE("A speed solve is cut as it was made, however it is given") {
  const Program program;
  const Json review = program.ask({"review", kReviewed, "--attempt", join(kReviewedLines, " ")});
  CHECK(review["method"] == "cfop");
  CHECK(review["cross"] == "white");
  CHECK(review["turns"] == 60);
  CHECK(review["rotations"] == 1);
  CHECK(field_of_steps(review, "moves") == kReviewedLines);
  CHECK(field_of_steps(review, "name") == Words{"inspection", "cross", "1st pair", "2nd pair",
                                                "3rd pair", "4th pair", "OLL 30", "PLL Y", "AUF"});
  CHECK(review["steps"][3]["case"] == "F2L 1");
  CHECK(review["steps"][3]["colours"] == "blue-red");
  CHECK(review["steps"][7]["case"] == "PLL Y");
  CHECK(review["steps"][7]["better"].empty());

  const std::string lines = join(kReviewedLines, " // a step\r\n");
  write_file(program.scratch() / "solve.txt", kReviewed + "\n\n" + lines);
  CHECK(program.ask({"review", "--input", program.scratch() / "solve.txt"}) == review);
  CHECK(program.ask({"review", "--attempt", "Scramble: " + kReviewed + "\n" + lines}) == review);
  CHECK(program.ask({"review", program.ask({"solve", kReviewed, "--method", "cfop"})["link"]}) ==
        review);
  CHECK(program.ask({"review", kReviewed, "--attempt", lines, "--colours",
                     "yellow,green"})["cross"] == "yellow");
  program.check_refusal({"review", kReviewed}, 2, "bad_input", "--attempt");
  program.check_refusal({"review", kReviewed, "--attempt", "R", "--method", "m2"}, 2, "bad_input",
                        "blindfold");
  program.check_refusal({"review", kReviewed, "--attempt", "R", "--beam", "9"}, 2, "bad_input",
                        "--method");
}

TEST_CASE("The method of a solve is told from its moves alone", "[long]") {
  const Program program;
  for (const std::string method : {"cfop", "roux", "zz", "petrus", "layer-by-layer"}) {
    const Words scrambles = random_scrambles_of(cube(), 3, 7);
    const std::vector<Json> solves = write_ups_of(program, cube(), scrambles, {"--method", method});
    for (size_t at = 0; at < solves.size(); ++at) {
      std::string moves;
      for (const WrittenLine& line : lines_of_write_up(solves[at])) moves += line.moves + " ";
      INFO(scrambles[at] << " and then " << moves);
      CHECK(program.ask({"review", scrambles[at], "--attempt", moves})["method"] == method);
    }
  }
  const Json pocket =
      program.ask({"solve", "R U F2 R' U F' U2 R F", "--puzzle", "2x2x2", "--method", "ortega"});
  CHECK(program.ask({"review", "R U F2 R' U F' U2 R F", "--puzzle", "2x2x2", "--attempt",
                     pocket["write_up"]})["method"] == "ortega");
}

TEST_CASE("A blindfold solve is cut into its algorithms") {
  const Program program;
  for (const std::string method : {"3-style", "m2", "old-pochmann"}) {
    const Json solve = program.ask({"solve", kReviewed, "--method", method});
    Words lines;
    for (const WrittenLine& line : lines_of_write_up(solve)) lines.push_back(line.moves);
    CHECK(program.ask({"review", kReviewed, "--attempt", join(lines, " ")})["method"] == method);
    const Json review = program.ask({"review", kReviewed, "--attempt", solve["write_up"]});
    CHECK(review["method"] == method);
    CHECK(field_of_steps(review, "moves") == lines);
    if (method != "3-style") continue;
    CHECK(review["turns"] == solve["turns"]);
    CHECK(review["steps"][0]["name"] == "3 edges");
    lines.erase(lines.begin());
    const Json failed = program.ask({"review", kReviewed, "--attempt", join(lines, "\n")});
    CHECK(mentions(failed["mistake"]["message"], "it leaves ("));
  }
}

TEST_CASE("A review knows extended crosses, cancellations and skips") {
  const Program program;
  const Json review = review_of(program, {"z2 F2 R' D L B2", "U L' U2 L U L' U' L", "R U R2",
                                          "U' R", "U2 L U L' U L U' L'", "R U R' U R U2 R'", "U"});
  CHECK(field_of_steps(review, "name") == Words{"inspection", "cross", "1st pair", "2nd pair",
                                                "3rd pair", "4th pair", "OLL 27", "PLL skip",
                                                "AUF"});
  CHECK(review["steps"][3]["moves"] == "R U R2");
  const Json extended =
      review_of(program, {"z2 F2 R' D L B2", "U L' U2 L U L' U' L", "U R' U' R",
                          "U2 L U L' U L U' L'", "R U R' U' R' F R2 U' R' U' R U R' F'"});
  CHECK(field_of_steps(extended, "name") ==
        Words{"inspection", "xcross", "2nd pair", "3rd pair", "4th pair", "OLL skip", "PLL T"});
}

TEST_CASE("A review shows wasted turns, rotations, second looks and easier ways") {
  const Program program;
  Words lines = kReviewedLines;
  lines[3] = "y y U U' U L U' L' y2";
  lines.resize(6);
  const Json rest = program.ask(
      {"solve", kReviewed, "--after", join(lines, " "), "--only", "two-look-oll,two-look-pll"});
  const Json review = program.ask({"review", kReviewed, "--attempt", rest["write_up"]});
  const Json& pair = review["steps"][3];
  CHECK(pair["wasted"] == 2);
  CHECK(mentions(pair["remarks"].dump(), "where none would do"));
  CHECK(pair["better"].at(0)["moves"] == "U R U' R'");
  const Json& oll = review["steps"][6];
  CHECK(oll["looks"] == 2);
  CHECK(oll["better"].at(0)["moves"] == kReviewedLines[6]);
  CHECK(check_better_ways(program, kReviewed, review) >= 3);

  // What the user does not know is no way that they could have found.
  const Json own = program.ask(
      {"review", kReviewed, "--attempt", rest["write_up"], "--only", "two-look-oll"})["steps"][6];
  CHECK(own["better"].empty());
  CHECK(mentions(own["remarks"].dump(), "2 looks, where one would do: " + kReviewedLines[6]));
}

TEST_CASE("A smart cube's quarter turns are reviewed with their times") {
  const Program program;
  const std::string timer = as_smart_cube(kReviewedLines, "{}@{}");
  const std::string cubeast = as_smart_cube(kReviewedLines, "{}[{}]");
  const Json review = program.ask({"review", kReviewed, "--attempt", timer});
  CHECK(program.ask({"review", kReviewed, "--attempt", cubeast}) == review);
  CHECK(review["cross"] == "white");
  CHECK(review["turns"] == 60);
  CHECK(review["seconds"] == std::stoi(timer.substr(timer.rfind('@') + 1)) / 1000.0);
  const Json& pll = review["steps"].at(6);
  CHECK(pll["name"] == "PLL Y");
  CHECK(pll["as_held"].get<std::string>().ends_with(kReviewedLines[7].substr(3)));
  CHECK(pll["better"].empty());
  REQUIRE(pll["pauses"].size() == 1);
  CHECK(pll["pauses"][0]["after"] == 0);
  CHECK(std::abs(pll["pauses"][0]["seconds"].get<double>() - 1.1) < 1e-6);
  check_better_ways(program, kReviewed, review);
}

TEST_CASE("A solve that does not solve is told where it went wrong") {
  const Program program;
  const auto mistake_with = [&](size_t line, const std::string& moves) {
    Words lines = kReviewedLines;
    lines[line] = moves;
    const Json review = program.ask({"review", kReviewed, "--attempt", join(lines, "\n")});
    CHECK_FALSE(review.contains("length"));
    CHECK(review["method"] == "cfop");
    CHECK(review["steps"].back()["done"] == false);
    return review["mistake"];
  };
  const Json reversed = mistake_with(4, "U' R' U R U' R' U' R");
  CHECK(reversed["step"] == "3rd pair");
  CHECK(reversed["after"] == 18);
  CHECK(reversed["written"] == "U'");
  CHECK(reversed["meant"] == "U");
  CHECK(mentions(mistake_with(5, "U2 R U' R' U2 R U' R'")["message"], "y' is missing"));
  CHECK(mentions(mistake_with(1, "U D2 F' R2 L D2 F'")["message"],
                 "L is one too many: in the cross"));
  CHECK(mistake_with(6, "F R U R' U' F' U R U R' U R U2 R'")["step"] == "OLL 30");
  const Json begun =
      program.ask({"review", kReviewed, "--attempt",
                   join(Words(kReviewedLines.begin(), kReviewedLines.begin() + 4), " ")});
  CHECK(begun["method"] == "cfop");
  CHECK(begun["steps"].back()["name"] == "3rd pair");
  CHECK_FALSE(begun["steps"].back().contains("case"));
  const Json miscopied = program.ask(
      {"review", replaced(kReviewed, "D'", "D"), "--attempt", join(kReviewedLines, " ")});
  CHECK(miscopied["mistake"]["step"] == "scramble");
}

TEST_CASE("A person's ways go on from their own hold and colour, over every pair") {
  const Program program;
  const std::string cross = kReviewedLines[0] + " " + kReviewedLines[1] + " y";
  const auto ways = [&](const Words& options) {
    return program.ask(Words{"ways", kReviewed, "--method", "cfop", "--after", cross} +
                       options)["ways"];
  };
  std::set<std::string> pairs;
  int cost = 0;
  for (const Json& way : ways({"--limit", "5"})) {
    CHECK(std::exchange(cost, way["cost"]) <= way["cost"]);
    pairs.insert(way["colours"].get<std::string>());
    const Json next = program.ask({"ways", kReviewed, "--method", "cfop", "--after",
                                   cross + " " + way["moves"].get<std::string>()});
    CHECK(next["ways"][0]["stage"] == "2nd pair");
  }
  CHECK(pairs.size() == 4);
  for (const Json& way : ways({"--moves", "R,U", "--style", "human"}))
    CHECK(way["moves"].get<std::string>().find_first_of("LFBD") == std::string::npos);
  for (const Json& way : ways({"--moves", "R,U,F"}))
    CHECK(way["moves"].get<std::string>().find_first_of("LBDy") == std::string::npos);

  // No colour need be named for a cross that is made already.
  const Json own = program.ask(
      {"ways", "F R U D", "--method", "cfop", "--cross", "red", "--limit", "1"})["ways"][0];
  CHECK(own["colours"] == "red");
  for (const std::string job : {"ways", "solve"})
    CHECK_FALSE(
        mentions(program.run({job, "F R U D", "--method", "cfop", "--after", own["moves"]}).out,
                 "// cross"));
}

TEST_CASE("ways has the first steps that people practise, in both styles", "[long]") {
  const Program program;
  const auto check_first = [&](const Words& options, const Goal& goal) {
    for (const std::string style : {"human", "shortest"}) {
      const Json ways =
          program.ask(Words{"ways", kReviewed, "--limit", "3", "--style", style} + options)["ways"];
      for (const Json& way : ways) {
        const Effect state =
            cube().effect_of(parse_moves(cube(), join({kReviewed, way["moves"]}, " ")));
        INFO(way.dump());
        CHECK(std::ranges::any_of(cube().symmetries(), [&](const Symmetry& hold) {
          return std::ranges::any_of(cube().symmetries(), [&](const Symmetry& grip) {
            return hold.notation && grip.notation &&
                   goal.met_by(hold.backward.then(state).then(grip.backward));
          });
        }));
      }
    }
  };
  const Layout& layout = cube().layout();
  const auto home = [&](const char* pieces) {
    return Goal(layout).with_home(layout.parse_pieces(pieces));
  };
  check_first({"--stage", "xcross"}, home("centres cross DFR FR"));
  check_first({"--stage", "eocross", "--method", "zz"},
              home("centres cross").with_oriented(layout.parse_pieces("edges")));
  check_first({"--stage", "first block", "--method", "roux"}, home("L DL FL BL DBL DLF"));
}

TEST_CASE("The shortest ways are counted and ranked as is asked") {
  const Program program;
  const auto ways = [&](const std::string& scramble, const Words& options) {
    return program.ask(
        Words{"ways", scramble, "--method", "cfop", "--style", "shortest", "--cross", "D"} +
        options)["ways"];
  };
  CHECK(ways("R L'", {}).at(0)["length"] == 2);
  const Json slice = ways("R L'", {"--metric", "stm"});
  CHECK((slice.size() == 1 && slice[0]["moves"] == "M'"));
  CHECK(ways("R2 F", {"--metric", "qtm"}).at(0)["length"] == 3);
  const Json by_ease = ways(kReviewed, {"--rank", "ergonomic", "--extra", "1"});
  CHECK(by_ease.size() == ways(kReviewed, {"--extra", "1"}).size());
  CHECK(
      std::ranges::is_sorted(by_ease, {}, [](const Json& way) { return way["cost"].get<int>(); }));
  CHECK(by_ease.front()["cost"] < by_ease.back()["cost"]);
  program.check_refusal({"ways", kReviewed, "--method", "cfop", "--moves", "R,U"}, 2, "impossible",
                        "--moves");
  program.check_refusal({"ways", "R", "--method", "cfop", "--style", "human", "--extra", "1"}, 2,
                        "bad_input", "--extra");
}

}  // namespace twistbook::testing
