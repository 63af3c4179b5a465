#include <fmt/format.h>

#include "base/text.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {

void bench_methods(const Peers& peers) {
  const Scratch scratch;
  for (const char* method : {"best24", "cfop", "cfop-oll-pll", "petrus", "roux"}) {
    const std::string own = scratch / fmt::format("{}.db", method);
    report_run(fmt::format("search --method {}", method),
               must_run(twistbook(own, {"search", "--method", method})), own);
  }
  Words lines =
      split(peers.scrambles.empty()
                ? must_run({TWISTBOOK_PROGRAM, "scramble", "--seed", "1", "-n", "1000"}).out
                : read_file(peers.scrambles),
            "\r\n");
  const auto solve = [&](const std::string& method, size_t count, const Words& options) {
    lines.resize(std::min(lines.size(), count));
    write_file(scratch / "scrambles.txt", join(lines, "\n"));
    const std::string library =
        scratch /
        fmt::format("{}.db", method.starts_with("best") || method == "worst24" ? "best24" : method);
    const Lengths lengths = solve_file(library, scratch / "scrambles.txt",
                                       Words{"--method", method} + options, peers.checker);
    report(fmt::format("{} {}, {} cubes", method, join(options, " "), lines.size()),
           fmt::format("mean {:.2f}, longest {}, {:.2f} ms a cube, peak {:.0f} MB", lengths.mean,
                       lengths.longest, 1000 * lengths.seconds / static_cast<double>(lines.size()),
                       lengths.megabytes));
    return lengths;
  };
  const Lengths best24 = solve("best24", 1000, {});
  report_at_most("  mean", best24.mean, 40.7);
  report_at_most("  longest", best24.longest, 49);
  report_at_most("  ms a cube", 1000 * best24.seconds / static_cast<double>(lines.size()), 2);
  const Lengths best48 = solve("best48", 1000, {});
  report_at_most("  mean", best48.mean, 40.3);
  report_at_most("  ms a cube", 1000 * best48.seconds / static_cast<double>(lines.size()), 4);
  solve("worst24", 1000, {});
  report_at_most("  mean", solve("cfop", 200, {"--time", "1"}).mean, 28.5);
  for (const char* method : {"petrus", "roux"}) solve(method, 200, {"--time", "1"});
  solve("cfop-oll-pll", 30, {"--time", "1"});
}

}  // namespace twistbook::testing
