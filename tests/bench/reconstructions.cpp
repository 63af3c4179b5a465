#include "tests/bench/reconstructions.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "solver/hands/weights_file.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

/// People also choose by length, which the frequencies of moves alone understate. They do so most
/// in the step that they plan in inspection.
constexpr int kCostOfAnyTurn = 6;
constexpr int kCostOfPlannedTurn = 26;
/// People also rotate in order to see, which the solver need not. With this off each quarter
/// rotation before a pair, it prefers R and U to awkward strings as they do.
constexpr int kRebateOnRotation = 34;
/// What a two-handed solve counts for in the model of one hand, which has few of its own.
constexpr double kTwoHandedShare = 0.15;
/// A run that was seen less often gets no weight of its own.
constexpr double kLeastCount = 0.9;

bool has_any(const std::string& label, std::initializer_list<const char*> words) {
  return std::ranges::any_of(
      words, [&](const char* word) { return in_capitals(label).find(word) != std::string::npos; });
}

bool is_opening(MoveId move) {
  return move >= written_cube().turn_count() ||
         written_cube().layer_of(move) ==
             written_cube().layer_of(parse_moves(written_cube(), "U").front());
}

/// Empty for a step that is not done by eye.
std::string kind_of(const WrittenSolve& solve, size_t step) {
  const std::string& label = solve.steps[step].label;
  if (!solve.is_roux())
    return has_any(label, {"PAIR"}) ? "pairs" : has_any(label, {"CROSS", "EOLINE"}) ? "cross" : "";
  if (has_any(label, {"LB ", "LF "})) return "cross";
  return has_any(label, {"RB ", "RF ", "EO", "UL/UR", "EP"}) ? "blocks" : "";
}

/// The solver rotates before it turns U, and merges turns of one layer.
Moves as_the_solver_writes(const Moves& moves) {
  const Puzzle& cube = written_cube();
  Moves ordered = moves;
  std::stable_partition(ordered.begin(), std::ranges::find_if_not(ordered, is_opening),
                        [&](MoveId move) { return move >= cube.turn_count(); });
  Moves merged;
  append_cancelling(cube, merged, ordered);
  return merged;
}

/// How often each move follows no move, one, and two; smoothed as by Witten and Bell.
class RunCounts {
 public:
  using History = std::vector<Token>;

  void add(const Moves& moves, double weight) {
    History history = {kEdge};
    for (const MoveId move : moves) {
      for (size_t size = 0; size <= history.size(); ++size)
        counts_[History(history.end() - static_cast<ptrdiff_t>(size), history.end())][move] +=
            weight;
      history = {history.back(), move};
    }
  }

  /// A run's weight is what it adds to those of its shorter ends.
  Weights weights(const std::string& kind) const {
    Weights weights;
    const auto set = [&](History run, Token last, double cost) {
      run.insert(run.begin(), 2 - run.size(), kAbsent);
      weights.values[Feature::run(run[0], run[1], last)] = static_cast<int>(std::lround(cost));
    };
    const Puzzle& cube = written_cube();
    for (size_t number = 0; number < cube.moves().size(); ++number) {
      const auto move = static_cast<MoveId>(number);
      const std::string& name = cube.moves()[move].name;
      int added = kind == "cross" && move < cube.turn_count() ? kCostOfPlannedTurn : kCostOfAnyTurn;
      if (kind == "pairs" && (name == "y" || name == "y'")) added -= kRebateOnRotation;
      set({}, move, cost_of({}, move) + added);
    }
    for (const auto& [history, after] : counts_) {
      if (history.empty() || total_of(after) < kLeastCount) continue;
      const double unseen = -kCostPerNat * std::log(share_unseen(after));
      set(history, kAnyMove, unseen);
      for (const auto& [move, count] : after) {
        if (count >= kLeastCount)
          set(history, move, cost_of(history, move) - unseen - cost_of(shorter(history), move));
      }
    }
    return weights;
  }

 private:
  using After = std::map<MoveId, double>;

  static History shorter(const History& history) { return {history.begin() + 1, history.end()}; }
  static double total_of(const After& after) {
    double total = 0;
    for (const auto& entry : after) total += entry.second;
    return total;
  }
  static double share_unseen(const After& after) {
    double kinds = 0;
    for (const auto& entry : after) kinds += std::min(1.0, entry.second);
    return kinds / (kinds + total_of(after));
  }

  double chance_of(const History& history, MoveId move) const {
    const After& after = counts_.at(history);
    const double otherwise = history.empty()
                                 ? 1 / static_cast<double>(written_cube().moves().size())
                                 : chance_of(shorter(history), move);
    const double seen = after.contains(move) ? after.at(move) / total_of(after) : 0;
    return std::lerp(seen, otherwise, share_unseen(after));
  }
  double cost_of(const History& history, MoveId move) const {
    return -kCostPerNat * std::log(chance_of(history, move));
  }

  std::map<History, After> counts_;
};

}  // namespace

const Puzzle& written_cube() {
  static const std::shared_ptr<const Puzzle> cube = load_puzzle("3x3x3");
  return *cube;
}

bool WrittenSolve::is_roux() const {
  return std::ranges::any_of(
      steps, [](const WrittenStep& step) { return has_any(step.label, {"BLOCK"}); });
}

std::vector<Moves> WrittenSolve::pairs() const {
  std::vector<Moves> strings;
  for (size_t at = 0; at < steps.size(); ++at) {
    const Moves& moves = steps[at].moves;
    if (kind_of(*this, at) == "pairs" && !moves.empty()) strings.push_back(without_opening(moves));
  }
  return strings;
}

WrittenSolve read_written_solve(const std::string& write_up) {
  WrittenSolve solve;
  for (const std::string& line : split(write_up, "\r\n")) {
    const size_t mark = std::min(line.find("//"), line.size());
    solve.steps.push_back({parse_moves(written_cube(), line.substr(0, mark)), line.substr(mark)});
  }
  return solve;
}

std::vector<WrittenSolve> read_reconstructions(const std::string& path) {
  std::vector<WrittenSolve> solves;
  for (const nlohmann::json& entry : nlohmann::json::parse(read_file(path))) {
    if (entry["puzzle"] != "3x3" && entry["puzzle"] != "3x3OH") continue;
    try {
      solves.push_back(read_written_solve(entry["solution"]));
      solves.back().scramble = entry["scramble"];
      solves.back().is_one_handed = entry["puzzle"] == "3x3OH";
    } catch (const Error&) {
      continue;
    }
  }
  return solves;
}

Weights fit_steps(std::span<const WrittenSolve> solves, const std::string& kind,
                  bool for_one_hand) {
  RunCounts counts;
  for (const WrittenSolve& solve : solves) {
    if (solve.is_one_handed && !for_one_hand) continue;
    const double weight = solve.is_one_handed == for_one_hand ? 1 : kTwoHandedShare;
    for (size_t step = 0; step < solve.steps.size(); ++step) {
      if (kind_of(solve, step) != kind) continue;
      counts.add(as_the_solver_writes(solve.steps[step].moves), weight);
    }
  }
  return counts.weights(kind);
}

void write_step_model(const std::string& path, const Weights& weights) {
  write_file(path,
             "# Fitted by the benchmark of human style: see docs/ease.md.\n"
             "# Data: experts' solves, from Justin Jaffray's database of reconstructions.\n" +
                 format_weights(written_cube(), weights));
}

Moves without_opening(const Moves& moves) {
  return {std::ranges::find_if_not(moves, is_opening), moves.end()};
}

}  // namespace twistbook::testing
