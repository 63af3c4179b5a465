// How long a newcomer waits, and the 4x4x4 by subgroups.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {

void bench_first_answers(const Peers& /*peers*/) {
  const auto time_first = [](const Words& options, const std::string& scramble, double most) {
    const Scratch scratch;
    const Outcome outcome = must_run(twistbook(
        scratch / "first.db", Words{"solve", scramble, "--tables", scratch / "tables"} + options));
    const int length = nlohmann::json::parse(outcome.out)["length"];
    report_at_most(fmt::format("{}, {} moves: seconds", join(options, " "), length),
                   outcome.seconds, most);
  };
  const std::string cube = "R U2 F' L D B2 U R' F D2 L' B U' F2 R D L2 B' U F";
  const Words human = {"beginner", "layer-by-layer", "cfop", "cfop-oll-pll", "roux",
                       "zz",       "petrus"};
  for (const std::string& method : human + Words{"3-style", "m2", "old-pochmann", "fast", "best24",
                                                 "best48", "worst24", "domino", "fewest"})
    time_first({"--method", method}, cube, 5);
  for (const std::string& method : human)
    time_first({"--method", method, "--style", "shortest"}, cube, 5);
  const std::string wide = cube + " Rw U Fw' D2 Uw L' Bw2 R Lw' F Dw B' Rw2 U' Fw L2 Uw' R Bw D' " +
                           cube + " Uw Rw F Fw2";
  time_first({"--puzzle", "4x4x4"}, wide, 15);
  time_first({"--puzzle", "5x5x5"}, wide, 15);
  for (const std::string puzzle : {"megaminx", "2x2x2x2"}) {
    const Scratch scratch;
    const Outcome made = must_run(
        twistbook(scratch / "unused.db", {"scramble", "--puzzle", puzzle, "--seed", "first"}));
    time_first({"--puzzle", puzzle}, nlohmann::json::parse(made.out)["scrambles"][0]["moves"], 15);
  }
}

void bench_subgroups(const Peers& /*peers*/) {
  const Scratch scratch;
  const Words puzzle = {"--puzzle", "4x4x4", "--tables", scratch / "tables"};
  const auto scramble = [&](const std::string& count) {
    return must_run(Words{TWISTBOOK_PROGRAM, "scramble", "--seed", "subgroups", "--count", count} +
                    puzzle);
  };
  report_run("the tables, and one scramble", scramble("1"));
  const Outcome made = scramble("50");
  report_run("50 scrambles", made);
  write_file(scratch / "scrambles.txt", made.out);
  const Lengths lengths = solve_file(scratch / "unused.db", scratch / "scrambles.txt",
                                     puzzle + Words{"--method", "fewest", "--time", "1"}, "");
  report_at_most("50 random states in 1 s each: mean", lengths.mean, 48);
  report("  longest, and seconds in all",
         fmt::format("{}, {:.1f}", lengths.longest, lengths.seconds));
}

}  // namespace twistbook::testing
