#include <set>

#include "notation/cycles.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "tests/support/puzzles.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {
namespace {

Words each(const Json& list, const char* field) {
  Words texts;
  for (const Json& one : list) texts.push_back(one.at(field));
  return texts;
}

/// Only lists the cases.
Json cases_of(const Program& program, const Words& set) {
  return Json::parse(program.run(Words{"generate", "--stored-only", "--json"} + set).out)
      .at("cases");
}

/// With the memory that keeps the search by cost to its first rounds.
const Words kBriefly = {"--memory", "64M"};

}  // namespace

TEST_CASE("A ranked lookup puts the easiest first, at the cost that apply gives", "[long]") {
  const Program program;
  const Words lookup = {"lookup", "UFR-RDF-FDL", "--rank", "ergonomic"};
  const Json results = program.ask(lookup)["results"];
  REQUIRE(results.size() == 5);
  CHECK(results[0]["commutator"] == "[R U R', D]");
  int last = 0;
  for (const Json& result : results) {
    const Json applied = program.ask({"apply", result["moves"]});
    CHECK(applied["cycles"] == program.ask({"apply", "[R U R', D]"})["cycles"]);
    CHECK(applied["cost"] == result["cost"]);
    CHECK(applied["hands"] == "blindfold");
    CHECK(result["cost"] >= std::exchange(last, result["cost"]));
  }
  CHECK(each(program.ask(lookup)["results"], "moves") == each(results, "moves"));
  CHECK(each(Program().ask(lookup + Words{"--threads", "1"})["results"], "moves") ==
        each(results, "moves"));

  CHECK(program.ask({"lookup", "--like", "M2", "--rank", "ergonomic"})["results"][0]["moves"] ==
        "M2");

  const std::string left = program.scratch() / "left.toml";
  write_file(left, "also_try = []\n[moves]\n\"R R' Rw Rw'\" = 40\n\"L L'\" = 8\n");
  CHECK(program.ask(lookup + Words{"--hands", left})["results"][0]["commutator"] == "[D', L' U L]");
  program.check_refusal(lookup + Words{"--hands", "quick"}, 2, "bad_input", "or one of blindfold");
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("The easiest strings may be far over the shortest, and differ from each other",
          "[long]") {
  const Program program;
  const Json t_perm = program.ask({"generate", "pll/T", "--rank", "ergonomic", "--limit", "5"});
  REQUIRE(t_perm["count"] == 1);
  CHECK(std::ranges::any_of(each(t_perm["cases"][0]["results"], "moves"),
                            [](const std::string& moves) {
                              return mentions(moves, "R U R' U' R' F R2 U' R' U' R U R' F'");
                            }));
  const Words sunes = each(program.ask({"lookup", "--like", "R U R' U R U2 R'", "--hands", "plain",
                                        "--limit", "10"})["results"],
                           "moves");
  CHECK(sunes[0] == "R U R' U R U2 R'");
  CHECK(std::ranges::count_if(
            sunes, [&](const std::string& moves) { return mentions(moves, sunes[0]); }) == 1);

  const Json each_turn = program.ask({"generate", "oll/Sune", "--each-turn"})["cases"][0];
  CHECK(each_turn["name"] == "OLL 27");
  std::multiset<std::string> turns;
  for (const Json& result : each_turn["results"]) turns.insert(result.value("free_before", ""));
  CHECK(turns == std::multiset<std::string>{"", "U", "U'", "U2"});
}

TEST_CASE("apply shows regrips, and leaves free turns out of the cost") {
  const Program program;
  const Words apply = {"apply", "U R U R U R U'", "--hands", "plain"};
  CHECK(program.ask(apply)["cost"] == 70 + 25);
  CHECK(program.ask(apply + Words{"--free", "U"})["cost"] == 50 + 25);
  CHECK(program.ask(apply + Words{"--free", "U"})["regrips"] == Json{3});
  CHECK(mentions(program.run(apply).out, "U R U | R U R U'"));
  CHECK(program.ask({"apply", "R U R' U R U2 R'"})["hands"] == "speed");
}

TEST_CASE("Sets have the cases that people count, under their names") {
  const Program program;
  const Words pocket = {"--puzzle", "2x2x2"};
  for (const auto& [set, count] :
       std::vector<std::pair<Words, size_t>>{{{"f2l"}, 41},
                                             {{"wv"}, 27},
                                             {{"ollcp"}, 331},
                                             {{"ollcp/27"}, 6},
                                             {{"ollcp/0"}, 2},
                                             {{"zbll/T"}, 72},
                                             {{"pll/G"}, 4},
                                             {{"oll/27"}, 1},
                                             {Words{"eg"} + pocket, 86},
                                             {Words{"eg/EG-2 H"} + pocket, 4},
                                             {Words{"pbl"} + pocket, 8},
                                             {{"flips"}, 66},
                                             {{"flips", "--buffer", "DF"}, 11},
                                             {{"twists", "--buffer", "UBL"}, 14},
                                             {{"parity"}, 21},
                                             {{"parity", "--buffer", "UF"}, 22}}) {
    INFO(set[0]);
    const Words names = each(cases_of(program, set), "name");
    CHECK(names.size() == count);
    CHECK(std::set(names.begin(), names.end()).size() == count);
  }
  const auto performs = [&](const Words& set, const std::string& cycles) {
    return parse_cycles(cube().layout(),
                        cases_of(program, set).at(0)["cycles"].get<std::string>()) ==
           parse_cycles(cube().layout(), cycles);
  };
  CHECK(performs({"parity/A", "--buffer", "UFR", "--swap", "UB,UL"}, "(URF ULB)(UB UL)"));
  CHECK(performs({"twists/ULB clockwise", "--buffer", "UFR"}, "(ULB)+ (URF)-"));
  CHECK(performs({"flips/UB", "--buffer", "UF"}, "(UF)+ (UB)+"));
  CHECK(performs({"3-cycles/AB", "--buffer", "UF"}, "UF-UB-UR"));
  CHECK(program.ask({"generate", "f2l/1"})["cases"][0]["results"][0]["length"] == 3);

  for (const auto& [arguments, message] : std::vector<std::pair<Words, std::string>>{
           {{"pll/Q"}, "pll has no case or family 'Q'"},
           {{"flips", "--buffer", "UFR"}, "the buffer is not among"},
           {{"parity", "--swap", "UFR,UBR"}, "--swap is two pieces"},
           {{"pll", "--swap", "UF,UR"}, "--swap is for parity"},
           {{"flips", "--each-turn"}, "a set with a free turn"},
           {{"pll", "--each-turn", "--rank", "length"}, "is for --rank ergonomic"},
           {{"pll", "--layout", "grid", "--output", program.scratch() / "x.csv"}, "a grid is for"}})
    program.check_refusal(Words{"generate"} + arguments, 2, "bad_input", message);
}

TEST_CASE("A buffer's grid has inverse commutators across its diagonal, and imports unchanged",
          "[long]") {
  const Program program;
  const std::string workbook = program.scratch() / "corners.xlsx";
  program.ask(Words{"generate", "3-cycles", "--buffer", "UFR", "--limit", "2", "--sheet", "=mine",
                    "--scheme", "1+@'EFGHIJKLMNOPQRSTUVWЖ", "--output", workbook} +
              kBriefly);
  const Json made = program.ask({"export"})["algorithms"];
  REQUIRE(made.size() == size_t{2} * 378);
  std::set<Moves> strings;
  for (const std::string& moves : each(made, "moves")) {
    Moves cancelled;
    append_cancelling(cube(), cancelled, parse_moves(cube(), moves));
    strings.insert(canonical_image(cube(), Word::of(turns_of(cube(), cancelled)),
                                   cube().symmetries()[0], false)
                       .moves());
  }
  CHECK(std::ranges::all_of(strings, [&](const Moves& moves) {
    return strings.contains(
        canonical_image(cube(), Word::of(moves), cube().symmetries()[0], true).moves());
  }));
  CHECK(std::ranges::count(each(made, "moves"), '[',
                           [](const std::string& moves) { return moves[0]; }) > 700);

  const std::string table = program.scratch() / "corners.csv";
  program.ask({"export", "--layout", "grid", "--output", table});
  for (const std::string& path : {workbook, table}) {
    const Program other;
    CHECK(mentions(other.ask({"import", path})["reading"][0], "a blindfold table"));
    CHECK(other.ask({"export"})["algorithms"] == made);
  }
  const std::string page = program.run({"export", "--format", "html"}).out;
  CHECK(mentions(page, "<th>Ж (DBL)</th>"));
  CHECK(mentions(page, "<td>[R U R&#39;, D]</td>"));
}

TEST_CASE("A workbook keeps the user's texts and spellings as they are") {
  const Program program;
  const Json sheet = {
      {"algorithms",
       {{{"sheet", "a/b: [c]"}, {"name", "=1+1"}, {"moves", "(R U R' U')2  // sexy"}},
        {{"sheet", "'q"}, {"name", "'_x0041_ <b> &amp;"}, {"moves", "r U R' U' r' F R F'"}},
        {{"sheet", "'q"}, {"name", "007"}, {"moves", "R U R' D R U' R' D'"}}}}};
  import_text(program, "own.json", sheet.dump());
  const Json stored = program.ask({"export"})["algorithms"];
  CHECK(stored[1]["commutator"] == "[R U R', D]");
  for (const char* name : {"out.xlsx", "out.csv"}) {
    const std::string path = program.scratch() / name;
    program.ask({"export", "--output", path});
    const Program other;
    other.ask({"import", path});
    CHECK(other.ask({"export"})["algorithms"] == stored);
  }
  const Scratch empty;
  program.check_refusal({"export", "--layout", "grid", "--output", empty / "x.xlsx"}, 2,
                        "bad_input", "a grid is for");
  CHECK(std::filesystem::is_empty(empty.path()));
}

TEST_CASE("A table of usage reads the same under a title, and with any delimiter") {
  const Cells rows = {
      {"case", "users", "spellings"}, {"1", "22", "U D R = D U R"}, {"2", "3", "R U"}};
  for (const char delimiter : {'\t', ';', ','}) {
    for (const std::string title : {"", "Corners\n\n"}) {
      CHECK(names_and_moves("usage.tsv", title + as_delimited(rows, delimiter)) ==
            Words{"1|U D R", "1|D U R", "2|R U"});
    }
  }
}

TEST_CASE("import says which algorithms have a clearly easier string", "[long]") {
  const Program program;
  const std::string clumsy = "U2 B U B' U B U2 B' U";
  const Json ease =
      import_text(program, "olls.txt", "OLL 27: " + clumsy + "\nOLL 45: F R U R' U' F'\n",
                  Words{"--easier", "--dry-run"})["ease"];
  REQUIRE(ease.size() == 2);
  CHECK(ease[0]["easier"]["cost"] <= ease[0]["cost"].get<int>() - 30);
  const Effect left =
      effect_of(cube(), clumsy).inverse().then(effect_of(cube(), ease[0]["easier"]["moves"]));
  CHECK(
      Goal(cube().layout()).with_oriented(cube().layout().parse_pieces("last-layer")).met_by(left));
  CHECK_FALSE(ease[1].contains("easier"));
  CHECK_FALSE(std::filesystem::exists(program.db()));
}

TEST_CASE("learn fits a left-hander's sheet, and agrees more on the cases that it left out",
          "[long]") {
  const Program program;
  const std::string left = program.scratch() / "left.toml";
  write_file(
      left,
      "also_try = []\nrotates = false\n[moves]\n\"R R' R2 Rw Rw' Rw2\" = 60\n\"L L' L2\" = 9\n");
  const Json cases = program.ask(Words{"generate", "3-cycles", "--buffer", "UFL", "--hands", left} +
                                 kBriefly)["cases"];
  std::string usage = "case\tusers\tspellings\n";
  for (size_t which = 0; which < cases.size(); which += 3)
    usage +=
        fmt::format("{}\t3\t{}\n", which, cases[which]["results"][0]["moves"].get<std::string>());
  const std::string sheet = program.scratch() / "usage.tsv";
  const std::string model = program.scratch() / "mine.toml";
  write_file(sheet, usage);
  const Json report = program.ask(Words{"learn", sheet, "--output", model} + kBriefly);
  CHECK(report["cases"] == 126);
  CHECK(report["base"] == "blindfold");
  CHECK(report["left_out"] > 10);
  CHECK(report["after"]["favourite_in_five"] >
        2 * report["before"]["favourite_in_five"].get<int>());
  const auto cost = [&](const char* moves) {
    return program.ask({"apply", moves, "--hands", model})["cost"];
  };
  CHECK(cost("[L' U' L, D]") < cost("[R U R', D']"));

  program.check_refusal({"learn", sheet, "--output", sheet}, 2, "bad_input",
                        "one of the files to read");
  write_file(sheet, "case\tusers\tspellings\n1\tmany\tR U\n");
  program.check_refusal({"learn", sheet, "--output", model}, 2, "bad_input",
                        "its users are 'many'");
}

}  // namespace twistbook::testing
