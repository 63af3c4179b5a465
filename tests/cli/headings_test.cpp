// What a file says of itself is believed before its cells are.

#include "sheets/events.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {
namespace {

const std::string kRightT = "R U R' U' R' F R2 U' R' U' R U R' F'";
const std::string kWrongT = "R U R' U' R' F R2 U' R' U' R U R' F";
const std::string kRightUa = "M2 U M U2 M' U M2";
const std::string kOll45 = "F R U R' U' F'";
const std::string kFivePlls = "T," + kRightT + "\nUa," + kRightUa +
                              "\nUb,M2 U' M U2 M' U' M2\nH,M2 U M2 U2 M2 U M2\n"
                              "Aa,x R' U R' D2 R U' R' D2 R2\n";

size_t bad_cells_in(const std::string& name, const std::string& text, const Words& options = {}) {
  return import_text(Program(), name, text, options + Words{"--dry-run"})["bad"].size();
}

}  // namespace

TEST_CASE("A column beside the names does not turn off their checks") {
  for (const char* text : {"t.png,T,{}\nua.png,Ua,{}", "t.png T: {}\nua.png Ua: {}"}) {
    for (const char* file : {"a.csv", "a.txt"})
      CHECK(names_and_moves(file, fmt::format(fmt::runtime(text), kWrongT, kRightUa)) ==
            Words{"Ua|" + kRightUa, "bad|" + kWrongT});
  }
  for (const auto& [heading, row] :
       std::vector<std::pair<std::string, std::string>>{{"", "7,{},{}\n"},
                                                        {"", "yes,easy ones,{},{}\n"},
                                                        {"", "{},learnt,{}\n"},
                                                        {"", "7,{1},{0}\n"},
                                                        {"Case image,PLL,Alg\n", "x,{},{}\n"},
                                                        {"Case,Name,Algorithm\n", "7,{},{}\n"},
                                                        {"No.,Alg name,Alg\n", "7,{},{}\n"}}) {
    const std::string text = heading + fmt::format(fmt::runtime(row), "T", kWrongT) +
                             fmt::format(fmt::runtime(row), "Ua", kRightUa);
    INFO(text);
    const Json report = import_text(Program(), "a.csv", text);
    CHECK(report["imported"] == 1);
    REQUIRE(report["bad"].size() == 1);
    CHECK(mentions(report["bad"][0]["message"], "it does not solve PLL T"));
  }
  CHECK(bad_cells_in("a.csv", "1,UF-DF-UB,M' U2 M U2\n2,UF-UB-DF,M' U2 M U2\n") == 1);
  CHECK(bad_cells_in("a.csv", "1,UA,M' U2 M U2\n2,AU,M' U2 M U2\n", {"--buffer", "UF"}) == 1);
}

TEST_CASE("A letter alone names no set") {
  for (const std::string& olls :
       {"T pattern," + kOll45, std::string("F2L 1,U R U' R'"), "T," + kOll45 + "\nP,f R U R' U' f'",
        fmt::format("L shape,{0}\nH pattern,{0}", kOll45)}) {
    INFO(olls);
    CHECK(bad_cells_in("a.csv", kFivePlls + olls) == 0);
    CHECK(bad_cells_in("a.csv", fmt::format("{}{}\nT,{}", kFivePlls, olls, kWrongT)) == 1);
  }
  // Unless the file's name, a heading or all the rest say which.
  CHECK(bad_cells_in("a.csv", "T," + kOll45 + "\nUa," + kRightUa) == 0);
  CHECK(bad_cells_in("pll.csv", "T," + kOll45 + "\nUa," + kRightUa) == 1);
  CHECK(bad_cells_in("a.csv", kFivePlls + "T," + kOll45) == 1);
  CHECK(bad_cells_in("a.csv", "Set,Name,Alg\nPLL,T," + kOll45) == 1);
  CHECK(bad_cells_in("a.md", "# OLL\nT: " + kOll45 + "\n# PLL\n" + kFivePlls) == 0);
}

TEST_CASE("A heading says what its column holds, whatever the cells spell") {
  for (const char* heading : {"Notes", "Set-up", "Setup moves", "Inverse alg", "Recognition"}) {
    for (const char* first : {"Name,Alg,{}", "Case,Right hand,{}"}) {
      const std::string text = fmt::format(fmt::runtime(first), heading);
      INFO(text);
      CHECK(names_and_moves("a.csv", fmt::format("{}\nUa,{},R U R' U'\n", text, kRightUa)) ==
            Words{"Ua|" + kRightUa});
    }
  }
  CHECK(names_and_moves("a.csv", "Name,Setup,Alg\n\"Ua\";\"R U R' U'\";\"" + kRightUa + "\"\n") ==
        Words{"Ua|" + kRightUa});
}

TEST_CASE("A file's puzzle may be named as people write it, and by each row") {
  for (const char* name : {"Pyraminx", "PYRAMINX", "pyra", " pyraminx "}) {
    const Json sheet = {{"Puzzle", name}, {"cases", {{"Sledge", "R' L R L'"}}}};
    CHECK(import_text(Program(), "a.json", sheet.dump())["puzzle"] == "pyraminx");
  }
  for (const char* name : {"3X3", "3×3×3", "3x3x3 Cube", "Rubik's Cube", "333oh", "3x3 OH"})
    CHECK(puzzle_of_event(name) == "3x3x3");
  for (const char* name : {"3x3x4", "Pyraminx Crystal", "mpyr", "ivyso", "334", ""})
    CHECK_FALSE(puzzle_of_event(name));
  CHECK(puzzle_of_event("2X2X2X2") == "2x2x2x2");

  const std::string mixed = "Puzzle,Name,Alg\n2x2,Sune,R U R' U R U2 R'\n3x3,Ua," + kRightUa;
  CHECK(names_and_moves("a.csv", mixed) == Words{"Ua|" + kRightUa});
  const Json small = import_text(Program(), "a.csv", mixed, {"--puzzle", "2x2x2"});
  CHECK(small["imported"] == 1);
  CHECK(small["passed_over"].back()["what"] == "algorithms for the 3x3x3");
  CHECK(names_and_moves("a.json",
                        R"([{"puzzle": "3x3", "name": "a", "alg": "R U"},)"
                        R"({"puzzle": "Skewb", "name": "b", "alg": "R L"}])") == Words{"a|R U"});
}

TEST_CASE("A dotted name keeps its number") {
  for (const Words& names : {Words{"1.a", "2.a"}, Words{"1.b", "2.f"}, Words{"1.1", "1.2"},
                             Words{"1.2.3", "2.2.3"}, Words{"1)a", "2)a"}}) {
    for (const char* line : {"{}: {}\n", "{},{}\n", "{} = {}\n", "{}:\n{}\n"}) {
      INFO(names[0] << " " << line);
      CHECK(names_and_moves("a.txt", fmt::format(fmt::runtime(line), names[0], kRightUa) +
                                         fmt::format(fmt::runtime(line), names[1], kOll45)) ==
            Words{names[0] + "|" + kRightUa, names[1] + "|" + kOll45});
    }
  }
  CHECK(names_and_moves("a.txt", "1.r U R' U'\n2.1. " + kOll45) ==
        Words{"1|r U R' U'", "2.1|" + kOll45});
  CHECK(names_and_moves("a.txt", "#1 R U\n#2 is to come\n#3: " + kOll45) ==
        Words{"1|R U", "3|" + kOll45});
  CHECK(bad_cells_in("a.txt", "1.Ua: " + kRightUa + "\n2.T: " + kWrongT) == 1);
}

TEST_CASE("The names of stickers are never stored as moves") {
  for (const char* text :
       {",UBL,UBR,RDF\nUBL,,,\nUBR,,,\nRDF,,,\n", ",UBL (A)\nUBR (B),\nRDF (P),\n",
        "UFR UBL RDF,\nUFR UBR RDF,\n", "UBL\nubr\nUBL,RDF\n",
        ",UBL,UBR\nUBL,-,-\nUBR,,\nTotal,0,0\n", "First,Second,Alg\nUBL,RDF,\n"}) {
    INFO(text);
    const Program program;
    write_file(program.scratch() / "a.csv", text);
    CHECK(program.run({"import", program.scratch() / "a.csv", "--buffer", "UFR"}).status != 0);
    program.check_refusal({"export"}, 1, "not_found", "no sheets");
  }
  for (const char* mark : {",", ": "}) {
    CHECK(names_and_moves("a.txt", fmt::format("UF DF UB{0}M' U2 M U2\nUF UB DF{0}R U R'", mark)) ==
          Words{"UF DF UB|M' U2 M U2", "bad|R U R'"});
  }
}

TEST_CASE("An algorithm that does nothing is never good") {
  const Json report =
      import_text(Program(), "a.txt", "one: [R, L]\ntwo: (R U R' U')6\nsix: R L' M'\nten: R U\n");
  CHECK(report["imported"] == 1);
  REQUIRE(report["bad"].size() == 3);
  CHECK(report["bad"][1]["message"] == "it does nothing");
  CHECK(report["bad"][2]["message"] == "it does nothing but rotate the whole puzzle");
}

}  // namespace twistbook::testing
