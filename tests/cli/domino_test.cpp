// Domino reduction, and practising it. The subgroups are worked out here from the moves alone.

#include <regex>
#include <set>

#include "notation/move_list.h"
#include "solver/solve/method/case_counter.h"
#include "tests/support/cubes.h"

namespace twistbook::testing {
namespace {

const Words kDomino = {"--method", "domino"};

/// What a step's label promises, as in "DR U/D".
Group group_for(const std::string& label) {
  std::string moves;
  for (const char face : std::string("UDRLFB")) {
    const bool is_named = label.find(face, label.find(' ')) != std::string::npos;
    const bool has_quarters = label.starts_with("EO") ? !is_named : is_named;
    moves += std::string(1, face) + (has_quarters ? "," : "2,");
  }
  return {cube().layout().stickers(), parse_move_set(cube(), moves).effects()};
}

Effect state_after(const std::string& scramble, const std::string& normal,
                   const std::string& inverse) {
  return effect_of(cube(), inverse).inverse().then(effect_of(cube(), scramble + " " + normal));
}

/// Returns each step's length.
std::map<std::string, size_t> check_goals(const std::string& scramble, const Json& answer) {
  std::array<std::string, 2> sides;
  std::map<std::string, size_t> lengths;
  const Json& stages = answer["stages"];
  for (size_t at = 0; at < stages.size(); ++at) {
    const Json& stage = stages[at];
    const std::string name = stage["name"];
    if (name == "insertion") continue;
    sides.at(stage.contains("inverse") ? 1 : 0) += " " + stage["moves"].get<std::string>();
    lengths[name] += split(stage["moves"].get<std::string>(), " ").size();
    const bool goes_on = at + 1 < stages.size() && stages[at + 1]["name"] == name;
    if (goes_on || name == "given" || stage["steps"].empty()) continue;
    const std::string label = name == "finish" ? "HTR" : stage["steps"][0]["name"];
    INFO(label << " in " << answer);
    CHECK(group_for(label).contains(state_after(scramble, sides[0], sides[1])));
  }
  return lengths;
}

std::string text_of(const Program& program, const Words& arguments) {
  const Outcome outcome = program.run(arguments);
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

}  // namespace

TEST_CASE("A subgroup is a goal, even where its colours do not say all") {
  const Method method = load_method(cube(), "domino");
  CaseCounter counter(method.moves);
  std::vector<double> cases;
  cases.reserve(method.stages.size());
  for (const Stage& stage : method.stages)
    cases.push_back(counter.cases(stage.whole.before, stage.whole.after));
  CHECK(cases == std::vector<double>{2048, 1082565, 29400, 663552});

  const Goal& half_turns = method.stages[2].whole.after;
  const Effect false_one = effect_of(cube(), "[U2 R2 U2 R2 D: [R U R', D2]]");
  CHECK(half_turns.met_by(effect_of(cube(), "R2 U2 F2 L2 D2")));
  const Group group = group_for("HTR");
  const Group look_alike = Group(cube().layout().stickers(), method.moves.effects())
                               .stabiliser(Goal(cube().layout()).with_labels(half_turns.colours()));
  CHECK(look_alike.order() == 6 * group.order());
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 60; ++trial) {
    const Effect state = look_alike.random_element(random);
    CHECK(half_turns.met_by(state) == group.contains(state));
    const Effect twin = group.random_element(random).then(false_one.then(state));
    CHECK(half_turns.case_of(twin) == half_turns.case_of(false_one.then(state)));
  }
}

TEST_CASE("A stage into a subgroup may be stored, and its mistakes are placed") {
  const Program program;
  const auto method = [&](const std::string& middle) {
    write_file(program.scratch() / "own.toml",
               "name = 'own'\nstarter_depth = 14\n[[stage]]\nname = 'domino'\nwithin = 'U,R2,F2'\n"
               "[[stage]]\nname = 'halves'\n" +
                   middle + "\n[[stage]]\nname = 'rest'\nsolve = 'corners'\n");
    return Words{"solve", "R U' F R2 U F' R", "--puzzle",
                 "2x2x2", "--method",         program.scratch() / "own.toml"};
  };
  const Puzzle& pocket = builtin("2x2x2");
  const Json stages = program.ask(method("within = 'U2,R2,F2'"))["stages"];
  const Group halves(pocket.layout().stickers(), parse_move_set(pocket, "U2,R2,F2").effects());
  CHECK(halves.contains(
      effect_of(pocket, join({"R U' F R2 U F' R", stages[0]["moves"], stages[1]["moves"]}, " "))));
  program.check_refusal(method("within = 'U2,L2'"), 2, "bad_input", "line 8");
  program.check_refusal(method("within = 'U2'\nswitch_after = 1"), 2, "bad_input",
                        "inverse = true");
}

TEST_CASE("Each step of domino reaches its goal, within its limit", "[long]") {
  const Program program;
  const Words scrambles = cube_scrambles(10);
  const Words options = kDomino + Words{"--beam", "1500"};
  const std::vector<Json> answers =
      solve_cubes(program, scrambles, options + Words{"--threads", "1"});
  CHECK(answers == solve_cubes(program, scrambles, options + Words{"--threads", "3"}));
  size_t total = 0;
  size_t switches = 0;
  for (size_t i = 0; i < scrambles.size(); ++i) {
    std::map<std::string, size_t> lengths = check_goals(scrambles[i], answers[i]);
    CHECK(lengths.size() == 4);
    CHECK((lengths["EO"] <= 5 && lengths["DR"] <= 8 && lengths["HTR"] <= 9));
    total += answers[i]["length"].get<size_t>();
    switches += answers[i]["stages"][1]["name"] == "EO" ? 1 : 0;
  }
  CHECK(total < 22 * scrambles.size());
  CHECK(switches > 0);

  for (const Json& answer :
       solve_cubes(program, {scrambles[0]}, options + Words{"--longest", "dr=5, HTR=6"})) {
    std::map<std::string, size_t> lengths = check_goals(scrambles[0], answer);
    CHECK((lengths["DR"] <= 5 && lengths["HTR"] <= 6));
  }
  const Words solve = Words{"solve", scrambles[0]} + options;
  program.check_refusal(solve + Words{"--longest", "EO=1"}, 1, "not_found", "--longest");
  program.check_refusal(solve + Words{"--longest", "RZP=3"}, 2, "bad_input", "EO, DR, HTR, finish");
  // Every edge is flipped, which takes more than the method's usual limit.
  const std::string superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
  CHECK(check_goals(superflip, solve_cubes(program, {superflip},
                                           kDomino + Words{"--beam", "50"})[0])["EO"] == 7);
}

TEST_CASE("A write-up of domino reads back in, and a solve goes on from any part of it", "[long]") {
  const Program program;
  for (const std::string& scramble : cube_scrambles(3)) {
    const Words solve = Words{"solve", scramble, "--beam", "200"} + kDomino;
    const std::string write_up = text_of(program, solve);
    INFO(write_up);
    const Json whole = program.ask(solve);
    CHECK(std::regex_search(write_up, std::regex(R"(// DR \w/\w \(\d(-\d)?/\d+\))")));
    const Json review =
        program.ask(Words{"review", scramble, "--attempt", write_up, "--beam", "20"} + kDomino);
    CHECK(review["length"] == whole["length"]);
    CHECK(review["steps"][0]["name"] == whole["stages"][0]["steps"][0]["name"]);
    CHECK(program.ask({"insert", scramble, "--skeleton", write_up})["results"][0]["length"] <=
          whole["length"]);

    const Words lines = split(write_up, "\n");
    const Json rest = program.ask(solve + Words{"--after", lines[0] + "\n" + lines[1]});
    CHECK(cube_is_solved({scramble, rest["solution"]}));
    check_stages(scramble, rest);
    const std::map<std::string, size_t> lengths = check_goals(scramble, rest);
    CHECK((lengths.contains("given") && !lengths.contains("EO") && !lengths.contains("DR")));
  }
}

TEST_CASE("ways lists every EO on each side, as trying every string does") {
  const Program program;
  const std::string scramble = "D2 L B' R2 U F L' D B2";
  const Json listed =
      program.ask(Words{"ways", scramble, "--after", "U (R)", "--extra", "1"} + kDomino)["ways"];
  std::map<std::string, int> longest;
  std::set<std::tuple<std::string, bool, std::string>> found;
  for (const Json& way : listed) {
    longest[way["pieces"]] = way["length"].get<int>() - way["extra"].get<int>() + 1;
    if (way["length"] <= 4) found.emplace(way["pieces"], way.contains("inverse"), way["moves"]);
  }
  REQUIRE(longest.size() == 3);
  decltype(found) expected;
  const Effect start = state_after(scramble, "U", "R");
  for (const auto& entry : longest) {
    const std::string& axis = entry.first;
    const Group group = group_for("EO " + axis);
    for (const bool on_inverse : {false, true}) {
      const Effect state = on_inverse ? start.inverse() : start;
      walk_canonical_strings(
          MoveSet::usual(cube()), std::min(4, entry.second), [&](const Word& word, int) {
            if (!group.contains(state.then(cube().effect_of(word)))) return true;
            bool is_needless = false;
            for_each_free_move(cube(), word, true, 0, [&](size_t, MoveId move) {
              is_needless = is_needless || group.contains(cube().moves()[move].effect);
            });
            if (!is_needless) expected.emplace(axis, on_inverse, format_moves(cube(), word));
            return false;
          });
    }
  }
  CHECK(expected.size() > 4);
  CHECK(found == expected);
  program.check_refusal({"ways", scramble, "--side", "both"}, 2, "bad_input", "inverse scramble");
}

TEST_CASE("ways lists true HTRs, and review finds the moves that were lost", "[long]") {
  const Program program;
  const std::string scramble = "R2 B2 U F2 D' L2 U R U2 D L' B2 U F";
  const std::string eo = "F' // EO\n";
  const Json ways =
      program.ask(Words{"ways", scramble, "--after", eo + "U' B2 L D' U2 R'", "--extra", "2"} +
                  kDomino)["ways"];
  CHECK(ways.size() > 4);
  for (const Json& way : ways) {
    const std::string moves = way["moves"];
    const bool on_inverse = way.contains("inverse");
    CHECK(way["stage"] == "HTR");
    CHECK(group_for("HTR").contains(state_after(
        scramble, "F' U' B2 L D' U2 R' " + (on_inverse ? "" : moves), on_inverse ? moves : "")));
  }
  // Twelve moves of this DR do nothing.
  const std::string attempt = eo + "U' B2 L (F2 R2)6 D' U2 R' // DR\n(R2 B2 U)";
  const Json review =
      program.ask(Words{"review", scramble, "--attempt", attempt, "--beam", "100"} + kDomino);
  INFO(review);
  const Json& reduction = review["steps"][1];
  CHECK(review["steps"][0]["name"] == "EO F/B");
  CHECK(reduction["name"] == "DR U/D");
  CHECK(reduction["length"] == 18);
  CHECK(reduction["lost"] >= 6);
  CHECK(reduction["shortest"] <= 6);
  CHECK(review["steps"][2]["done"] == false);
  CHECK_FALSE(review.contains("length"));
  CHECK(review["steps"][0]["best"] <= 14);
  int best = review["steps"][0]["best"];
  for (const Json& step : review["steps"]) {
    CHECK(step["best"] == best);
    CHECK(cube_is_solved({scramble, step["best_solution"]}));
    best += step["lost"].get<int>();
  }
  CHECK(best == review["best"]);
}

TEST_CASE("insert and apply answer each line of a file", "[long]") {
  const Program program;
  const auto lines_from = [&](const std::string& job, const std::string& input) {
    const Outcome outcome = program.run({job, "--json", "--input", "-"}, {.input = input});
    CHECK(outcome.status == 1);
    std::vector<Json> lines;
    for (const std::string& line : split(outcome.out, "\n")) lines.push_back(Json::parse(line));
    REQUIRE(lines.size() == 3);
    CHECK(mentions(lines[1]["error"]["message"], "line 3"));
    return lines;
  };
  const std::vector<Json> applied = lines_from("apply", "# mine\r\nR U\r\nR Q\r\n\r\n[R, U]\r\n");
  CHECK(applied[0] == program.ask({"apply", "R U"}));
  CHECK(applied[2]["order"] == 6);
  const std::string scramble = "F [R U R', D] B";
  const std::vector<Json> finished =
      lines_from("insert", "\n" + scramble + " | B' F'\nR U\n" + scramble + "\t(F B)\n");
  CHECK(finished[0] == program.ask({"insert", scramble, "--skeleton", "B' F'"}));
  CHECK(cube_is_solved({scramble, finished[2]["results"][0]["solution"]}));
}

}  // namespace twistbook::testing
