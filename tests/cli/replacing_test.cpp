// Importing drops only what the user asked it to, and says what.

#include "tests/support/served.h"
#include "tests/support/sheets.h"

namespace twistbook::testing {
namespace {

const std::string kStoredAa = "Aa,x R' U R' D2 R U' R' D2 R2\n";
const std::string kStoredT = "T,R U R' U' R' F R2 U' R' U' R U R' F'\n";
const std::string kMistypedT = "T,R U R' U' R' F R2 U' R' U' R U R' F\n";
const std::string kStoredUa = "Ua,M2 U M U2 M' U M2\n";

Words names_among(const Json& algorithms) {
  Words names;
  for (const Json& one : algorithms) names.push_back(one["name"]);
  return names;
}

Words names_stored(const Program& program, const std::string& sheet) {
  return names_among(program.ask({"export", sheet})["algorithms"]);
}

}  // namespace

TEST_CASE("Replacing names what it drops, and a dry run only says so") {
  const Program program;
  import_text(program, "pll.csv", kStoredAa + kStoredT + kStoredUa);
  CHECK(import_text(program, "pll.csv", kStoredT)["dropped"].empty());
  const Json trial = import_text(program, "pll.csv", kStoredT, {"--replace", "--dry-run"});
  CHECK(names_among(trial["dropped"]) == Words{"Aa", "Ua"});
  CHECK(names_stored(program, "pll") == Words{"Aa", "T", "Ua"});
  const std::string said = program.run({"import", program.scratch() / "pll.csv", "--replace"}).out;
  CHECK(mentions(said, "dropped from pll: Ua: M2 U M U2 M' U M2\n"));
  CHECK(mentions(said, "0 new in pll for the 3x3x3, and 2 dropped"));
  CHECK(names_stored(program, "pll") == Words{"T"});
}

TEST_CASE("A bad cell never removes the good one that it stands for") {
  const Program program;
  import_text(program, "pll.csv", kStoredAa + kStoredT + kStoredUa);
  const Json whole = program.ask({"export"});
  for (const std::string& bad : {kMistypedT, std::string("T,R U R' Q\n"), "H" + kStoredT.substr(1),
                                 std::string(",R U R' Q\n")}) {
    INFO(bad);
    const Json report =
        import_text(program, "pll.csv", join({kStoredAa, bad, kStoredUa}, ""), {"--replace"});
    CHECK(names_among(report["kept"]) == Words{"T"});
    CHECK(report["dropped"].empty());
    CHECK(program.ask({"export"}) == whole);
  }
  const Json report = import_text(program, "pll.csv", kMistypedT + kStoredUa, {"--replace"});
  CHECK(names_among(report["dropped"]) == Words{"Aa"});
  CHECK(names_stored(program, "pll") == Words{"T", "Ua"});
}

TEST_CASE("A part of an export, under another name, does not replace the whole") {
  const Program program;
  import_text(program, "pll.csv", kStoredAa + kStoredT + kStoredUa);
  const Words lines = split(program.run({"export"}).out, "\n");
  const std::string part = lines[0] + "\n" + lines[2] + "\n";
  CHECK(import_text(program, "just T.csv", part)["added"] == 0);
  program.check_refusal({"import", program.scratch() / "just T.csv", "--replace"}, 2, "bad_input",
                        "the sheet 'pll', which would lose 2 algorithms. Give 'pll' as --sheet");
  {
    const Served server(program.db());
    const Json reply =
        server.post("import?name=part.csv&replace=true", part, {}, "application/octet-stream").json;
    CHECK(mentions(reply.at("error").at("message"), "would lose 2 algorithms"));
  }
  CHECK(names_stored(program, "pll").size() == 3);
  import_text(program, "just T.csv", part, {"--replace", "--sheet", "pll"});
  CHECK(names_stored(program, "pll") == Words{"T"});
}

TEST_CASE("A buffer does not turn the names of cases into letters") {
  const Words buffer = {"--buffer", "UFR"};
  const std::string three = kStoredAa + kStoredT + kStoredUa;
  for (const std::string& sheet :
       {kStoredAa, three, "AA" + kStoredAa.substr(2), kStoredAa + "AP,\"[R' D' R, U2]\"\n"}) {
    INFO(sheet);
    CHECK(import_text(Program(), "a.csv", sheet, buffer)["bad"].empty());
  }
  const Json swapped =
      import_text(Program(), "a.csv", kStoredAa + "Ub" + kStoredUa.substr(2), buffer);
  CHECK(swapped["bad"][0]["message"] == "it solves PLL Ua, not PLL Ub");
  // This is a PLL called Ab too, but it is the pair AB backwards.
  CHECK(mentions(import_text(Program(), "a.txt", "AB: [R' D R U2: [U', R' D' R]]\n",
                             buffer)["bad"][0]["message"],
                 "it runs backwards"));
}

TEST_CASE("Sheets of any names go into one workbook, and come back whatever the buffer") {
  const Program program;
  for (const char* sheet : {"Sheet2", "my/edges", "sheet1", "algorithms", "a:b"})
    import_text(program, "a.txt", "UF-DF-UB: [M', U2]\n", {"--sheet", sheet});
  import_text(program, "pll.csv", kStoredT);
  program.ask({"export", "--output", program.scratch() / "all.xlsx"});
  const Program other;
  CHECK(other.ask({"import", program.scratch() / "all.xlsx", "--buffer", "UFR"})["imported"] == 6);
  CHECK(other.ask({"export"}) == program.ask({"export"}));
  import_text(other, "pll.csv", kStoredUa);
  other.check_refusal({"import", program.scratch() / "all.xlsx", "--replace"}, 2, "bad_input",
                      "To replace several sheets");
}

}  // namespace twistbook::testing
