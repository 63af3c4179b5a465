#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

std::string output_of(const Words& command) {
  const Outcome outcome = run(command);
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

}  // namespace

TEST_CASE("An installed copy has its manual, and another project can build on it", "[long]") {
  const Scratch scratch;
  const std::string prefix = scratch / "prefix";
  output_of({"cmake", "--install", TWISTBOOK_BUILD, "--prefix", prefix});
  CHECK(output_of({prefix + "/bin/twistbook", "--version"}).starts_with("twistbook 1."));
  CHECK(mentions(read_file(prefix + "/share/man/man1/twistbook.1"), "\\-\\-per\\-effect"));
  CHECK(mentions(read_file(prefix + "/share/doc/twistbook/NOTICES.md"), "oneTBB"));
  CHECK(
      output_of({"find", prefix, "-name", "libtwistbook_sqlite.so"}).starts_with(prefix + "/lib"));
  const auto completions = [&](const std::string& words) {
    return output_of(
        {"bash", "-c",
         fmt::format(
             R"(source "$0"; COMP_WORDS=(twistbook {}); )"
             R"(COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _twistbook; echo "${{COMPREPLY[*]}}")",
             words),
         prefix + "/share/bash-completion/completions/twistbook"});
  };
  CHECK(completions("se") == "search serve\n");
  CHECK(completions("lookup --ig") == "--ignore\n");
  CHECK(completions("solve --method best") == "best24 best48\n");

  output_of({"cmake", "-S", prefix + "/share/doc/twistbook/examples", "-B", scratch / "build",
             "-DCMAKE_PREFIX_PATH=" + prefix});
  output_of({"cmake", "--build", scratch / "build"});
  const Words lines = split(output_of({scratch / "build/example", scratch / "library.db"}), "\n");
  REQUIRE(lines.size() == 6);
  CHECK(lines[0].starts_with("15432 "));
  CHECK(lines[1] == "R2 U' F B' R2 F' B U' R2 is shortest");
  CHECK(effect_of(cube(), "R U2 F' L D B2 U R' " + lines.back()).is_identity());
  CHECK(mentions(run({scratch / "build/example", prefix + "/bin/twistbook"}).err,
                 "not a twistbook library"));
}

}  // namespace twistbook::testing
