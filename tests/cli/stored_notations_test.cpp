// A library means the same, whichever notation fills it or reads it.

#include "base/text.h"
#include "macrodb/sheet_table.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {

TEST_CASE("A search stores the same rows in every notation") {
  const Program usual;
  const Program solvers;
  const Words search = {"search", "--puzzle", "megaminx", "--depth", "3", "--moves"};
  usual.ask(search + Words{"R,FR,DR", "--keep", "D_DL"});
  solvers.ask(search + Words{"R,DR,DBR", "--keep", "D_DBL", "--notation", "solvers"});
  CHECK(contents(usual.db()) == contents(solvers.db()));
  CHECK(solvers.run({"verify"}).status == 0);
}

TEST_CASE("A sheet is stored in the usual notation, and shown in the one that is chosen") {
  const Program program;
  const Words megaminx = {"--puzzle", "megaminx"};
  const Words solvers = megaminx + Words{"--notation", "solvers"};
  program.ask(Words{"import", "-"} + solvers, {.input = "mine: [R' DR' R, U]\n"});
  CHECK(program.run({"verify"}).status == 0);
  CHECK(mentions(program.run(Words{"export"} + megaminx).out, "[R' FR' R, U]"));
  CHECK(mentions(program.run(Words{"export"} + solvers).out, "[R' DR' R, U]"));
  const Json found =
      program.ask(Words{"lookup", "--like", "[R' DR' R, U]", "--stored-only"} + solvers);
  CHECK(found["yours"][0]["spelling"] == "[R' DR' R, U]");
}

TEST_CASE("An earlier library keeps its unclear spellings, and takes the names that came since") {
  const Program program;
  {
    const std::string& text = builtin("megaminx").spec().source;
    const auto earlier = parse_definition({"megaminx", text.substr(0, text.find("x2 = "))});
    Library library(program.db());
    const Library::Writing writing(library, "import", Stop());
    ProcessTable processes(library, *earlier);
    SheetTable(processes).add({{"old", "cut", "DBR R+", parse_moves(*earlier, "D BR R")}});
  }
  program.ask({"import", "-", "--puzzle", "megaminx"}, {.input = "new: x2 bR U bR' U'\n"});
  CHECK(program.run({"verify"}).status == 0);
  CHECK(mentions(program.run({"export", "--puzzle", "megaminx"}).out, "DBR R+"));
}

TEST_CASE("Solves and lookups refuse an order of faces where there are no facelets") {
  const Program program;
  for (const Words& words : {Words{"solve", "R U"}, Words{"solve", "--input", "-"},
                             Words{"lookup", "(UF UR UB)"}, Words{"lookup", "--like", "R"}})
    program.check_refusal(words + Words{"--face-order", "ULFRBD"}, 2, "bad_input", "as facelets",
                          {.input = "R U\n"});
}

}  // namespace twistbook::testing
