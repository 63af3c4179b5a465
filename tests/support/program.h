// Tests the program from outside.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {

using Json = nlohmann::json;

/// The built program, with a library of its own.
class Program {
 public:
  const Scratch& scratch() const { return scratch_; }
  std::string db() const { return scratch_ / "library.db"; }

  Words command(const Words& arguments) const {
    return Words{TWISTBOOK_PROGRAM} + arguments + Words{"--db", db()};
  }
  Outcome run(const Words& arguments, const Launch& launch = {}) const {
    return testing::run(command(arguments), launch);
  }

  /// The JSON answer of a command that must succeed.
  Json ask(const Words& arguments, const Launch& launch = {}) const {
    const Outcome outcome = run(arguments + Words{"--json"}, launch);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return Json::parse(outcome.out);
  }

  void check_refusal(const Words& arguments, int status, const std::string& kind,
                     const std::string& part, const Launch& launch = {}) const {
    const Outcome outcome = run(arguments + Words{"--json"}, launch);
    INFO("expected '" << part << "' in: " << outcome.err);
    CHECK(outcome.status == status);
    CHECK(mentions(outcome.err, part));
    CHECK(Json::parse(outcome.out)["error"]["kind"] == kind);
  }

 private:
  Scratch scratch_;
};

}  // namespace twistbook::testing
