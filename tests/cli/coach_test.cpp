// What to learn next, from sheets and from solves.
#include "tests/support/write_ups.h"

namespace twistbook::testing {
namespace {

const Words kTwoLooks = {"--only", "two-look-oll,two-look-pll"};

std::map<std::string, Json> by_case(const Json& answer) {
  std::map<std::string, Json> lessons;
  for (const Json& lesson : answer["learn"]) lessons[lesson["case"]] = lesson;
  return lessons;
}

std::string as_reported(const Json& solve, std::string_view form) {
  Words lines;
  for (const WrittenLine& line : lines_of_write_up(solve)) lines.push_back(line.moves);
  return as_smart_cube(lines, form);
}

}  // namespace

TEST_CASE("Each case's share is its known probability", "[long]") {
  const Program program;
  write_file(program.scratch() / "two.csv", "Sune,R U R' U R U2 R'\nUa,M2 U M U2 M' U M2\n");
  program.ask({"import", program.scratch() / "two.csv"});
  const Json answer = program.ask({"coach"});
  std::map<std::string, Json> lessons = by_case(answer);
  CHECK(lessons.size() == 56 + 20);
  const std::map<std::string, double> rarer = {{"OLL 1", 108},  {"OLL 21", 108}, {"OLL 55", 108},
                                               {"OLL 56", 108}, {"OLL 57", 108}, {"OLL 20", 216},
                                               {"PLL E", 36},   {"PLL Z", 36},   {"PLL H", 72},
                                               {"PLL Na", 72},  {"PLL Nb", 72}};
  for (const auto& [name, lesson] : lessons) {
    const double one_in = rarer.contains(name) ? rarer.at(name) : name.starts_with("OLL") ? 54 : 18;
    INFO(lesson["case"]);
    CHECK(std::abs(lesson["share"].get<double>() * one_in - 1) < 1e-9);
  }
  // Those two cannot flip an edge, which matters more than any saving.
  CHECK(lessons["OLL 45"]["saves"].is_null());
  CHECK(lessons["OLL 26"]["saves"] > 0);
  CHECK(answer["learn"].front()["saves"].is_null());
}

TEST_CASE("A two-look solver is told what saves most, with a sheet to print and to keep") {
  const Program program;
  const std::string page = program.scratch() / "learn.html";
  const Json answer = program.ask(
      Words{"coach", "--limit", "3", "--output", page, "--sheet", "learnt"} + kTwoLooks);
  REQUIRE(answer["learn"].size() == 3);
  double saves = HUGE_VAL;
  for (const Json& lesson : answer["learn"]) {
    CHECK(lesson["saves"] <= std::exchange(saves, lesson["saves"]));
    CHECK(std::abs(saves - lesson["share"].get<double>() * (lesson["turns_now"].get<double>() -
                                                            lesson["turns"].get<double>())) < 1e-9);
    CHECK(program.ask({"apply", lesson["moves"]})["case"] == lesson["case"]);
    CHECK(mentions(read_file(page), lesson["picture"]));
    REQUIRE(lesson["scrambles"].size() == 3);
    for (const Json& scramble : lesson["scrambles"]) {
      CHECK(program.ask({"apply", "(" + scramble.get<std::string>() + ")'"})["case"] ==
            lesson["case"]);
      CHECK(mentions(replaced(read_file(page), "&#39;", "'"), scramble));
    }
  }
  const Json next = program.ask(Words{"coach", "--limit", "3", "--only", "learnt"} + kTwoLooks);
  for (const Json& lesson : answer["learn"]) CHECK_FALSE(by_case(next).contains(lesson["case"]));
  CHECK(program.ask({"coach", "--only", "oll,pll"})["learn"].empty());
  Program().check_refusal({"coach"}, 2, "bad_input", "two-look-oll");
}

TEST_CASE("What is said to be saved is what solves then save", "[long]") {
  const Program program;
  const auto mean_with = [&](const Words& sheets) {
    return program
        .ask(Words{"stats", "--method", "cfop", "--sample", "400", "--metric", "stm"} +
             sheets)["sample"]["mean"]
        .get<double>();
  };
  double saves = 0;
  const Json answer = program.ask(Words{"coach"} + kTwoLooks);
  for (const Json& lesson : answer["learn"]) saves += lesson["saves"].get<double>();
  CHECK(std::abs(mean_with(kTwoLooks) - mean_with({"--only", "oll,pll"}) - saves) < 1);
  CHECK(program.ask({"coach", "--only", "cmll"})["method"] == "roux");
}

TEST_CASE("Solves are read from timers' exports and from lists of reconstructions", "[long]") {
  const Program program;
  const Words scrambles = random_scrambles_of(cube(), 12, 3);
  const std::vector<Json> solves = write_ups_of(program, cube(), scrambles, kTwoLooks);
  Json session = Json::array();
  Json objects = Json::array();
  std::string cubeast =
      "id,date,dnf,time,solving_method,solution,scramble,scramble_provider,solution_rotation,step_"
      "0_name,step_0_moves\n";
  std::string links;
  std::string labelled;
  std::string blocks;
  for (size_t at = 0; at < solves.size(); ++at) {
    const std::string write_up = solves[at]["write_up"];
    session.push_back(
        {{0, 20000}, scrambles[at], "", 1767600000, {as_reported(solves[at], "{}@{}"), "333"}});
    objects.push_back({{"scramble", scrambles[at]}, {"solution", write_up}});
    cubeast += fmt::format(
        "a{},2026-01-05 15:09:52 UTC,false,20000,CFOP,{},{},random_state,UF,Cross,R U\n", at,
        as_reported(solves[at], "{}[{}]"), scrambles[at]);
    links += fmt::format("{}\n", solves[at]["link"].get<std::string>());
    labelled += fmt::format("Scramble: {}\n\n{}\n", scrambles[at], write_up);
    blocks += fmt::format("{}\n{}{}\n\n", scrambles[at], at % 2 == 0 ? "" : "\n", write_up);
  }
  const auto coach = [&](const std::string& text) {
    write_file(program.scratch() / "solves.txt", text);
    return program.ask(Words{"coach", "--limit", "4", "--input", program.scratch() / "solves.txt"});
  };
  const Json written = coach(labelled);
  CHECK(written["solves"] == 12);
  CHECK(written["learn"].size() == 4);
  // They are the solver's own but for the last layer.
  for (const Json& stage : written["stages"]) {
    const double more = stage["yours"].get<double>() - stage["solver"].get<double>();
    CHECK((stage["name"].get<std::string>().ends_with("LL") ? more > 2 : std::abs(more) < 0.5));
  }
  for (const std::string& text : {links, blocks, objects.dump()}) CHECK(coach(text) == written);
  const std::string one_line = join({scrambles[0], as_reported(solves[0], "{}@{}")}, "|");
  CHECK(coach(replaced(one_line, "|", ",")) == coach(one_line));
  CHECK(program.ask({"coach", "--limit", "4", "--solves", labelled}) == written);

  const Json timed = coach(cubeast);
  CHECK(timed["solves"] == 12);
  CHECK(timed["stages"][0]["seconds"] > 0.4);
  session.push_back({{0, 20000}, "R U", "", 1767600000});
  session.push_back({{-1, 20000}, "R U", "", 1767600000, {"U'@0", "333"}});
  CHECK(coach(Json{{"session1", session}}.dump()) == timed);
  const std::string remarks =
      program.run({"coach", "--limit", "1", "--input", program.scratch() / "solves.txt"}).err;
  CHECK(mentions(remarks, "1 solve with no moves"));
  CHECK(mentions(remarks, "scramble 14: it does not solve"));

  write_file(program.scratch() / "times.txt", "1. 16.07   R U F2 L D\n2. 17.10   F R U2 B D\n");
  program.check_refusal({"coach", "--input", program.scratch() / "times.txt"}, 2, "bad_input",
                        "smart cube");
}

}  // namespace twistbook::testing
