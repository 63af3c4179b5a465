// Any effect: a string in a second, scrambles, and proofs beside the optimal solvers.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

std::vector<nlohmann::json> json_lines(const std::string& text) {
  std::vector<nlohmann::json> lines;
  for (const std::string& line : split(text, "\n")) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

/// The seconds that it says it took, without reading its table. It must agree on each length.
double time_vcube(const std::string& program, const std::string& states,
                  const std::vector<size_t>& lengths) {
  const Outcome outcome =
      must_run({program, "--coord=112", "--workers=1", "--ordered"}, {.input = read_file(states)});
  double seconds = 0;
  for (const std::string& line : split(outcome.out, "\n")) {
    const Words fields = split(line, " ");
    seconds += std::stod(fields.at(1));
    if (std::stoul(fields.at(2)) != lengths.at(std::stoul(fields.at(0))))
      throw std::runtime_error("vcube has another length: " + line);
  }
  return seconds;
}

/// It reads its table for each cube, so the time of a one-move cube is taken off.
double time_nissy(const std::string& program, const std::string& solver, const Words& scrambles) {
  const auto solve = [&](const std::string& scramble) {
    return must_run({"env", "-C", std::filesystem::absolute(program).parent_path(),
                     std::filesystem::absolute(program), "solve_scramble", "-solver", solver, "-n",
                     "1", "-t", "1", "-moves", scramble})
        .seconds;
  };
  solve("R");
  const double reading = solve("R");
  double seconds = 0;
  for (const std::string& scramble : scrambles) seconds += solve(scramble) - reading;
  return seconds;
}

}  // namespace

void bench_effects(const Peers& peers) {
  const Scratch scratch;
  constexpr size_t kScrambles = 1000;
  const Outcome made =
      must_run(twistbook(scratch / "unused.db",
                         {"scramble", "--seed", "bench", "--count", std::to_string(kScrambles)}));
  Words scrambles;
  size_t longest = 0;
  const nlohmann::json answer = nlohmann::json::parse(made.out);
  for (const nlohmann::json& scramble : answer["scrambles"]) {
    scrambles.push_back(scramble["moves"]);
    longest = std::max(longest, split(scrambles.back(), " ").size());
  }
  report_at_most("the longest scramble", static_cast<double>(longest), 22);
  report_at_least("scrambles a second", kScrambles / made.seconds, 20);

  if (!peers.scrambles.empty()) scrambles = split(read_file(peers.scrambles), "\n");
  scrambles.resize(std::min<size_t>(scrambles.size(), 50));
  double moves = 0;
  double seconds = 0;
  for (const std::string& scramble : scrambles) {
    const Outcome outcome =
        must_run(twistbook(scratch / "effects.db", {"lookup", "--like", scramble, "--time", "1s",
                                                    "--tables", scratch / "none"}));
    moves += nlohmann::json::parse(outcome.out)["results"][0]["length"].get<double>();
    seconds = std::max(seconds, outcome.seconds);
  }
  report_at_most("a lookup of 1 s, with no library or saved table: mean",
                 moves / static_cast<double>(scrambles.size()), 20);
  report("  the slowest process", fmt::format("{:.2f} s", seconds));
}

void bench_optimal(const Peers& peers) {
  if (peers.hard_states.empty()) return report("left out", "give --hard-states");
  const Scratch scratch;
  const Words tables = {"--memory", "2.6G", "--tables", scratch / "tables"};
  int libraries = 0;
  const auto prove = [&](const Words& arguments, const Launch& launch) {
    const std::string db = scratch / fmt::format("{}.db", ++libraries);
    return must_run(twistbook(db, Words{"lookup", "--optimal"} + tables + arguments), launch);
  };
  const std::string hardest = split(read_file(peers.hard_states.back()), "\n").front();
  const double first_time = prove({"--like", hardest}, {}).seconds;
  report_at_most("seconds to build the tables", first_time - prove({"--like", hardest}, {}).seconds,
                 900);

  for (const std::string& file : peers.hard_states) {
    const Words scrambles = split(read_file(file), "\n");
    const auto cubes = static_cast<double>(scrambles.size());
    std::string effects;
    for (const std::string& scramble : scrambles) {
      const Outcome applied = must_run(twistbook(scratch / "unused.db", {"apply", scramble}));
      effects += nlohmann::json::parse(applied.out)["cycles"].get<std::string>() + "\n";
    }
    const Outcome alone = prove({"--input", "-", "--threads", "1"}, {.input = effects});
    const Outcome together = prove({"--input", "-"}, {.input = effects});
    if (alone.out != together.out) throw std::runtime_error("the answers depend on the threads");
    std::vector<size_t> lengths;
    for (const nlohmann::json& answer : json_lines(alone.out)) {
      if (answer["results"][0]["proven_shortest"] != true) throw std::runtime_error("no proof");
      lengths.push_back(answer["results"][0]["length"]);
    }
    report(std::filesystem::path(file).filename(),
           fmt::format("{:.2f} s a cube on one thread, {:.2f} s on two", alone.seconds / cubes,
                       together.seconds / cubes));
    report_at_least("  two threads over one", alone.seconds / together.seconds, 1.8);
    const auto compare = [&](const std::string& peer, double seconds) {
      report("  " + peer, fmt::format("{:.2f} s a cube: we are {:.2f} times as fast",
                                      seconds / cubes, seconds / alone.seconds));
    };
    if (!peers.vcube.empty()) compare("vcube", time_vcube(peers.vcube, file, lengths));
    for (const std::string& solver : peers.nissy.empty() ? Words() : peers.nissy_solvers)
      compare("nissy " + solver, time_nissy(peers.nissy, solver, scrambles));
  }
}

}  // namespace twistbook::testing
