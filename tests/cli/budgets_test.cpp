// What commands do when their time or their memory is short. The benchmark times them.
#include <csignal>

#include "macrodb/library.h"
#include "tests/support/program.h"
#include "tests/support/small_methods.h"

namespace twistbook::testing {
namespace {

const std::string kHardScramble = "D2 F2 U' B2 R2 D' F2 U L2 U2 R' B' D L' F' U' R2 B U2 L D'";

Json ask_in_100_megabytes(const Words& arguments, const std::string& remark, int status = 0) {
  const Program program;
  const Outcome outcome =
      program.run(arguments + Words{"--memory", "100M", "--threads", "2", "--json"},
                  {.environment = {"XDG_CACHE_HOME=" + program.scratch().path()}});
  INFO(outcome.err);
  REQUIRE(outcome.status == status);
  CHECK(outcome.peak_bytes < (uint64_t{110} << 20));
  CHECK(mentions(outcome.err, remark));
  return Json::parse(outcome.out);
}

}  // namespace

TEST_CASE("A beam is as wide as fits --memory", "[long]") {
  CHECK(ask_in_100_megabytes({"solve", kHardScramble, "--method", "cfop", "--beam", "500000"},
                             "there is memory for a beam of only")["length"] < 40);
}

TEST_CASE("A list of ways is as long as fits --memory", "[long]") {
  const Json ways = ask_in_100_megabytes(
      {"ways", kHardScramble, "--method", "cfop", "--extra", "6"}, "give a larger --memory");
  CHECK(ways["complete"] == false);
  CHECK(ways["count"] > 10000);
}

TEST_CASE("The cases of a large set take turns to fit --memory", "[long]") {
  const Json set = ask_in_100_megabytes({"generate", "lse", "--limit", "100", "--depth", "11"},
                                        "there is memory to list only", 1);
  CHECK(set["count"] == 11615);
  // Of 2, 5, 8 and 11 moves.
  CHECK(set["solved"] == 3 + 27 + 216 + 1190);
}

TEST_CASE("A distance table is built within --memory", "[long]") {
  CHECK(ask_in_100_megabytes({"lookup", "--optimal", "--like", kHardScramble, "--time", "15s"},
                             "so far: ")["lower_bound"] > 10);
}

TEST_CASE("Work that cannot fit --memory is ended, and named", "[long][linux]") {
  const Outcome outcome =
      Program().run({"scramble", "--puzzle", "5x5x5", "--count", "1000000", "--memory", "60M"});
  CHECK(outcome.status == 2);
  CHECK(mentions(outcome.err, "60M is too little for scrambling: give a larger --memory"));
  CHECK(outcome.peak_bytes < (uint64_t{100} << 20));
}

TEST_CASE("A solve with a time does without what it cannot index, and says so", "[long]") {
  const Program program;
  program.ask({"search", "--depth", "7"});
  program.ask({"solve", kHardScramble, "--method", "fewest", "--beam", "1"});
  // The starter's search has filled most steps. Without that, any machine needs many seconds.
  Library(program.db()).database().run_script("DELETE FROM step; DELETE FROM step_case");
  const Outcome outcome =
      program.run({"solve", kHardScramble, "--method", "fewest", "--time", "1"});
  CHECK(outcome.status == 0);
  CHECK(mentions(outcome.err, "indexing the library for fewest"));
  CHECK(mentions(outcome.err, "there was no time to index about"));
}

TEST_CASE("A job whose time runs out in its set-up says what it was doing") {
  const Program program;
  const std::string file = program.scratch() / "own.toml";
  // A method of the user's own is checked first, which takes many seconds on a large puzzle.
  write_file(file, read_file(TWISTBOOK_SOURCE "/db/methods/5x5x5/reduction.toml") + "# mine\n");
  program.check_refusal({"ways", "Rw U", "--puzzle", "5x5x5", "--method", file, "--time", "0.01"},
                        1, "not_found", "the time ran out while");
}

TEST_CASE("An interrupted grow reports the library as it is left, or no result", "[long]") {
  const Program program;
  const Words grow = Words{"grow"} + tetraminx_in_three_stages(program.scratch());
  Child child(program.command(grow + Words{"--time", "10m", "--json", "--track"}));
  REQUIRE(child.wait_for_message(": about "));
  child.signal(SIGINT);
  const Outcome outcome = child.wait();
  const Json night = Json::parse(outcome.out);
  CHECK(night["before"].is_number());
  if (!night["after"].is_null())
    CHECK(night["after"] == program.ask(grow + Words{"--dry-run"})["before"]);
}

}  // namespace twistbook::testing
