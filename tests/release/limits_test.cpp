// docs/limits.md, a row at a time.

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

std::string repeated(const std::string& text, size_t times) {
  std::string whole;
  for (size_t i = 0; i < times; ++i) whole += text;
  return whole;
}

std::string numbered(const std::string& before, const std::string& after, size_t count) {
  std::string whole;
  for (size_t i = 0; i < count; ++i) whole += fmt::format("{}{}{}", before, i, after);
  return whole;
}

/// A ring of 200 beads, with a move for each of so many swaps.
std::string swaps_definition(size_t moves) {
  std::string text =
      "name = 'swaps'\n[orbits]\nbeads = { pieces = '" + numbered("b", " ", 200) + "' }\n";
  for (size_t i = 0; i < moves; ++i)
    text += fmt::format("[[move]]\nname = 'm{0}'\ncycles = '(b{0} b{1})'\n", i, i + 1);
  return text;
}

struct Excess {
  Words arguments;  ///< FILE stands for one that holds `contents`
  std::string contents;
  std::string complaint;
};

}  // namespace

TEST_CASE("Input past each limit is refused within 1 GB of memory and 10 seconds", "[long]") {
  const Words define = {"apply", "R", "--puzzle", "FILE"};
  const Words by_method = {"solve", "R", "--method", "FILE"};
  const Words import = {"import", "FILE"};
  const std::string stage = "name = 'm'\n[[stage]]\nname = 's'\n";
  for (const Excess& excess : std::vector<Excess>{
           {{"apply", "((R U)999)999"}, "", "100000 moves"},
           {{"apply", repeated("[R: ", 20000)}, "", "deeper than 64"},
           {{"apply", "R9999999"}, "", "too large"},
           {{"solve", "--state", "{" + repeated("\"a\":{", 20000)}, "", "10000 characters"},
           {{"lookup", "--input", "/dev/zero"}, "", "256 MB"},
           {{"apply", "--puzzle", "2x2x2x2", "--log", "/dev/zero"}, "", "256 MB"},
           {{"apply", "R", "--puzzle", "/dev/zero"}, "", "1 MB"},
           {{"lookup", "()", "--hands", "/dev/zero"}, "", "1 MB"},
           {{"generate", "/dev/zero"}, "", "1 MB"},
           {define, "a = " + repeated("[", 500000), "line 1"},
           {define, repeated("a.", 400000) + "a = 1", "line 1"},
           {by_method, "[" + repeated("a.", 400000) + "a]", "line 1"},
           {define, repeated("{\"a\":", 100000), "32"},
           {define, "Set A 1000000 2\nMove R\nEnd\n", "1024"},
           {define, rings_definition(514), "1024 stickers"},
           {define,
            "name = 'a'\n[solid]\ncuts = '" + repeated("0.5 ", 65) +
                "'\n[solid.faces]\nU = '0 1 0'",
            "64 numbers"},
           {define, swaps_definition(65), "64 layers"},
           {define,
            "name = 'a'\n[orbits]\nb = { pieces = '" + numbered("b", " ", 40) +
                "' }\n[[move]]\nname = 'R'\ncycles = '(" + numbered("b", " ", 19) +
                ") (b20 b21 b22 b23 b24 b25 b26 b27 b28 b29 b30 b31 b32 b33 b34 b35 b36)'",
            "255 moves"},
           {define,
            swaps_definition(7) +
                "[[rotation]]\ncycles = '(b10 b11)'\n[[rotation]]\ncycles = '(b10 b11 b12 "
                "b13 b14 b15 b16 b17 b18 b19)'",
            "384 symmetries"},
           {define, "Set A 2 1\n" + numbered("Move R", "x\nA\n2 1\nEnd\n", 1001), "1000"},
           {by_method, stage + "solve = 'edges corners'\nat_a_time = 6", "50000"},
           {by_method,
            stage + "solve = 'f2l'\nlive = false\n[[stage]]\nname = 't'\nsolve = 'last-layer'",
            "5000000"},
           {{"generate", "--keep", "UF"}, "", "200000"},
           {{"search", "--depth", "39"}, "", "0 to 38"},
           {{"search", "--depth", "3", "--max-pieces", "11", "--moves", "U,D,R,L,F,B,M,E,S"},
            "",
            "1000000"},
           {{"insert", "R", "--skeleton", "(R U)101"}, "", "200 moves"},
           {{"import", "/dev/zero"}, "", "64 MB"},
           {import, repeated("[{\"a\":", 100000), "deeper than 32"},
           {import, repeated("R,", 30000000), "2000000 cells"},
           {import, "{\"a\":[" + repeated("1,", 30000000) + "1]}", "2000000"},
           {import, "R U\n" + numbered("(R U", ")49999\n", 100000), "longer than 500 moves"}}) {
    const Program program;
    write_file(program.scratch() / "file", excess.contents);
    Words arguments = excess.arguments;
    std::ranges::replace(arguments, std::string("FILE"), program.scratch() / "file");
    const Outcome outcome =
        run(Words{"bash", "-c", R"(ulimit -v 1048576 -t 10; exec "$@")", "capped"} +
            program.command(arguments + Words{"--threads", "2"}));
    const std::string said =
        (outcome.err +
         outcome.out.substr(outcome.out.size() - std::min<size_t>(outcome.out.size(), 300)))
            .substr(0, 600);
    INFO(excess.complaint << ": " << said);
    CHECK((outcome.status == 2 || outcome.status == 1));
    CHECK(mentions(said, excess.complaint));
  }
}

}  // namespace twistbook::testing
