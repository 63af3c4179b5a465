#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

std::string fingerprint(const Words& arguments, const Launch& launch) {
  const Outcome outcome = run(Words{TWISTBOOK_SOURCE "/scripts/fingerprint"} + arguments, launch);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

std::string recorded_fingerprint() {
  return read_file(TWISTBOOK_SOURCE "/tests/fixtures/fingerprint.tsv");
}

}  // namespace

TEST_CASE("Every answer has its recorded fingerprint on three threads", "[long]") {
  CHECK(fingerprint({"all", TWISTBOOK_PROGRAM, "--threads", "3"}, {}) == recorded_fingerprint());
}

TEST_CASE("Answers have the same fingerprint on one thread with the scalar kernel", "[long]") {
  const std::string quick = fingerprint({"quick", TWISTBOOK_PROGRAM, "--threads", "1"},
                                        {.environment = {"TWISTBOOK_SIMD=scalar"}});
  REQUIRE(mentions(quick, "--method fewest"));
  // The quick jobs are the first of those that are recorded.
  CHECK(quick == recorded_fingerprint().substr(0, quick.size()));
}

}  // namespace twistbook::testing
