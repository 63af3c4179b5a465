// `review`, `ways` and `coach`, on experts' solves.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"
#include "solver/solve/method/holding.h"
#include "tests/bench/bench.h"
#include "tests/bench/reconstructions.h"

namespace twistbook::testing {
namespace {

using Expert = nlohmann::json;

/// As its labels say; empty if they do not.
std::string method_by_labels(const std::string& puzzle, const std::string& write_up) {
  const auto has = [&](const char* word) {
    return in_capitals(write_up).find(word) != std::string::npos;
  };
  if (puzzle == "2x2x2")
    return has("// EG") ? "eg" : has("CLL") ? "cll" : has("PBL") ? "ortega" : "";
  if (puzzle != "3x3x3") return "reduction";
  if (has("MEMO")) return "3-style";
  if (has("EOLINE")) return "zz";
  return has("2X2X3") ? "petrus" : has("UL/UR") || has("CMLL") || has("LSE") ? "roux" : "cfop";
}

/// In turns, of the steps that have any.
std::set<size_t> ends_of(const Puzzle& puzzle, const Words& steps) {
  std::set<size_t> ends;
  size_t turns = 0;
  for (const std::string& step : steps)
    ends.insert(turns += turns_of(puzzle, parse_moves(puzzle, step)).size());
  ends.erase(0);
  return ends;
}

struct Tally {
  size_t solves = 0;
  size_t right_method = 0;
  size_t theirs = 0;
  size_t ours = 0;
  size_t shared = 0;
  double slowest = 0;

  /// Whether the last turn is a step apart is a matter of taste, so that counts neither way.
  void add(const Puzzle& puzzle, const Words& lines, const std::string& method,
           const Outcome& outcome) {
    solves += method.empty() ? 0U : 1U;
    const std::set<size_t> written = ends_of(puzzle, lines);
    theirs += written.size();
    if (outcome.status != 0) return;
    const nlohmann::json review = nlohmann::json::parse(outcome.out);
    right_method += review["method"] == method ? 1U : 0U;
    slowest = std::max(slowest, outcome.seconds);
    Words steps;
    for (const nlohmann::json& step : review["steps"]) steps.push_back(step["moves"]);
    std::set<size_t> cut = ends_of(puzzle, steps);
    if (review["steps"].back()["name"] == "AUF" && cut.size() > 1 &&
        !written.contains(*++cut.rbegin()))
      cut.erase(*++cut.rbegin());
    ours += cut.size();
    shared += static_cast<size_t>(
        std::ranges::count_if(cut, [&](size_t end) { return written.contains(end); }));
  }
};

void report_reviews(const std::string& db, const Words& tables, const std::string& path) {
  std::map<std::string, Tally> by_kind;
  size_t left_out = 0;
  for (const Expert& expert : nlohmann::json::parse(read_file(path))) {
    const std::string event = expert["puzzle"];
    const std::string name = event.substr(0, 3) + event.substr(1, 2);
    const std::string write_up = expert["solution"];
    std::shared_ptr<const Puzzle> puzzle;
    try {
      puzzle = load_puzzle(name);
      if (!looks_solved(*puzzle, puzzle->effect_of(parse_moves(
                                     *puzzle, join({expert["scramble"], write_up}, " ")))))
        puzzle = nullptr;
    } catch (const Error&) {
      puzzle = nullptr;
    }
    left_out += puzzle ? 0U : 1U;
    if (!puzzle) continue;
    Words lines;
    for (const std::string& line : split(write_up, "\r\n"))
      lines.push_back(line.substr(0, line.find("//")));
    for (const bool is_bare : {false, true}) {
      const Words command =
          twistbook(db, Words{"review", expert["scramble"], "--puzzle", name, "--attempt",
                              is_bare ? join(lines, " ") : write_up} +
                            tables);
      // The first makes the method's tables.
      if (!is_bare) run(command);
      by_kind[name + (is_bare ? ", on one line" : ", as typed")].add(
          *puzzle, lines, method_by_labels(name, write_up), run(command));
    }
  }
  report("solves that do not replay", std::to_string(left_out));
  for (const auto& [kind, all] : by_kind)
    report(
        kind,
        fmt::format(
            "{} of {} by the right method; {} ends agree, of their {} and our {}; at most {:.2f} s",
            all.right_method, all.solves, all.shared, all.theirs, all.ours, all.slowest));
}

/// Each half of the solves is judged by a model of hands that is fitted to the other.
void report_next_pairs(const Scratch& scratch, const Words& tables, const std::string& path) {
  const Puzzle& cube = written_cube();
  std::array<std::vector<WrittenSolve>, 2> halves;
  size_t count = 0;
  for (const WrittenSolve& solve : read_reconstructions(path)) {
    if (!solve.is_one_handed && !solve.pairs().empty()) halves.at(count++ % 2).push_back(solve);
  }
  struct Hits {
    double pairs = 0;
    double same_state = 0;
    double same_turns = 0;
  };
  // The last third played no part in choosing how ways are listed.
  std::array<Hits, 2> parts;
  for (size_t half = 0; half < 2; ++half) {
    write_step_model(scratch / "half.toml", fit_steps(halves.at(1 - half), "pairs", false));
    for (const WrittenSolve& solve : halves.at(half)) {
      const auto place = static_cast<size_t>(&solve - halves.at(half).data());
      auto& [pairs, same_state, same_turns] =
          parts.at(3 * place >= 2 * halves.at(half).size() ? 1 : 0);
      std::string after;
      for (const WrittenStep& step : solve.steps) {
        const std::string before =
            std::exchange(after, join({after, format_moves(cube, step.moves)}, " "));
        if (step.label.find("pair") == std::string::npos || step.moves.empty()) continue;
        ++pairs;
        const Outcome outcome = run(twistbook(
            scratch / "half.db", Words{"ways", solve.scramble, "--method", "cfop", "--after",
                                       before, "--limit", "5", "--hands", scratch / "half.toml"} +
                                     tables));
        if (outcome.status != 0) continue;
        std::vector<Moves> ways;
        const nlohmann::json listed = nlohmann::json::parse(outcome.out);
        for (const nlohmann::json& way : listed["ways"])
          ways.push_back(parse_moves(cube, way["moves"].get<std::string>()));
        const auto effect_of = [&](const Moves& moves) {
          return without_net_rotation(cube, cube.effect_of(moves));
        };
        same_state += std::ranges::count(ways, effect_of(step.moves), effect_of) > 0 ? 1 : 0;
        same_turns +=
            std::ranges::count(ways, without_opening(step.moves), without_opening) > 0 ? 1 : 0;
      }
    }
  }
  const auto& [first, last] = parts;
  const double pairs = first.pairs + last.pairs;
  report_at_least(fmt::format("of {} pairs, those in the first five ways, %", pairs),
                  100 * (first.same_state + last.same_state) / pairs, 65);
  report("  with the very same letters",
         fmt::format("{:.1f}%", 100 * (first.same_turns + last.same_turns) / pairs));
  report(fmt::format("  of the last {}", last.pairs),
         fmt::format("{:.1f}%", 100 * last.same_state / last.pairs));
}

/// On solves with two looks for each stage, which a smart cube reports.
void report_coach(const Scratch& scratch, const std::string& db, const Words& tables) {
  const std::string scrambles =
      must_run({TWISTBOOK_PROGRAM, "scramble", "--seed", "1", "-n", "1000"}).out;
  write_file(scratch / "scrambles.txt", scrambles);
  const Words solves =
      split(must_run(twistbook(db, Words{"solve", "--input", scratch / "scrambles.txt", "--only",
                                         "two-look-oll,two-look-pll"} +
                                       tables))
                .out,
            "\n");
  Words lines = split(scrambles, "\n");
  for (size_t at = 0; at < lines.size(); ++at)
    lines[at] = join({lines[at], nlohmann::json::parse(solves.at(at))["solution"]}, " | ");
  write_file(scratch / "solves.txt", join(lines, "\n"));
  report_at_most(
      "coach on 1,000 solves, s",
      race({twistbook(db, Words{"coach", "--input", scratch / "solves.txt"} + tables)}, 3).front(),
      30);
}

}  // namespace

void bench_coaching(const Peers& peers) {
  const Scratch scratch;
  const std::string db = scratch / "coaching.db";
  const Words tables = {"--tables", scratch / "tables"};
  report_coach(scratch, db, tables);
  if (peers.reconstructions.empty()) return;
  report_reviews(db, tables, peers.reconstructions);
  report_next_pairs(scratch, tables, peers.reconstructions);
}

}  // namespace twistbook::testing
