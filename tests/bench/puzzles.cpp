#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

using Json = nlohmann::json;

std::string own_scrambles(const Scratch& scratch, const std::string& puzzle, int count) {
  std::string path = scratch / "scrambles.txt";
  write_file(path, must_run({TWISTBOOK_PROGRAM, "scramble", "--puzzle", puzzle, "--seed", "1", "-n",
                             std::to_string(count)})
                       .out);
  return path;
}

void report_lengths(const std::string& what, const Lengths& lengths) {
  report(what, fmt::format("mean {:.2f}, longest {}", lengths.mean, lengths.longest));
}

void bench_pocket(const Peers& peers) {
  const Scratch scratch;
  const std::string db = scratch / "library.db";
  std::vector<Words> commands = {
      twistbook(db, {"search", "--puzzle", "2x2x2", "--depth", "11", "--count-only"})};
  write_file(scratch / "pocket.tws", twsearch_definition("2x2x2", "corners", {"U", "R", "F"}));
  if (!peers.twsearch.empty())
    commands.push_back({peers.twsearch, "-t", "2", "-g", scratch / "pocket.tws"});
  const std::vector<double> seconds = race(commands, 7);
  report("count the 2x2x2",
         fmt::format("{:.3f} s{}", seconds[0],
                     seconds.size() > 1 ? fmt::format(", twsearch {:.3f} s", seconds[1]) : ""));
  if (seconds.size() > 1) report_at_least("  times twsearch", seconds[1] / seconds[0], 1);
  const Words optimal = {"--puzzle", "2x2x2", "--method", "optimal"};
  report_run("2x2x2: search --method optimal", must_run(twistbook(db, Words{"search"} + optimal)),
             db);
  const std::string scrambles = peers.pocket_scrambles.empty()
                                    ? own_scrambles(scratch, "2x2x2", 1000)
                                    : peers.pocket_scrambles;
  report_lengths("  optimal", solve_file(db, scrambles, optimal, ""));
}

void bench_five_stage(const Peers& peers) {
  const Scratch scratch;
  const std::string db = scratch / "library.db";
  const Words method = {"--puzzle", "2x2x2x2", "--method", "five-stage"};
  const Outcome grown = must_run(twistbook(db, Words{"search"} + method));
  report_run("2x2x2x2: search --method five-stage", grown, db);
  report_at_most("  seconds", grown.seconds, 120);
  const Json stages = Json::parse(grown.out)["stages"];
  for (const Json& stage : stages) report("  stage", stage.dump());
  const std::string scrambles = own_scrambles(scratch, "2x2x2x2", 1000);
  const Lengths lengths = solve_file(db, scrambles, method, peers.hypercube_checker);
  report_at_most("  mean twists", lengths.mean, 43.9);
  report_at_most("  most twists", lengths.longest, 55);
  const Words solve =
      twistbook(db, Words{"solve", split(read_file(scrambles), "\n").front()} + method);
  report_at_most("  solve, ms", 1000 * race({solve}, 21)[0], 100);
}

void bench_definition(const std::string& file) {
  const Scratch scratch;
  const std::string db = scratch / "library.db";
  const std::string scrambles = own_scrambles(scratch, file, 200);
  const Outcome first = must_run(
      twistbook(db, {"solve", "--puzzle", file, split(read_file(scrambles), "\n").front()}));
  report_run(std::filesystem::path(file).filename().string() + ": first solve", first);
  report_at_most("  seconds", first.seconds, 600);
  const Json stages = Json::parse(
      must_run(twistbook(db, {"stats", "--puzzle", file, "--method", "proposed"})).out)["stages"];
  double missing = 0;
  for (const Json& stage : stages) missing += stage["missing"].get<double>();
  report_at_most(fmt::format("  cases missing from {} stages", stages.size()), missing, 0);
  report_lengths("  200 scrambles", solve_file(db, scrambles, {"--puzzle", file}, ""));
}

}  // namespace

void bench_puzzles(const Peers& peers) {
  const Json function = Json::parse(must_run({TETRAMINX_CHECK}).out);
  report_at_most("Tetraminx(): first call, on a hardest state, ms", function["first_ms"], 10);
  report_at_most("  later calls, on every state, microseconds", function["later_us"], 50);
  bench_pocket(peers);
  bench_five_stage(peers);
  for (const std::string& file : peers.definitions) bench_definition(file);
}

void bench_larger(const Peers& /*peers*/) {
  const Scratch scratch;
  const std::string db = scratch / "library.db";
  for (const auto& [puzzle, target] : std::vector<std::pair<std::string, double>>{
           {"skewb", 11}, {"4x4x4", 75}, {"5x5x5", 150}, {"megaminx", 110}, {"fto", HUGE_VAL}}) {
    const std::string scrambles = own_scrambles(scratch, puzzle, 10);
    const Words own = {"--puzzle", puzzle};
    const Outcome first =
        must_run(twistbook(db, Words{"solve", split(read_file(scrambles), "\n").front()} + own));
    report_at_most(puzzle + ": first solve, seconds", first.seconds, 120);
    if (puzzle == "4x4x4") must_run(twistbook(db, Words{"grow", "--time", "5m"} + own));
    report_at_most("  mean of 10 at 5 s",
                   solve_file(db, scrambles, own + Words{"--time", "5", "--spans"}, "").mean,
                   target);
  }
  const Outcome wings = must_run(
      twistbook(db, {"generate", "wing-3-cycles", "--puzzle", "4x4x4", "--buffer", "UFr"}));
  report_at_most("every wing 3-cycle from one buffer, seconds", wings.seconds, 60);
  report("  by length", Json::parse(wings.out)["lengths"].dump());
  const Json cycles =
      Json::parse(must_run(twistbook(db, {"generate", "3-cycles", "--puzzle", "megaminx",
                                          "--within", "last-layer", "--time", "2m"}))
                      .out);
  size_t proven = 0;
  int widest_gap = 0;
  for (const Json& one : cycles["cases"]) {
    const Json& best = one["results"].at(0);
    proven += best["proven_shortest"] == true ? 1U : 0U;
    widest_gap = std::max(widest_gap, best["length"].get<int>() - one["lower_bound"].get<int>());
  }
  report("the megaminx's last-layer 3-cycles in 2 minutes",
         fmt::format("{} of {} proven, and none more than {} over its bound", proven,
                     cycles["cases"].size(), widest_gap));
  for (const auto& [puzzle, cycle] :
       std::vector<std::pair<std::string, std::string>>{{"4x4x4", "(UFr UBl DFl)"},
                                                        {"5x5x5", "(Uf Fu Rb)"},
                                                        {"megaminx", "(U_F R_FR D_B)"},
                                                        {"fto", "(U_r_l F_d_l U_b_l)"}}) {
    const Outcome lookup = must_run(
        twistbook(scratch / "empty.db", {"lookup", cycle, "--puzzle", puzzle, "--time", "0.5s"}));
    report_at_most(puzzle + ": a 3-cycle from an empty library, seconds", lookup.seconds, 1);
    report("  length", Json::parse(lookup.out)["results"][0]["length"].dump());
  }
}

void bench_fewest(const Peers& peers) {
  const Scratch scratch;
  const std::string scrambles = own_scrambles(scratch, "2x2x2x2", 30);
  const auto solve = [&](const std::string& time) {
    return solve_file(scratch / "unused.db", scrambles,
                      {"--puzzle", "2x2x2x2", "--method", "fewest", "--time", time},
                      peers.hypercube_checker);
  };
  report_lengths("2x2x2x2 fewest, 30 states at 0.1 s", solve("0.1"));
  const Lengths lengths = solve("5");
  report_lengths("  at 5 s", lengths);
  report_at_most("  mean twists", lengths.mean, 23.5);
}

}  // namespace twistbook::testing
