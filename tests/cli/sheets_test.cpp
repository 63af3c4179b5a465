#include "tests/support/sheets.h"
#include "base/text.h"
#include "macrodb/library.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

/// Buffer UF. One cell runs backwards, one performs another cycle, and one has a bracket too many.
const Cells kTable = {{"", "UB (A)", "UR (B)", "DF (U)"},
                      {"UB (A)", "-", "R2 U': R2, S", "[M', U2]"},
                      {"UR (B)", "R2 U': R2, S", "", "[U' ; [M', U2]]"},
                      {"DF (U)", "U2, M’", "[U: [M', U2]]]", ""}};
const Cells kList = {{"F", "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R"},
                     {"Sune; “easy”, too", "[R U: [R', U]]"},
                     {"Typo", "R U Q R'"},
                     {"H", "M2 U M2 U2 M2 U M2"}};

}  // namespace

TEST_CASE("A blindfold table is replayed cell by cell, and a second import changes nothing") {
  const Program program;
  const Json report =
      import_text(program, "edges.csv", as_delimited(kTable, ','), {"--buffer", "UF"});
  CHECK(report["imported"] == 3);
  REQUIRE(report["bad"].size() == 3);
  CHECK(report["bad"][0]["row"] == 3);
  CHECK(report["bad"][0]["column"] == 2);
  CHECK(report["bad"][0]["message"] == "it runs backwards: it performs UF-UR-UB, not UF-UB-UR");
  CHECK(report["bad"][1]["cycles"] == program.ask({"apply", kTable[2][3]})["cycles"]);
  CHECK(report["bad"][2]["message"] == "unmatched ] at character 14");
  const std::vector<std::string> before = contents(program.db());
  const Json again = import_text(program, "edges.csv", as_delimited(kTable, ','));
  CHECK(again["imported"] == 3);
  CHECK(again["added"] == 0);
  CHECK(contents(program.db()) == before);

  const Json found = program.ask({"lookup", "UF-UB-DF", "--stored-only"});
  CHECK(found["results"][0]["length"] == 6);
  CHECK(found["yours"] ==
        Json::parse(R"([{"sheet": "edges", "name": "UF-UB-DF", "spelling": "U2, M’"}])"));
  CHECK(import_text(Program(), "t.csv", as_delimited(kTable, ','),
                    {"--buffer", "UF", "--rows-first"})["imported"] == 1);
  CHECK(import_text(Program(), "t.csv", ",A,U\nA,,\"[M', U2]\"\nU,\"[U2, M']\",\n",
                    {"--buffer", "UF"})["imported"] == 2);
}

TEST_CASE("A sheet reads the same however it was saved") {
  for (const Cells& cells : {kTable, kList}) {
    const Json clean = outcome_of("sheet.csv", as_delimited(cells, ','));
    CHECK(clean[0].size() == 3);
    Cells padded = {{"My algorithms, 2026"}, {}};
    for (const Words& row : cells) padded.insert(padded.end(), {row, {"", ""}});
    for (const std::string& saved :
         {as_delimited(cells, ';'), as_delimited(cells, '\t'),
          "\ufeff" + as_delimited(cells, ',', "\r\n"), as_utf16(as_delimited(cells, '\t', "\r\n")),
          "sep=;\n" + as_delimited(cells, ';', "\r"), as_delimited(padded, ','),
          "```csv\n" + as_delimited(cells, ',') + "```\n",
          "**Mine**\n" + as_delimited(cells, ',')}) {
      INFO(saved);
      CHECK(outcome_of("sheet.csv", saved) == clean);
    }
    for (const bool inline_strings : {false, true}) {
      const Scratch scratch;
      write_workbook(scratch / "sheet.xlsx", {{"Tab", padded}}, inline_strings);
      CHECK(outcome_of("sheet.xlsx", read_file(scratch / "sheet.xlsx")) == clean);
    }
  }
  const Program program;
  write_workbook(program.scratch() / "all.xlsx", {{"edges", kTable}, {"PLL", kList}}, false);
  const std::string workbook = read_file(program.scratch() / "all.xlsx");
  CHECK(import_text(program, "all.xlsx", workbook)["sheets"] == Json{"all/PLL", "all/edges"});
  CHECK(program.ask({"export", "all"})["algorithms"].size() == 6);
  for (const auto& [bytes, cause] :
       {std::pair{workbook.substr(0, 900), "cut short"},
        {"T,R U R' U'\nU,\"R U\nH,R", "row 2, column 2 is never closed"},
        {"Sune,R U R\x92 U", "line 1 is not UTF-8"},
        {"shopping\nmilk\n", "no algorithms"},
        {"{\"a\": [\"R U\"", "line 1"}}) {
    write_file(program.scratch() / "bad.csv", bytes);
    program.check_refusal({"import", program.scratch() / "bad.csv"}, 2, "bad_input", cause);
  }
}

TEST_CASE("Names and algorithms are told apart in lists of every shape") {
  CHECK(names_and_moves(
            "a.txt",
            "My list\n# note\nR U R', D\nD: U, R' D' R\n[F: [R, U]] // line\nR U Q, D R\n") ==
        Words{"|R U R', D", "|D: U, R' D' R", "line|[F: [R, U]]", "bad|R U Q, D R"});
  CHECK(
      names_and_moves("a.txt", "Edges:\nUa: M2 U M U2 M' U M2\nF: R' U' F' R\nJb = R U R' F'\n") ==
      Words{"Ua|M2 U M U2 M' U M2", "F|R' U' F' R", "Jb|R U R' F'"});
  CHECK(names_and_moves("a.csv",
                        "#,Setup,Case,Alg 1,Alg 2,Notes\n1,U R U' R',E,R U R' U',F R F',fast\n2,R "
                        "U,B,oops,,\n") == Words{"E|R U R' U'", "E|F R F'", "bad|oops"});
  CHECK(names_and_moves("a.csv", "UF-DF-UB,\"[M', U2]\"\nUF-UB-DF,\"[M', U2]\"\n") ==
        Words{"UF-DF-UB|[M', U2]", "bad|[M', U2]"});
  CHECK(names_and_moves("a.csv", "UF,DF,UB,M' U2 M U2\nUF,UB,DF,R U R'\n") ==
        Words{"UF DF UB|M' U2 M U2", "bad|R U R'"});
  CHECK(names_and_moves("a.csv", "UB,DF,\n,M' U2 M U2,UB\nR U,,DF\n") ==
        Words{"UF-DF-UB|M' U2 M U2", "bad|R U"});
  CHECK(names_and_moves("a.json",
                        R"({"texts": ["hello"], "cases": {"T": {"subset": "x", )"
                        R"("algs": {"R U": {"note": "y"}, "F": {}}}, "U": {"algs": ["D"]}}})") ==
        Words{"T|R U", "T|F", "U|D"});
  CHECK(names_and_moves("a.json", R"([{"name": 1, "alg": "R U"}, "F U", {"Z": ["M2"]}])") ==
        Words{"1|R U", "|F U", "Z|M2"});
  CHECK(import_text(Program(), "a.json",
                    R"({"puzzle": "2x2", "cases": {"S": "R U R' U R U2 R'"}})")["puzzle"] ==
        "2x2x2");
  CHECK(import_text(Program(), "a.txt", "R U\n" + std::string(5000, 'R'))["bad"][0]["message"] ==
        "the cell is over the limit of 1500 bytes");
}

TEST_CASE("An export imports again unchanged, and names stay text") {
  const Program program;
  Json sheet;
  for (const char* name : {"=1+1", "'quoted", "-x", "@a, \"b\"; c", "<script>alert(1)</script>",
                           "'); DROP TABLE algorithm; --", "# 1", "名前", ""})
    sheet.push_back({{"name", name}, {"alg", "x R' U R' D2 R U’ R' D2 R2 // a, \"b\"\nx'"}});
  import_text(program, "=odd.json", sheet.dump());
  program.ask({"generate", "3-cycles", "--buffer", "UF", "--moves", "M,U,R,D,L,F", "--depth", "12",
               "--sheet", "edges", "--metric", "stm"});
  for (const std::string format : {"csv", "json"}) {
    const std::string text = program.run({"export", "--format", format}).out;
    const Program other;
    CHECK(import_text(other, "copy." + format, text)["imported"] == 449);
    CHECK(other.run({"export", "--format", format}).out == text);
  }
  const std::string csv = program.run({"export", "=odd"}).out;
  for (const char* start : {"\"=", "\"-", "\"@"}) CHECK_FALSE(mentions(csv, start));
  program.ask({"export", "--output", program.scratch() / "sheet.html"});
  const std::string page = read_file(program.scratch() / "sheet.html");
  CHECK_FALSE(mentions(page, "<script"));
  CHECK(mentions(page, "&#60;script&#62;alert(1)"));
  size_t pictures = 0;
  for (size_t at = 0; (at = page.find("<svg", at)) != std::string::npos; ++at) ++pictures;
  CHECK(pictures == 449);
  program.check_refusal({"export", "--output", program.db(), "--format", "csv"}, 2, "bad_input",
                        "the library itself");
  program.check_refusal({"export", "nothing"}, 2, "bad_input", "use one of =odd, edges");
}

TEST_CASE("Sheets survive a merge, a repair and an older library") {
  const Program program;
  std::filesystem::copy_file(TWISTBOOK_SOURCE "/tests/fixtures/format-1.sqlite", program.db());
  const Json processes = program.ask({"stats"})["processes"];
  import_text(program, "list.csv", as_delimited(kList, ','));
  CHECK(program.ask({"stats"})["processes"] > processes);
  const Json sheet = program.ask({"export"});

  const Program merged;
  merged.ask({"merge", program.db()});
  CHECK(merged.ask({"export"}) == sheet);
  std::string bytes = read_file(program.db());
  bytes.replace(60, 4, 4, '\0');
  write_file(program.db(), bytes);
  const Program repaired;
  program.ask({"verify", "--repair", "--output", repaired.db()});
  CHECK(repaired.ask({"export"}) == sheet);

  Library(merged.db()).database().run("UPDATE algorithm SET spelling = 'R' WHERE name = 'H'");
  CHECK(merged.run({"verify"}).status == 3);
  merged.check_refusal({"export"}, 3, "storage", "has changed");
  CHECK(import_text(repaired, "list.csv", "T,R U R' U'\n", {"--replace"})["added"] == 1);
  CHECK(repaired.ask({"export"})["algorithms"].size() == 1);
}

TEST_CASE("solve --only uses the user's algorithms, and names the cases that they lack", "[long]") {
  const Program program;
  const Cells two_look = {{"Sune", "R U R' U R U2 R'"},
                          {"Line", "F R U R' U' F'"},
                          {"Hook", "f R U R' U' f'"},
                          {"Back", "R U2 R' U' R U' R'"},
                          {"T", "R U R' U' R' F R2 U' R' U' R U R' F'"},
                          {"Aa", "x R' U R' D2 R U' R' D2 R2"},
                          {"Ua", "M2 U M U2 M' U M2"}};
  import_text(program, "mine.csv", as_delimited(two_look, ','));
  const Json scrambles = program.ask({"scramble", "-n", "5", "--seed", "own"})["scrambles"];
  for (const Json& scramble : scrambles) {
    const Json solution =
        program.ask({"solve", scramble["moves"], "--only", "mine.csv", "--style", "shortest"});
    std::string staged = scramble["moves"];
    for (const Json& stage : solution["stages"]) {
      staged += " " + stage["moves"].get<std::string>();
      for (const Json& step : stage["steps"]) {
        const bool is_listed =
            std::ranges::count(two_look, Words{step["name"], step.value("spelling", "")}) > 0;
        if (stage["name"] == "OLL" || stage["name"] == "PLL")
          CHECK((is_listed || step["name"] == "align"));
      }
    }
    CHECK(effect_of(cube(), staged).is_identity());
    CHECK(effect_of(cube(), scramble["moves"].get<std::string>() + " " +
                                solution["solution"].get<std::string>())
              .is_identity());
    const Json& lacking = solution["lacking"];
    CHECK(lacking[0]["missing"].size() == 53);
    CHECK(lacking[1]["missing"].size() == 18);
    for (const char* known : {"OLL 26", "OLL 27", "OLL 44", "OLL 45", "Aa", "T", "Ua"})
      CHECK_FALSE(mentions(lacking.dump(), '"' + std::string(known) + '"'));
  }
  import_text(program, "edges.txt", "M2 U M U2 M' U M2\n");
  program.check_refusal({"solve", "R U R' U' R' F R2 U' R' U' R U R' F'", "--only", "edges"}, 1,
                        "not_found", "lack this case of stage 'PLL'");
}

}  // namespace twistbook::testing
