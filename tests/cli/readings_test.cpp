// A sheet is read as a whole, and the report says how.

#include "tests/support/sheets.h"
#include "tests/support/workbook.h"

namespace twistbook::testing {
namespace {

const std::string kUb = "R2 U R U R' U' R' U' R' U R'";
const std::string kFPerm = "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R";
const std::string kRb = "R2 F R U R U' R' F' R U2 R' U2 R";
const std::string kTPerm = "R U R' U' R' F R2 U' R' U' R U R' F'";
const std::string kSune = "R U R' U R U2 R'";
const Cells kPlls = {{"Ub", kUb}, {"F", kFPerm}, {"Rb", kRb}};
const Words kPllsRead = {"Ub|" + kUb, "F|" + kFPerm, "Rb|" + kRb};

std::string each_pll_as(const std::string& pattern) {
  std::string text;
  for (const Words& row : kPlls) text += fmt::format(fmt::runtime(pattern), row[0], row[1]);
  return text;
}

void check_sheet_refused(const std::string& name, const std::string& bytes,
                         const std::string& cause) {
  const Program program;
  write_file(program.scratch() / name, bytes);
  program.check_refusal({"import", program.scratch() / name}, 2, "bad_input", cause);
}

size_t passed_over(const Json& report, const std::string& what) {
  for (const Json& kind : report["passed_over"]) {
    if (mentions(kind["what"], what)) return kind["count"];
  }
  return 0;
}

std::string text_cell(const std::string& place, const std::string& text) {
  return fmt::format(R"(<c r="{}" t="inlineStr"><is><t>{}</t></is></c>)", place, text);
}

}  // namespace

TEST_CASE("A label that spells moves is a name, however the list is laid out and saved") {
  for (const char* pattern :
       {"{}: {}\n", "{} = {}\n", "{} - {}\n", "{} {}\n", "{},{}\n", "{}; {}\n", "{}\t{}\r\n",
        "{}\n{}\n", "{}:\n{}\n\n", "{1} ({0})\n", "{1} // {0}\n", "1. {}: {}\n", "- **{}**: `{}`\n",
        "## {}\n```\n{}\n```\n"}) {
    INFO(pattern);
    CHECK(names_and_moves("a.txt", each_pll_as(pattern)) == kPllsRead);
    CHECK(names_and_moves("a.csv", as_utf16("My algorithms\n\n" + each_pll_as(pattern))) ==
          kPllsRead);
  }
  CHECK(names_and_moves("a.txt", "F: " + kFPerm) == Words{"F|" + kFPerm});
  const Json report = import_text(Program(), "a.txt", "My list\n" + each_pll_as("{}: {}\n"));
  CHECK(report["reading"] ==
        Json{"3 named by the text before the colon", "3 checked against the names of PLL"});
  CHECK(report["passed_over"] ==
        Json::parse(R"([{"what": "titles and headings", "count": 1, "first": "row 1"}])"));
}

TEST_CASE("A real conjugate stays one, and a line that reads both ways is refused") {
  CHECK(names_and_moves("a.txt", "D: U, R' D' R\nU: [R' E R, U']\nR2 U': R2, S\n") ==
        Words{"|D: U, R' D' R", "|U: [R' E R, U']", "|R2 U': R2, S"});
  CHECK(names_and_moves("a.txt", "F: R U R' U'\n") == Words{"|F: R U R' U'"});
  CHECK(names_and_moves("a.txt", "AB: [R2 U: [S, R2]]\nFB: [R' E R, U']\n") ==
        Words{"AB|[R2 U: [S, R2]]", "FB|[R' E R, U']"});
  CHECK(names_and_moves("a.txt", "U " + kUb + "\nF R U R' U' F'\n") ==
        Words{"|U " + kUb, "|F R U R' U' F'"});
  check_sheet_refused("a.txt", "F: R U\n", "row 1 makes sense in two ways");
  for (const auto& [labels, name] : {std::pair{"names", "F"}, {"setups", ""}}) {
    const Program program;
    import_text(program, "a.txt", "F: R U\n", {"--labels", labels});
    CHECK(program.ask({"export"})["algorithms"][0]["name"] == name);
  }
}

TEST_CASE("A letter pair after an algorithm is its name, and a turn in brackets is not") {
  CHECK(names_and_moves("a.txt", "[R' E R, U'] (FB)\n") == Words{"FB|[R' E R, U']"});
  CHECK(names_and_moves(
            "a.txt", "[M', U2] (AU)\n[R' E R, U'] (FB)\n" + kSune + " (U)\nU' D' [R, U] (UD)\n") ==
        Words{"AU|[M', U2]", "FB|[R' E R, U']", "|" + kSune + " (U)", "UD|U' D' [R, U]"});
  CHECK(names_and_moves("a.txt", "U' D' [R' D R, U] (UD)\n") == Words{"|U' D' [R' D R, U] (UD)"});
  const Json report =
      import_text(Program(), "a.txt", "[M', U2] (UA)\n[M', U2] (AU)\n", {"--buffer", "UF"});
  CHECK(report["imported"] == 1);
  CHECK(mentions(report["bad"][0]["message"], "it runs backwards"));
}

TEST_CASE("In JSON, a name at any depth is never an algorithm") {
  const auto variant = [](const std::string& name, const std::string& moves) {
    return Json{{"name", name}, {"variants", {{{"name", "Main"}, {"algs", {moves}}}}}};
  };
  const Words expected = {"Rb|" + kRb, "T|" + kTPerm};
  const Json cases = {variant("Rb", kRb), variant("T", kTPerm)};
  for (const Json& sheet : {Json{{"cases", cases}}, cases,
                            Json{{"steps", {{{"name", "F"}, {"short", "U"}, {"groups", cases}}}}},
                            Json::array({Json::array({"Rb", kRb}), Json::array({"T", kTPerm})}),
                            Json{{"name", "B"}, {"author", "R"}, {"Rb", kRb}, {"T", kTPerm}},
                            Json{{{"name", "Rb"}, {"turns", kRb}, {"hand", "R"}},
                                 {{"name", "T"}, {"turns", kTPerm}}}}) {
    INFO(sheet.dump());
    CHECK(names_and_moves("a.json", sheet.dump(2)) == expected);
  }
}

TEST_CASE("A named case is checked against its name") {
  const std::string typo = "R U R' U' R' F R2 U' R' U' R U R' F";
  Json report =
      import_text(Program(), "a.txt", each_pll_as("{}: {}\n") + "T: " + typo + "\nUa perm: " + kUb);
  CHECK(report["imported"] == 3);
  CHECK(mentions(report["bad"][0]["message"], "it does not solve PLL T: it moves "));
  CHECK(report["bad"][1]["message"] == "it solves PLL Ub, not PLL Ua");
  CHECK(import_text(Program(), "a.txt", "OLL 26: " + kSune)["bad"][0]["message"] ==
        "it solves OLL 27, not OLL 26");
  CHECK(import_text(Program(), "pll.txt", "T: " + typo)["imported"] == 0);
  // Rotations and free turns are allowed, and a list may be merely numbered.
  CHECK(import_text(Program(), "pll.txt",
                    "Aa: x R' U R' D2 R U' R' D2 R2\nT: y U " + kTPerm)["imported"] == 2);
  CHECK(import_text(Program(), "oll.txt", "1. " + kSune + "\n2. F R U R' U' F'\n")["imported"] ==
        2);
}

TEST_CASE("A table with a mistyped heading is still a table") {
  const Json report = import_text(Program(), "t.csv",
                                  as_delimited({{"", "UB", "UX", "DF"},
                                                {"UB", "", "R2 U': R2, S", "[M', U2]"},
                                                {"DF", "U2, M'", "[U: [M', U2]]", ""}},
                                               ';'));
  CHECK(report["imported"] == 2);
  REQUIRE(report["bad"].size() == 2);
  CHECK(report["bad"][0]["message"] == "its column's heading, 'UX', names no sticker");
  check_sheet_refused("t.csv", ",A,U\nA,,\"[M', U2]\"\nU,\"[U2, M']\",\n", "give --buffer");
}

TEST_CASE("Markdown and links are read") {
  CHECK(names_and_moves(
            "notes.txt",
            "| Case | Algorithm |\n|---|---|\n| Sune | `" + kSune +
                "` |\n| Antisune | `R U2 R' U' R U' R'` |\n\n" +
                "Then learn this one, which is [shown here](https://example.org/t).\n\n- **T**: `" +
                kTPerm + "`\n") ==
        Words{"Sune|" + kSune, "Antisune|R U2 R' U' R U' R'", "T|" + kTPerm});
  CHECK(names_and_moves("a.txt", "R` U R` U`\n") == Words{"|R` U R` U`"});
  const std::string link = "https://alg.cubing.net/?setup=R_U2_R-_U-_R_U-_R-&alg=R_U_R-_U_R_U2_R-";
  for (const std::string& sheet :
       {"Sune: " + link, fmt::format("Sune: {} {}", kSune, link), "Case,Link\nSune," + link,
        fmt::format("Case,Alg,Link\nSune,{},{}", kSune, link), "- Sune: [watch](" + link + ")"}) {
    INFO(sheet);
    CHECK(names_and_moves("a.txt", sheet) == Words{"Sune|" + kSune});
  }
}

TEST_CASE("A workbook's hidden and helper tabs are passed over, and counted") {
  const Program program;
  const std::string path = program.scratch() / "all.xlsx";
  lxw_workbook* workbook = workbook_new(path.c_str());
  lxw_worksheet* algorithms = workbook_add_worksheet(workbook, "PLL");
  worksheet_merge_range(algorithms, 0, 0, 1, 0, "Ub", nullptr);
  worksheet_write_string(algorithms, 0, 1, kUb.c_str(), nullptr);
  worksheet_write_string(algorithms, 1, 1, "M2 U' M U2 M' U' M2", nullptr);
  lxw_worksheet* letters = workbook_add_worksheet(workbook, "Letters");
  lxw_col_t column = 0;
  for (const char* sticker : {"UB", "UR", "UF", "UL", "LU", "LF", "LD"})
    worksheet_write_string(letters, 0, column++, sticker, nullptr);
  lxw_worksheet* hidden = workbook_add_worksheet(workbook, "Old");
  worksheet_write_string(hidden, 0, 0, kSune.c_str(), nullptr);
  worksheet_hide(hidden);
  REQUIRE(workbook_close(workbook) == LXW_NO_ERROR);
  const Json report = program.ask({"import", path});
  CHECK(passed_over(report, "hidden tabs") == 1);
  CHECK(passed_over(report, "tabs with no algorithm") == 1);
  CHECK(names_and_moves("all.xlsx", read_file(path)) ==
        Words{"Ub|" + kUb, "Ub|M2 U' M U2 M' U' M2"});
}

TEST_CASE("A workbook's numbers, escapes, errors and formulas read as a spreadsheet shows them") {
  const std::string workbook = workbook_of(
      R"(<row r="1"><c r="A1"><v>27.0</v></c>)" + text_cell("B1", "R U R' U_x000A_R U2 R'") +
      "</row>" + R"(<row r="2"><c r="A2"><v>2</v></c><c r="B2" t="e"><v>#N/A</v></c></row>)" +
      R"(<row r="3"><c r="A3"><v>3</v></c><c r="B3"><f>B1</f></c></row>)");
  CHECK(names_and_moves("a.xlsx", workbook) ==
        Words{"27|R U R' U\nR U2 R'", "bad|#N/A", "bad|=B1"});
  CHECK(
      mentions(import_text(Program(), "a.xlsx", workbook)["bad"][1]["message"], "no stored value"));
}

TEST_CASE("A sheet's length leaves out its free turns, and a ZBLL that is a PLL has its letter") {
  const Program program;
  import_text(program, "a.txt", "(U) R' F R' B2 R F' R' B2 R2 (U2)\nR' F R' B2 R F' R' B2 R2\n");
  const Json sheet = program.ask({"export"});
  for (const Json& algorithm : sheet["algorithms"]) CHECK(algorithm["length"] == 9);
  const Json set = Json::parse(program.run({"generate", "zbll", "--stored-only", "--json"}).out);
  CHECK(set["count"] == 493);
  CHECK(set["cases"][0]["name"] == "PLL Aa");
  CHECK(set["cases"][20]["name"] == "PLL Z");
}

}  // namespace twistbook::testing
