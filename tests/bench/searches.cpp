#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "puzzle/kernels.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

using Json = nlohmann::json;

constexpr uint64_t kStringsOf16 = 134262014;

Words f2l(int depth) { return {"search", "--keep", "f2l", "--depth", std::to_string(depth)}; }
Words count(int depth) { return f2l(depth) + Words{"--count-only"}; }

/// A count that runs for long saves checkpoints, so each run starts without the last one's.
Words afresh(const Scratch& scratch, const Words& arguments) {
  return Words{"sh", "-c", R"(rm -f "$0" && exec "$@")", scratch / "count.db"} +
         twistbook(scratch / "count.db", arguments);
}

void bench_kernels(const Scratch& scratch) {
  std::vector<Words> commands;
  std::vector<Simd> kernels;
  for (const Simd simd : kEverySimd) {
    if (!cpu_supports(simd)) continue;
    kernels.push_back(simd);
    commands.push_back(Words{"env", fmt::format("TWISTBOOK_SIMD={}", simd_name(simd))} +
                       afresh(scratch, count(14)));
  }
  const std::vector<double> seconds = race(commands, 7);
  for (size_t i = 0; i < kernels.size(); ++i) {
    report(fmt::format("count to 14, {}", simd_name(kernels[i])),
           fmt::format("{:.3f} s, {:.1f} times scalar", seconds[i], seconds.back() / seconds[i]));
  }
}

double mean_length(const Peers& peers, const std::string& db, const std::string& scrambles,
                   const Words& options) {
  return solve_file(db, scrambles, options, peers.checker).mean;
}

const Words kLookup = {"lookup", "(UF UR UB)", "--stored-only"};
const Words kSolve = {"solve", "R U2 F' L D B2 U R' F D2 L' B U' F2 R D L2 B' U F"};

}  // namespace

void bench_counting(const Peers& peers) {
  const Scratch scratch;
  for (const int depth : {14, 16}) {
    if (peers.baseline.empty()) break;
    const std::vector<double> seconds =
        race({afresh(scratch, count(depth)), {peers.baseline, std::to_string(depth)}},
             depth == 14 ? 7 : 1);
    report(fmt::format("count to {}", depth),
           fmt::format("{:.2f} s, baseline {:.2f} s", seconds[0], seconds[1]));
    report_at_least("  times the baseline", seconds[1] / seconds[0], 10);
  }
  bench_kernels(scratch);
  const std::vector<double> threads =
      race({afresh(scratch, count(16)), afresh(scratch, count(16) + Words{"--threads", "1"})}, 3);
  report("count to 16, two threads and one",
         fmt::format("{:.2f} s, {:.2f} s", threads[0], threads[1]));
  report_at_least("  two threads over one", threads[1] / threads[0], 1.8);
  const Outcome counted = must_run(afresh(scratch, count(16)));
  require_strings(counted, kStringsOf16);
  report("probes a second, to 16",
         fmt::format("{:.0f} million",
                     Json::parse(counted.out)["probes"].get<double>() / threads[0] / 1e6));
  report("random memory reads a second",
         fmt::format("{:.0f} million", random_reads_per_second() / 1e6));
  const Outcome small =
      must_run(twistbook(scratch / "small.db", f2l(15) + Words{"--memory", "200M"}));
  report_run("store to 15 with --memory 200M", small);
  report_at_most("  peak over the budget", static_cast<double>(small.peak_bytes) / kMegabyte / 200,
                 1.1);
}

void bench_library(const Peers& peers) {
  const Scratch scratch;
  const double baseline = peers.baseline.empty() ? 0 : must_run({peers.baseline, "16"}).seconds;
  if (baseline > 0) report("baseline to 16", fmt::format("{:.1f} s", baseline));
  const Outcome grown = must_run(twistbook(scratch / "fast.db", {"search", "--method", "fast"}));
  const Json stages = Json::parse(grown.out)["stages"];
  if (!std::ranges::all_of(stages, [](const Json& stage) { return stage["missing"] == 0; }))
    throw std::runtime_error("cases are missing");
  report_run("search --method fast", grown, scratch / "fast.db");
  if (baseline > 0) report_at_most("  over the baseline's time", grown.seconds / baseline, 3);
  const Outcome all =
      must_run(twistbook(scratch / "all.db", f2l(16) + Words{"--per-effect", "all"}));
  require_strings(all, kStringsOf16);
  report_run("store every string to 16", all, scratch / "all.db");
  if (baseline > 0) report_at_most("  over the baseline's time", all.seconds / baseline, 2);
  std::filesystem::remove(scratch / "all.db");

  report_at_most("first solve, seconds",
                 must_run(twistbook(scratch / "starter.db", kSolve)).seconds, 20);
  for (const char* name : {"starter", "fast"}) {
    const std::string db = scratch / fmt::format("{}.db", name);
    const std::vector<double> seconds = race({twistbook(db, kLookup), twistbook(db, kSolve)}, 21);
    report_at_most(fmt::format("{} library: stored lookup, ms", name), 1000 * seconds[0], 30);
    report_at_most(fmt::format("{} library: solve, ms", name), 1000 * seconds[1], 100);
  }
  const std::string scrambles =
      peers.scrambles.empty() ? scratch / "scrambles.txt" : peers.scrambles;
  if (peers.scrambles.empty())
    write_file(scrambles,
               must_run({TWISTBOOK_PROGRAM, "scramble", "--seed", "1", "-n", "1000"}).out);
  report_at_most("fast, mean moves", mean_length(peers, scratch / "fast.db", scrambles, {}), 48.5);
  must_run(twistbook(scratch / "ten.db", {"search", "--method", "fast", "--depth", "10"}));
  report("fast on a library to depth 10, mean moves",
         fmt::format("{:.2f}", mean_length(peers, scratch / "ten.db", scrambles, {})));
  must_run(twistbook(scratch / "fast.db", {"search", "--method", "beginner"}));
  report("beginner, mean moves",
         fmt::format("{:.2f}", mean_length(peers, scratch / "fast.db", scrambles,
                                           {"--method", "beginner", "--style", "shortest"})));
}

void bench_long(const Peers& /*peers*/) {
  const Scratch scratch;
  const std::string db = scratch / "large.db";
  const Outcome eight = must_run(twistbook(db, {"search", "--depth", "8"}));
  if (Json::parse(eight.out)["levels"][8]["effects"] != 1332343288)
    throw std::runtime_error("wrong count: " + eight.out);
  report_run("store every effect to 8", eight, db);
  report("  first solve on it", fmt::format("{:.1f} s", must_run(twistbook(db, kSolve)).seconds));
  must_run(twistbook(scratch / "starter.db", kSolve));
  const Words eight_moves = {"lookup", "--like", "R U F D2 L' B U' F2", "--stored-only"};
  const std::vector<double> seconds =
      race({twistbook(scratch / "starter.db", kLookup), twistbook(db, kLookup),
            twistbook(db, eight_moves), twistbook(db, kSolve)},
           21);
  report_at_most("  a stored lookup over one on the starter library",
                 std::max(seconds[1], seconds[2]) / seconds[0], 2);
  report_at_most("  solve, ms", 1000 * seconds[3], 100);
  std::filesystem::remove(db);

  const Outcome counted = must_run(twistbook(db, count(18) + Words{"--memory", "8G"}));
  report_run("count to 18 with --memory 8G", counted);
  for (const std::string& line : split(counted.err, "\n")) {
    if (line >= "length 15" && line < "length 19" && line.ends_with(")")) report("  " + line, "");
  }
}

}  // namespace twistbook::testing
