#include <regex>
#include <set>

#include "notation/link.h"
#include "tests/support/write_ups.h"

namespace twistbook::testing {
namespace {

const std::string kSomeScramble = "D2 L2 F2 D U2 R2 U' R' F2 L' U F2 R B' L2 D' B2 L2 R2";

std::vector<Json> steps_of_stage(const Json& solve, const std::string& name) {
  std::vector<Json> steps;
  for (const Json& stage : solve["stages"]) {
    if (stage["name"] != name) continue;
    std::ranges::copy_if(stage["steps"], std::back_inserter(steps),
                         [](const Json& step) { return step["name"] != "align"; });
  }
  return steps;
}

std::string label_of_line(const Json& solve, size_t line) {
  return lines_of_write_up(solve).at(line).label;
}

}  // namespace

TEST_CASE("A solve's lines name each pair's case as its review does", "[long]") {
  const Program program;
  size_t named = 0;
  for (const std::string& scramble : random_scrambles_of(cube(), 4, 30)) {
    const Json solve = program.ask({"solve", scramble + " x y", "--method", "cfop"});
    std::vector<std::string> in_solve;
    std::vector<std::string> in_review;
    for (const Json& line : solve.at("lines")) {
      if (line.value("case", "").starts_with("F2L")) in_solve.push_back(line["case"]);
    }
    const Json review = program.ask({"review", scramble + " x y", "--attempt", solve["write_up"]});
    for (const Json& step : review.at("steps")) {
      if (step.value("case", "").starts_with("F2L")) in_review.push_back(step["case"]);
    }
    CHECK(in_solve == in_review);
    named += in_solve.size();
  }
  CHECK(named >= 8);
}

TEST_CASE("CFOP reads like an expert's solve, and each case has one algorithm", "[long]") {
  const Program program;
  const std::vector<Json> solves = write_ups_of(
      program, cube(), random_scrambles_of(cube(), 400, 1), {"--method", "cfop-oll-pll"});
  const std::regex labels(
      R"((inspection\n)?cross.*\n1st pair.*\n2nd pair.*\n3rd pair.*\n4th pair.*\n)"
      R"(OLL .*\nPLL .*\n(AUF\n)?)");
  std::map<std::string, std::set<std::string>> algorithms;
  double turns = 0;
  double rotations = 0;
  int pll_skips = 0;
  std::string in_pairs;
  for (const Json& solve : solves) {
    std::string all;
    for (const WrittenLine& line : lines_of_write_up(solve)) {
      all += line.label + "\n";
      if (mentions(line.label, " pair")) in_pairs += line.moves;
    }
    INFO(all);
    CHECK(std::regex_match(all, labels));
    CHECK(mentions(all, "cross (white)"));
    for (const char* stage : {"OLL", "PLL"}) {
      for (const Json& step : steps_of_stage(solve, stage))
        algorithms[step.at("case")].insert(step["moves"]);
    }
    pll_skips += mentions(all, "PLL skip") ? 1 : 0;
    turns += solve["turns"].get<double>() / 400;
    rotations += solve["rotations"].get<double>() / 400;
  }
  CHECK(turns <= 58);
  CHECK((rotations > 2 && rotations <= 4.5));
  CHECK(pll_skips <= 14);  // 5.6 by chance
  CHECK_FALSE(mentions(in_pairs, "B"));
  CHECK(algorithms.size() > 70);
  for (const auto& entry : algorithms) CHECK(entry.second.size() == 1);
  CHECK(*algorithms.at("OLL 27").begin() == "R U R' U R U2 R'");
}

TEST_CASE("Each method solves as a person does, and its steps are processes", "[long]") {
  const auto [name, method] = GENERATE(table<std::string, std::string>({{"3x3x3", "cfop"},
                                                                        {"3x3x3", "roux"},
                                                                        {"3x3x3", "zz"},
                                                                        {"3x3x3", "petrus"},
                                                                        {"2x2x2", "ortega"},
                                                                        {"2x2x2", "cll"}}));
  INFO(method);
  const Program program;
  Words scrambles = random_scrambles_of(builtin(name), 150, 2);
  scrambles.insert(scrambles.end(), {"R R'", "U", "x y R", "R U R' U R U2 R' z"});
  const std::vector<Json> solves =
      write_ups_of(program, builtin(name), scrambles, {"--method", method});
  for (const Json& stage : solves.front()["stages"]) {
    for (const Json& id : stage["processes"])
      program.ask({"list", id.get<std::string>(), "--puzzle", name});
  }
  CHECK_FALSE(solves.front()["stages"].back()["steps"].empty());
  CHECK(mentions(solves.front().dump(), "\"process\""));
  CHECK(program.ask({"verify"})["bad"] == 0);
  if (method != "roux") return;
  double turns = 0;
  for (const Json& solve : std::span(solves).first(150)) {
    turns += solve["turns"].get<double>() / 150;
    for (const WrittenLine& line : lines_of_write_up(solve))
      CHECK((!line.label.starts_with("second") ||
             line.moves.find_first_not_of("RrMU2' ") == std::string::npos));
  }
  CHECK(turns <= 50);
}

TEST_CASE("A beginner needs at most eight algorithms, and is told the colours", "[long]") {
  const std::string method = GENERATE("layer-by-layer", "beginner");
  const Program program;
  std::set<std::string> algorithms;
  const std::regex told(
      R"(: Hold yellow on top and (green|red|blue|orange) in front(: that is the y\S?)?\. )");
  for (const Json& solve :
       write_ups_of(program, cube(), random_scrambles_of(cube(), 200, 3), {"--method", method})) {
    for (const Json& stage : solve["stages"]) {
      for (const Json& step : stage["steps"]) {
        if (step.contains("spelling")) algorithms.insert(step["spelling"]);
      }
    }
    for (const WrittenLine& line : lines_of_write_up(solve)) {
      INFO(line.label);
      CHECK((line.moves.size() < 6 || std::regex_search(line.label, told)));
    }
  }
  CHECK(algorithms.size() == 7);
  // Only this corner is out of its place in the first two layers.
  const Json solve = program.ask({"solve", "--method", method, "x2 U R U' R' x2"});
  CHECK(mentions(solve["write_up"],
                 "Hold yellow on top and blue in front. This is for the white-blue-red corner. Do "
                 "the right trigger"));
}

TEST_CASE("A person chooses their colours, their hands and their start", "[long]") {
  const Program program;
  const auto solve = [&](const Words& options) {
    Json answer = program.ask(Words{"solve", kSomeScramble, "--method", "cfop"} + options);
    check_write_up_solves(cube(), kSomeScramble, answer);
    return answer;
  };
  const Json usual = solve({});
  const Link link = read_link(usual["link"].get<std::string>()).value_or(Link{});
  CHECK(link.setup == kSomeScramble);
  CHECK(usual["write_up"] == link.moves);

  CHECK(mentions(solve({"--cross", "blue"})["write_up"], "cross (blue)"));
  // With yellow on top, white is where it usually is not.
  const Json upside_down = solve({"--colours", "yellow,green"});
  CHECK(mentions(upside_down["write_up"], "cross (white)"));
  CHECK(upside_down["stages"] == solve({"--cross", "yellow"})["stages"]);
  CHECK(mentions(solve({"--colours", "black,red,green,yellow,orange,blue"})["write_up"],
                 "cross (black)"));
  std::string painted = program.ask({"apply", kSomeScramble})["facelets"];
  for (char& face : painted) face = "YOGWRB"[std::string_view("URFDLB").find(face)];
  const Json from_colours =
      program.ask({"solve", "--state", painted, "--face-order", "URFDLB", "--method", "cfop"});
  CHECK(from_colours["write_up"] == upside_down["write_up"]);

  const auto has_slice = [&](const Words& options) {
    return mentions(
        program.ask(Words{"solve", "M2 U M2 U2 M2 U M2", "--method", "cfop", "--cross", "yellow"} +
                    options)["write_up"],
        "M");
  };
  CHECK(has_slice({}));
  CHECK_FALSE(has_slice({"--hands", "one-handed"}));
  CHECK(solve({"--hands", "one-handed"})["solution"] != usual["solution"]);

  const std::vector<WrittenLine> lines = lines_of_write_up(usual);
  const Json resumed =
      solve({"--after", lines[0].moves + " " + lines[1].moves + " " + lines[2].moves + " y"});
  CHECK(label_of_line(resumed, 0) == "given");
  CHECK(label_of_line(resumed, 1).starts_with("2nd pair"));

  const Json review = program.ask({"review", kSomeScramble, "--method", "cfop", "--beam", "10",
                                   "--attempt", usual["write_up"]});
  CHECK(review.contains("length"));
  CHECK(review["steps"].size() == 6);
}

TEST_CASE("The user's algorithms come first, and a two-look sheet is enough", "[long]") {
  const Program program;
  const std::string own = "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'";
  const Json effect = program.ask({"apply", own});
  write_file(program.scratch() / "mine.csv", "favourite," + own + "\n");
  program.ask({"import", program.scratch() / "mine.csv"});
  const Json solve = program.ask({"solve", effect["inverse"], "--method", "cfop", "--cross", "D"});
  CHECK(steps_of_stage(solve, "PLL").at(0)["moves"] == own);
  CHECK(steps_of_stage(solve, "PLL").at(0)["case"] == "PLL T");

  std::set<std::string> used;
  for (const Json& two_look : write_ups_of(program, cube(), random_scrambles_of(cube(), 100, 4),
                                           {"--only", "two-look-oll,two-look-pll"})) {
    for (const char* stage : {"OLL", "PLL"}) {
      CHECK(steps_of_stage(two_look, stage).size() <= 2);
      for (const Json& step : steps_of_stage(two_look, stage)) used.insert(step["moves"]);
    }
  }
  CHECK((used.size() > 10 && used.size() <= 16));
  const Json roux = program.ask(
      {"solve", kSomeScramble, "--method", "roux", "--only", "two-look-oll,two-look-pll"});
  check_write_up_solves(cube(), kSomeScramble, roux);
  CHECK(roux["lacking"][0]["cases"] == 42);
}

TEST_CASE("A method file can say how a person does it") {
  const Program program;
  const std::string path = program.scratch() / "mine.toml";
  const std::string head =
      "name = 'mine'\nstyle = 'human'\n[[stage]]\nname = 'layer'\nsolve = 'first-layer'\nturns = "
      "'R,U,F'\n"
      "[[stage]]\nname = 'twist'\norient = 'last-layer'\nalgorithms = [\"Sune: R U R' U R U2 "
      "R'\"]\nsay = 'Make the top {top}.'\n"
      "[[stage]]\nname = 'swap'\nsolve = 'last-layer'\nsheet = 'pbl'\n";
  write_file(path, head + "algorithms = ['PBL adjacent']\n");
  const std::vector<Json> solves = write_ups_of(
      program, builtin("2x2x2"), random_scrambles_of(builtin("2x2x2"), 20, 5), {"--method", path});
  CHECK(mentions(Json(solves).dump(), "Make the top white."));
  const Words solve = {"solve", "R", "--puzzle", "2x2x2", "--method", path};
  for (const auto& [line, fault] : {std::pair{"algorithms = ['none such']", "NAME: MOVES"},
                                    {"rotations = 'R'", "no rotation"},
                                    {"turns = 'R,U'", "by eye or from memory"},
                                    {"hands = 'plain'", "that has 'turns'"}}) {
    write_file(path, head + line);
    program.check_refusal(solve, 2, "bad_input", fault);
  }
}

TEST_CASE("What a person cannot do asks for the shortest style, or is refused") {
  const Program program;
  const Words solve = {"solve", "R U F2", "--puzzle", "2x2x2", "--method", "ortega"};
  CHECK(program.ask(solve).contains("write_up"));
  for (const Words& option : std::vector<Words>{{"--beam", "5"},
                                                {"--time", "1"},
                                                {"--spans"},
                                                {"--moves", "R,U,F"},
                                                {"--longest", "face=6"},
                                                {"--rank", "length"}}) {
    CHECK_FALSE(program.ask(solve + option).contains("write_up"));
    program.check_refusal(solve + option + Words{"--style", "human"}, 2, "bad_input",
                          option.front());
  }
  CHECK_FALSE(program.ask(solve + Words{"--style", "shortest"}).contains("write_up"));
  program.check_refusal(solve + Words{"--style", "fast"}, 2, "bad_input", "human or shortest");
  program.check_refusal(solve + Words{"--buffer", "UFR"}, 2, "bad_input", "blindfold");
  program.check_refusal(solve + Words{"--hands", "one-handed"}, 2, "bad_input", "one hand");
  program.check_refusal(solve + Words{"--colours", "white,yellow"}, 2, "bad_input",
                        "no usual cube");
  program.check_refusal({"solve", "R", "--method", "domino", "--style", "human"}, 2, "bad_input",
                        "no human style");
}

TEST_CASE("grow looks for easier steps by eye, and stats measures them", "[long]") {
  const Program program;
  const Words stats = {"stats", "--method", "zz", "--sample", "1000"};
  const Json before = program.ask(stats)["sample"]["cost"];
  const Words grow = {"grow", "--method", "zz", "--style", "human", "--time", "5m"};
  const Json grown = program.ask(grow);
  CHECK(grown["ended"] == "exhausted");
  CHECK(grown["added"] > 1000);
  CHECK(program.ask(grow)["added"] == 0);
  const Json sample = program.ask(stats)["sample"];
  CHECK(sample["cost"] < before);
  CHECK(sample["stages"][0]["name"] == "EOLine");
}

}  // namespace twistbook::testing
