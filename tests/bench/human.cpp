// Solves in human style, beside experts' solves.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.h"
#include "notation/move_text.h"
#include "tests/bench/bench.h"
#include "tests/bench/reconstructions.h"

namespace twistbook::testing {
namespace {

using WrittenSolves = std::vector<WrittenSolve>;

WrittenSolves solves_by(const std::string& db, const std::string& scrambles, const Words& options) {
  WrittenSolves solves;
  const Outcome outcome = must_run(twistbook(db, Words{"solve", "--input", scrambles} + options));
  for (const std::string& line : split(outcome.out, "\n"))
    solves.push_back(read_written_solve(nlohmann::json::parse(line)["write_up"]));
  return solves;
}

/// How many of the moves a solve has, after inspection, that begin with one of these letters.
double mean_of(const WrittenSolves& solves, std::string_view letters,
               std::string_view in_label = "") {
  double count = 0;
  for (const WrittenSolve& solve : solves) {
    for (const WrittenStep& step : solve.steps) {
      if (step.label.find("inspection") != std::string::npos ||
          step.label.find(in_label) == std::string::npos)
        continue;
      for (const MoveId move : step.moves) {
        const std::string name = format_moves(written_cube(), {&move, 1});
        const char letter = name.find('w') != std::string::npos ? 'w' : name.front();
        count += letters.find(letter) != std::string_view::npos ? 1 : 0;
      }
    }
  }
  return count / static_cast<double>(solves.size());
}

constexpr std::string_view kAnyTurn = "UDRLFBMESw";

/// The share of the pairs whose strings the `others` have: as a pair of their own, or anywhere.
double share_familiar(const WrittenSolves& solves, const WrittenSolves& others, bool anywhere) {
  std::set<Moves> known;
  for (const WrittenSolve& solve : others) {
    std::ranges::copy(solve.pairs(), std::inserter(known, known.end()));
    for (size_t step = 0; anywhere && step < solve.steps.size(); ++step)
      known.insert(solve.steps[step].moves);
  }
  double pairs = 0;
  double familiar = 0;
  for (const WrittenSolve& solve : solves) {
    for (const Moves& pair : solve.pairs()) {
      const auto has_it = [&](const Moves& step) {
        return !std::ranges::search(step, pair).empty();
      };
      ++pairs;
      familiar += (anywhere ? std::ranges::any_of(known, has_it) : known.contains(pair)) ? 1 : 0;
    }
  }
  return 100 * familiar / pairs;
}

void report_cfop(const std::string& whose, const WrittenSolves& solves) {
  const double in_pairs = mean_of(solves, kAnyTurn, "pair");
  report(
      whose,
      fmt::format("{:.2f} turns ({:.2f} in the cross, {:.2f} in pairs), {:.2f} rotations; in pairs "
                  "{:.1f}% of R, U or L, and {:.2f}% of B",
                  mean_of(solves, kAnyTurn), mean_of(solves, kAnyTurn, "ross"), in_pairs,
                  mean_of(solves, "xyz"), 100 * mean_of(solves, "RUL", "pair") / in_pairs,
                  100 * mean_of(solves, "B", "pair") / in_pairs));
}

/// Each half of the experts' solves is fitted to in turn, and judged by the other.
void report_unfitted(const Scratch& scratch, const WrittenSolves& experts,
                     const std::string& scrambles) {
  std::array<WrittenSolves, 2> halves;
  for (size_t at = 0; at < experts.size(); ++at) halves.at(at % 2).push_back(experts[at]);
  std::array<WrittenSolves, 2> ours;
  for (size_t half = 0; half < 2; ++half) {
    write_step_model(scratch / "half.toml", fit_steps(halves.at(half), "pairs", false));
    ours.at(half) = solves_by(
        scratch / "half.db", scrambles,
        {"--method", "cfop", "--hands", scratch / "half.toml", "--tables", scratch / "tables"});
  }
  for (const bool anywhere : {false, true}) {
    const auto share = [&](const std::array<WrittenSolves, 2>& by_half) {
      return (share_familiar(by_half[0], halves[1], anywhere) +
              share_familiar(by_half[1], halves[0], anywhere)) /
             2;
    };
    report(anywhere ? "  pairs found anywhere in the other half"
                    : "  pairs that are pairs of the other half",
           fmt::format("{:.1f}% when fitted to one half; that half's own, {:.1f}%", share(ours),
                       share(halves)));
  }
}

}  // namespace

void bench_human(const Peers& peers) {
  const Scratch scratch;
  const WrittenSolves all =
      peers.reconstructions.empty() ? WrittenSolves() : read_reconstructions(peers.reconstructions);
  if (!peers.models.empty() && !all.empty()) {
    for (const std::string kind : {"cross", "pairs", "blocks"}) {
      for (const bool one_hand : {false, true})
        write_step_model(
            fmt::format("{}/3x3x3/{}{}.toml", peers.models, kind, one_hand ? "-one-handed" : ""),
            fit_steps(all, kind, one_hand));
    }
    return report("models", "written: build again to measure them");
  }
  const std::string scrambles =
      peers.scrambles.empty() ? scratch / "scrambles.txt" : peers.scrambles;
  if (peers.scrambles.empty())
    write_file(scrambles,
               must_run({TWISTBOOK_PROGRAM, "scramble", "--seed", "1", "-n", "1000"}).out);
  const Words tables = {"--tables", scratch / "tables"};
  for (const std::string method : {"cfop", "roux", "zz", "petrus", "layer-by-layer", "beginner",
                                   "3-style", "m2", "old-pochmann"}) {
    const std::string db = scratch / (method + ".db");
    const Words options = Words{"--method", method} + tables;
    const Words one =
        twistbook(db, Words{"solve", split(read_file(scrambles), "\r\n").front()} + options);
    const double first = race({one}, 1).front();
    const WrittenSolves solves = solves_by(db, scrambles, options);
    report(method,
           fmt::format("{:.2f} slice turns; the first solve {:.2f} s, a later one {:.0f} ms",
                       mean_of(solves, kAnyTurn), first, 1000 * race({one}, 11).front()));
    if (method != "cfop") continue;
    report_cfop("  ours", solves);
    for (const std::string skip : {"OLL skip", "PLL skip"}) {
      report("  " + skip, fmt::format("{} of {}",
                                      std::ranges::count_if(solves,
                                                            [&](const WrittenSolve& solve) {
                                                              return std::ranges::count(
                                                                         solve.steps, "// " + skip,
                                                                         &WrittenStep::label) > 0;
                                                            }),
                                      solves.size()));
    }
    WrittenSolves experts = all;
    std::erase_if(experts, [](const WrittenSolve& solve) {
      return solve.is_one_handed || solve.pairs().empty();
    });
    if (experts.empty()) continue;
    report_cfop(fmt::format("  {} experts' solves", experts.size()), experts);
    report_at_least("  pairs that are pairs of those, %", share_familiar(solves, experts, false),
                    70);
    report_at_least("  pairs found anywhere in those, %", share_familiar(solves, experts, true),
                    70);
    report_unfitted(scratch, experts, scrambles);
  }
}

}  // namespace twistbook::testing
