#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

void check_fingerprint(const Words& options, const Launch& launch) {
  const Outcome outcome = run(
      Words{TWISTBOOK_SOURCE "/scripts/fingerprint", "quick", TWISTBOOK_PROGRAM} + options, launch);
  REQUIRE(outcome.status == 0);
  REQUIRE(mentions(outcome.out, "--method fewest"));
  // The quick jobs are the first of those that are recorded.
  const std::string recorded = read_file(TWISTBOOK_SOURCE "/tests/fixtures/fingerprint.tsv");
  CHECK(outcome.out == recorded.substr(0, outcome.out.size()));
}

}  // namespace

TEST_CASE("Answers have their recorded fingerprint on three threads", "[long]") {
  check_fingerprint({"--threads", "3"}, {});
}

TEST_CASE("Answers have the same fingerprint on one thread with the scalar kernel", "[long]") {
  check_fingerprint({"--threads", "1"}, {.environment = {"TWISTBOOK_SIMD=scalar"}});
}

}  // namespace twistbook::testing
