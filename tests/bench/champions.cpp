// Domino reduction beside nissy, and solves at other costs than length in htm.

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "base/stop.h"
#include "base/text.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/moves.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

constexpr size_t kCubes = 200;
constexpr size_t kCubesProven = 20;

class Trial {
 public:
  explicit Trial(const Peers& peers)
      : peers_(peers),
        scrambles_(
            split(peers.scrambles.empty()
                      ? must_run({TWISTBOOK_PROGRAM, "scramble", "--seed", "1", "-n", "200"}).out
                      : read_file(peers.scrambles),
                  "\r\n")) {}

  std::string db() const { return scratch_ / "library.db"; }
  Words first(size_t count) const {
    return {scrambles_.begin(),
            scrambles_.begin() + static_cast<ptrdiff_t>(std::min(count, scrambles_.size()))};
  }

  /// On the library that a first solve grows.
  Lengths solve(size_t count, const Words& options) const {
    must_run(twistbook(db(), Words{"solve", "R"} + options));
    write_file(scratch_ / "scrambles.txt", join(first(count), "\n"));
    Lengths lengths = solve_file(db(), scratch_ / "scrambles.txt", options, peers_.checker);
    report(fmt::format("{}, {} cubes", join(options, " "), lengths.each.size()),
           fmt::format("mean {:.2f}, longest {}, {:.2f} s a cube, peak {:.0f} MB", lengths.mean,
                       lengths.longest, lengths.seconds / static_cast<double>(lengths.each.size()),
                       lengths.megabytes));
    return lengths;
  }

  /// A field of each line's answer.
  std::vector<nlohmann::json> answers(const Words& command, const Words& lines,
                                      const std::string& field) const {
    std::vector<nlohmann::json> all;
    const Outcome outcome =
        must_run(twistbook(db(), command + Words{"--input", "-"}), {.input = join(lines, "\n")});
    for (const std::string& line : split(outcome.out, "\n"))
      all.push_back(nlohmann::json::parse(line)[field]);
    return all;
  }

  double mean_of(const Words& command, const Words& lines, const std::string& field) const {
    double total = 0;
    for (const nlohmann::json& value : answers(command, lines, field)) total += value.get<double>();
    return total / static_cast<double>(lines.size());
  }

 private:
  const Peers& peers_;
  Scratch scratch_;
  Words scrambles_;
};

/// A way part of the way through a scramble.
struct Partial {
  size_t scramble;
  std::string moves;
  size_t length;
};

/// Takes one of nissy's steps from each, and keeps the shortest for each scramble.
std::vector<Partial> nissy_step(const std::string& program, const Words& step,
                                const Words& scrambles, const std::vector<Partial>& partials,
                                size_t kept) {
  std::string input;
  for (const Partial& partial : partials)
    input += scrambles[partial.scramble] + " " + partial.moves + "\n";
  const Outcome outcome =
      must_run(Words{program, "solve"} + step + Words{"-p", "-t", "2", "-i"}, {.input = input});
  std::vector<std::vector<Partial>> found(scrambles.size());
  size_t asked = 0;
  for (const std::string& line : split(outcome.out, "\n")) {
    asked += line.starts_with(">>>") ? 1 : 0;
    if (line.starts_with(">>>") || asked == 0) continue;
    const Partial& from = partials.at(asked - 1);
    found[from.scramble].push_back(
        {from.scramble, from.moves + " " + line, from.length + split(line, " ()").size()});
  }
  std::vector<Partial> best;
  for (std::vector<Partial>& own : found) {
    std::ranges::stable_sort(own, {}, &Partial::length);
    own.resize(std::min(own.size(), kept));
    best.insert(best.end(), own.begin(), own.end());
  }
  return best;
}

/// As its users chain its steps: short EOs, the best DRs from those, and a shortest finish of each.
void time_nissy_classic(const std::string& program, const Words& scrambles) {
  const auto solve = [&](const Words& some) {
    std::vector<Partial> partials;
    partials.reserve(some.size());
    for (size_t i = 0; i < some.size(); ++i) partials.push_back({i, "", 0});
    partials = nissy_step(program, {"eo", "-N", "-M", "5", "-n", "100"}, some, partials, 100);
    partials = nissy_step(program, {"dr-eo", "-L", "-M", "7", "-n", "5"}, some, partials, 50);
    return nissy_step(program, {"drfin", "-M", "12", "-n", "1"}, some, partials, 1);
  };
  solve({scrambles.front()});
  const auto start = Clock::now();
  const std::vector<Partial> solved = solve(scrambles);
  const double seconds = seconds_since(start);
  double total = 0;
  for (const Partial& one : solved) {
    const Outcome joined = must_run({program, "unniss", one.moves});
    total += static_cast<double>(
        split(must_run({program, "cleanup", std::string(trim(joined.out))}).out, " \n").size());
  }
  report(fmt::format("nissy, {} of {} cubes", solved.size(), scrambles.size()),
         fmt::format("mean {:.2f}, {:.2f} s a cube", total / static_cast<double>(solved.size()),
                     seconds / static_cast<double>(scrambles.size())));
}

}  // namespace

void bench_domino(const Peers& peers) {
  const Trial trial(peers);
  const Lengths quick = trial.solve(kCubes, {"--method", "domino", "--time", "1"});
  report_at_most("  mean", quick.mean, 20);
  const Words few = trial.first(kCubesProven);
  const auto count = static_cast<double>(few.size());
  report(
      "  on the first few",
      fmt::format("{:.2f}",
                  std::reduce(quick.each.begin(), quick.each.begin() + std::ssize(few)) / count));
  trial.solve(kCubesProven, {"--method", "domino", "--time", "10"});
  if (!peers.nissy_classic.empty()) time_nissy_classic(peers.nissy_classic, few);
  report("  their optimum",
         fmt::format("{:.2f}", trial.mean_of({"solve", "--method", "optimal"}, few, "length")));
}

void bench_costs(const Peers& peers) {
  const Trial trial(peers);
  const auto second_of = [](const std::string& method) {
    return Words{"--method", method, "--time", "1", "--spans"};
  };
  must_run(twistbook(trial.db(), {"search", "--method", "fewest"}));
  report_at_most("  mean", trial.solve(kCubes, second_of("fewest")).mean, 20.8);
  report_at_most("  mean", trial.solve(kCubes, second_of("roux") + Words{"--metric", "stm"}).mean,
                 24);
  trial.solve(kCubesProven, second_of("zz"));
}

void bench_easy_solves(const Peers& peers) {
  const Trial trial(peers);
  const auto mean_cost = [&](size_t count, const Words& options) {
    const auto cube = load_puzzle("3x3x3");
    Words lines = trial.solve(count, Words{"--method", "cfop", "--spans"} + options).turned;
    for (std::string& line : lines)
      line = format_moves(*cube, skeleton_of(*cube, {parse_moves(*cube, line), {}}));
    const double cost = trial.mean_of({"apply"}, lines, "cost");
    report("  mean cost of its stages, after cancellation", fmt::format("{:.0f}", cost));
    return cost;
  };
  const double shortest = mean_cost(kCubes, {});
  const Words easiest = {"--rank", "ergonomic"};
  report_at_most("  over that of the shortest", mean_cost(kCubes, easiest) / shortest, 0.8);
  report_at_most("  over that of the shortest",
                 mean_cost(kCubes, easiest + Words{"--cross", "U,D,R,L,F,B"}) / shortest, 0.8);
}

}  // namespace twistbook::testing
