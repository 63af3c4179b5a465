// How quickly and how tightly processes are stored, and how a large library answers.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/text_file.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

/// Each in a fresh process. Reports the slowest, and the most memory that any took.
void time_questions(const std::string& db, const std::string& kind,
                    const std::vector<Words>& questions, int rounds, double most_milliseconds) {
  double slowest = 0;
  uint64_t peak = 0;
  for (const Words& question : questions) {
    std::vector<double> seconds;
    for (int round = 0; round < rounds; ++round) {
      const Outcome outcome = run(twistbook(db, question));
      // Finding nothing is an answer too.
      if (outcome.status > 1 || outcome.status < 0) throw std::runtime_error(outcome.err);
      seconds.push_back(outcome.seconds);
      peak = std::max(peak, outcome.peak_bytes);
    }
    std::ranges::sort(seconds);
    const double median = seconds[seconds.size() / 2];
    report("  " + join(question, " ").substr(0, 50), fmt::format("{:.0f} ms", 1000 * median));
    slowest = std::max(slowest, median);
  }
  report_at_most(fmt::format("the slowest {}, ms", kind), 1000 * slowest, most_milliseconds);
  report("  the most memory", fmt::format("{:.0f} MB", static_cast<double>(peak) / kMegabyte));
}

}  // namespace

void bench_storing(const Peers& /*peers*/) {
  const Scratch scratch;
  const auto megabytes = [&](const char* name) {
    return static_cast<double>(file_bytes(scratch / name)) / 1e6;
  };
  const Words last_layer = {"search", "--keep", "f2l", "--depth", "17"};
  const Outcome counted =
      must_run(twistbook(scratch / "count.db", last_layer + Words{"--count-only"}));
  const Outcome stored =
      must_run(twistbook(scratch / "all.db", last_layer + Words{"--per-effect", "all"}));
  require_strings(stored, nlohmann::json::parse(counted.out)["levels"].back()["strings"]);
  report_run("count the last layer to 17", counted);
  report_run("store all of it", stored, scratch / "all.db");
  report_at_most("  times as long", stored.seconds / counted.seconds, 2);
  report_at_most("  MB", megabytes("all.db"), 500);

  const Outcome unfiltered = must_run(twistbook(scratch / "any.db", {"search", "--depth", "8"}));
  report_run("store with no filter to 8", unfiltered, scratch / "any.db");
  report_at_most("  seconds", unfiltered.seconds, 20);
  report_at_most("  MB", megabytes("any.db"), 200);
}

void bench_large_library(const Peers& peers) {
  if (peers.library.empty()) throw std::runtime_error("this part needs --library");
  const std::string& db = peers.library;
  const nlohmann::json stats = nlohmann::json::parse(must_run(twistbook(db, {"stats"})).out);
  report("processes, and bytes", stats["processes"].dump() + ", " + stats["bytes"].dump());

  const Words lookup = {"lookup", "--stored-only"};
  time_questions(db, "stored lookup",
                 {lookup + Words{"(UF UR UB)"}, lookup + Words{"(UF UR UB)", "--moves", "R,U"},
                  lookup + Words{"--like", "R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'"},
                  lookup + Words{"--like", "R U R' U' F' U F R' F R F' U2 R U R'"},
                  lookup + Words{"--like", "R U2 F' L D B2 U R' F D2 L' B"}},
                 5, 30);

  std::vector<Words> lists;
  for (const char* options : {"",
                              "--pieces 3",
                              "--pieces 19",
                              "--kinds=12_edges",
                              "--kinds=4_edges,_4_corners",
                              "--shape=2_corners_twisted",
                              "--shape=4_edges_flipped,_4_corners",
                              "--keep f2l",
                              "--keep UF,UB,DF,DB,URF,DBL --pieces 11",
                              "--moves R,U",
                              "--moves R,U,D --pieces 5",
                              "--moves R,L,U,D --pieces 2",
                              "--moves U2,D2,R2,L2,F2,B2 --pieces 7",
                              "--since 1",
                              "--rank ergonomic",
                              "--case pll/T",
                              "--case oll",
                              "--case zbll",
                              "--case zbll --pieces 5",
                              "--case f2l",
                              "--missing --case zbll",
                              "--missing"}) {
    Words& list = lists.emplace_back(Words{"list"});
    for (const std::string& word : split(options, " ")) list.push_back(replaced(word, "_", " "));
  }
  time_questions(db, "list", lists, 3, 300);

  const auto time_solves = [&](const std::string& kind, const Words& methods,
                               const Words& options) {
    std::vector<Words> solves;
    for (const std::string& method : methods)
      solves.push_back(Words{"solve", "--method", method} + options +
                       Words{"R2 D2 F2 U' F2 U' B2 D' R2 F2 B2 U L' U F' L' D R2 D' F2 U"});
    // This includes any search for a starter library, which an empty one needs too.
    time_questions(db, "first " + kind, solves, 1, 1000);
    time_questions(db, "later " + kind, solves, 1, 1000);
  };
  time_solves("solve",
              {"fast", "best24", "best48", "worst24", "beginner", "layer-by-layer", "cfop", "roux",
               "zz", "petrus", "3-style", "m2", "old-pochmann", "domino", "fewest"},
              {});
  time_solves("solve in the shortest style",
              {"beginner", "cfop", "cfop-oll-pll", "roux", "zz", "petrus"},
              {"--style", "shortest"});
}

}  // namespace twistbook::testing
