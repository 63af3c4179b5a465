// Any effect: a string in a second, scrambles, and proofs beside the optimal solvers.

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <span>

#include "base/text.h"
#include "base/units.h"
#include "notation/definition.h"
#include "search/guide/guide_store.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

/// Long enough to call for the largest table.
const std::string kFirstCube = "R U2 F' D L2 B' U R2 D' F L' B2 U' R D2 F L";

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

/// The same, from the output of its tool solve_file.
double time_nissy(const std::string& program, const std::string& solver, const std::string& states,
                  const std::vector<size_t>& lengths) {
  const std::filesystem::path path = std::filesystem::absolute(program);
  const std::string out = must_run({"env", "-C", path.parent_path(), path, solver,
                                    std::filesystem::absolute(states), "1", "0"})
                              .out;
  std::vector<size_t> found;
  const Words lines = split(out, "\n");
  for (size_t at = 1; at < lines.size(); ++at) {
    if (lines[at - 1] == "Solutions:") found.push_back(split(lines[at], " ").size());
  }
  if (found != lengths) throw std::runtime_error("nissy-core has other lengths");
  const std::string label = "Total time: ";
  return std::stod(out.substr(out.rfind(label) + label.size()));
}

/// A search would build it only once enough hard cubes had paid for it.
void build_largest_table(const std::string& folder, const std::string& memory) {
  const std::shared_ptr<const Puzzle> cube = load_puzzle("3x3x3");
  const Goal solved = Goal(cube->layout()).with_home(cube->layout().all_pieces());
  Progress quiet;
  const Clock::time_point began = Clock::now();
  GuideStore(folder).guide(MoveSet::usual(*cube), solved,
                           static_cast<double>(parse_bytes(memory, "memory")), quiet, Stop());
  report("the tables for " + memory, format_seconds(seconds_since(began)));
}

struct Timed {
  double seconds = 0;
  std::vector<size_t> lengths;
};

/// From its first answer to its last, so that reading the table is left out, as it is for the
/// peers.
Timed time_answers(const Words& command, const Words& lines) {
  const Words stamping = {
      "sh", "-c",
      R"sh("$@" | while read -r line; do printf '%s\t%s\n' $(date +%s.%N) "$line"; done)sh", "sh"};
  const Words answers = split(must_run(stamping + command, {.input = join(lines, "\n")}).out, "\n");
  if (answers.size() != lines.size()) throw std::runtime_error("some cubes have no answer");
  Timed timed{std::stod(answers.back()) - std::stod(answers.front()), {}};
  for (const std::string& line : std::span(answers).subspan(1)) {
    const nlohmann::json answer = nlohmann::json::parse(line.substr(line.find('\t')));
    timed.lengths.push_back(answer.contains("length") ? answer["length"] : answer["lower_bound"]);
  }
  return timed;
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
  int libraries = 0;
  for (const std::string& size : peers.optimal_sizes) {
    const Words parts = split(size, "=");
    const std::string folder =
        (peers.tables.empty() ? scratch.path() : peers.tables) + "/" + parts.at(0);
    const auto command = [&](const Words& job) {
      return twistbook(scratch / fmt::format("{}.db", ++libraries),
                       job + Words{"--memory", parts[0], "--tables", folder});
    };
    if (!std::filesystem::exists(folder)) build_largest_table(folder, parts[0]);
    for (const std::string& file : peers.hard_states) {
      const Words scrambles = Words{kFirstCube} + split(read_file(file), "\n");
      const auto cubes = static_cast<double>(scrambles.size() - 1);
      Words effects;
      for (const std::string& scramble : scrambles) {
        const Outcome applied = must_run(twistbook(scratch / "unused.db", {"apply", scramble}));
        effects.push_back(nlohmann::json::parse(applied.out)["cycles"]);
      }
      const Words alone = {"--input", "-", "--threads", "1"};
      const Timed lookup = time_answers(command(Words{"lookup", "--optimal"} + alone), effects);
      const Timed solve =
          time_answers(command(Words{"solve", "--method", "optimal"} + alone), scrambles);
      if (solve.lengths != lookup.lengths) throw std::runtime_error("solve and lookup disagree");
      report(fmt::format("{} in {}", std::filesystem::path(file).filename().string(), parts[0]),
             fmt::format("a cube: lookup {:.2f} s, solve {:.2f} s", lookup.seconds / cubes,
                         solve.seconds / cubes));
      const auto compare = [&](const std::string& peer, double seconds, double target) {
        report("  " + peer, fmt::format("{:.2f} s", seconds / cubes));
        report_at_least("    lookup is so many times as fast", seconds / lookup.seconds, target);
        report_at_least("    solve", seconds / solve.seconds, target);
      };
      if (!peers.vcube.empty() && size == peers.optimal_sizes.front())
        compare("vcube", time_vcube(peers.vcube, file, lookup.lengths), 2);
      if (!peers.nissy.empty() && parts.size() > 1)
        compare("nissy-core " + parts[1], time_nissy(peers.nissy, parts[1], file, lookup.lengths),
                1.5);
    }
  }
}

}  // namespace twistbook::testing
