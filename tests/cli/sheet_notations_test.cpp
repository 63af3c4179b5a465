// A file that is written in a puzzle's other notation is told so, and is never half understood.

#include "tests/support/sheets.h"

namespace twistbook::testing {
namespace {

void check_told(const std::string& puzzle, const std::string& sheet, const std::string& notation) {
  INFO(sheet);
  const Program program;
  const Words import = {"import", program.scratch() / "a.csv", "--puzzle", puzzle};
  write_file(import[1], sheet);
  program.check_refusal(import, 2, "bad_input", "fits --notation " + notation);
  program.check_refusal({"export", "--puzzle", puzzle}, 1, "not_found", "no sheets");
  program.ask(import + Words{"--notation", notation});
  CHECK(mentions(program.run(import + Words{"--notation", "usual", "--dry-run"}).err,
                 "fits --notation " + notation));
}

}  // namespace

TEST_CASE("A sheet that fits only the other notation is told which, and nothing is stored") {
  check_told("4x4x4", "UFr-URb-FDr: [F d F', U]\nparity: r2 U2 r2 Uw2 r2 u2\n", "slices");
  check_told("4x4x4", ",URb,FDr\nURb,,\"[U, F d F']\"\nFDr,\"[F d F', U]\",\n", "slices");
  check_told("megaminx", "one: [R' DR' R, U]\ntwo: DR R U R'\n", "solvers");
  check_told("megaminx", "DBR DBL\n", "solvers");
}

TEST_CASE("A mistake in a sheet of the usual notation is only a mistake") {
  const Json report = import_text(
      Program(), "a.txt", "UFr-URb-FDr: [F 2D F', U]\nUFr-FDr-URb: [F d F', U]\nwide: r U r'\n",
      {"--puzzle", "4x4x4"});
  CHECK(report["imported"] == 2);
}

TEST_CASE("A sheet means the same in every notation, once it is stored") {
  const Program program;
  const Words cube = {"--puzzle", "4x4x4"};
  const Words slices = cube + Words{"--notation", "slices"};
  const std::string sheet = "UFr-URb-FDr: [F d F', U]\n";
  import_text(program, "wings.txt", sheet, slices);
  const Json again = import_text(program, "wings.txt", sheet, slices + Words{"--replace"});
  CHECK(again["added"] == 0);
  CHECK(again["dropped"].empty());
  CHECK(program.run({"verify"}).status == 0);
  // Both notations read this alike.
  const std::string spelling = "[F 2D F', U]";
  for (const Words& options : {cube, slices}) {
    const Json exported = program.ask(Words{"export"} + options);
    CHECK(exported["algorithms"][0]["moves"] == spelling);
    CHECK(import_text(program, "copy.json", exported.dump(), options)["added"] == 0);
    CHECK(program.ask(Words{"lookup", "UFr-URb-FDr", "--stored-only"} +
                      options)["yours"][0]["spelling"] == spelling);
  }
}

TEST_CASE("A file of moves that fits only the other notation is refused whole") {
  const Program program;
  const Words apply = {"apply", "--puzzle", "megaminx", "--input", "-"};
  const Launch lines = {.input = "R DR U\nDBR DL\n"};
  program.check_refusal(apply, 2, "bad_input", "fits --notation solvers, as in line 2", lines);
  CHECK(program.run(apply + Words{"--notation", "solvers"}, lines).status == 0);
  CHECK(program.run(apply, {.input = "R FR U\nDBR DL\n"}).status == 1);
}

}  // namespace twistbook::testing
