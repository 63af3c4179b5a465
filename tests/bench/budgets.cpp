// How far commands overrun their time, Ctrl-C and their memory.
#include <fmt/format.h>

#include <csignal>
#include <utility>

#include "base/text.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

const std::string kLongScramble = "D2 F2 U' B2 R2 D' F2 U L2 U2 R' B' D L' F' U' R2 B U2 L D'";
const std::string kWideScramble = "Rw U2 F' Uw 3Rw D Fw2 L Bw R2 Dw' F Lw2 U";
/// In place of a command's library: one of a million rows.
const std::string kLarge = "on a large library";

/// Runs each command on a fresh library, with no tables, and keeps the worst of a figure.
class Trials {
 public:
  explicit Trials(std::string large_library) : large_library_(std::move(large_library)) {}

  /// With `interrupt_after`, the outcome's seconds are those after the signal.
  Outcome run(Words arguments, std::optional<double> interrupt_after = {}) const {
    const Scratch scratch;
    const std::string db = scratch / "library.db";
    if (std::erase(arguments, kLarge) > 0) std::filesystem::copy_file(large_library_, db);
    Child child(twistbook(db, arguments), {.environment = {"XDG_CACHE_HOME=" + scratch.path()}});
    if (interrupt_after) sleep_seconds(*interrupt_after);
    const auto signalled = Clock::now();
    if (interrupt_after) child.signal(SIGINT);
    Outcome outcome = child.wait();
    if (interrupt_after) outcome.seconds = seconds_since(signalled);
    const bool lacks_memory = outcome.err.find("give a larger --memory") != std::string::npos;
    if (outcome.status != 0 && outcome.status != 1 && outcome.status != 130 && !lacks_memory)
      throw std::runtime_error(fmt::format("{} failed: {}", join(arguments, " "), outcome.err));
    return outcome;
  }

  void note(const Words& arguments, double overrun, const std::string& figure) {
    report(join(arguments, " ").substr(0, 58), figure);
    worst_ = std::max(worst_, overrun);
  }
  double take_worst() { return std::exchange(worst_, 0); }

 private:
  std::string large_library_;
  double worst_ = 0;
};

void overrun_time(Trials& trials) {
  const std::vector<std::pair<double, Words>> commands = {
      {1, {"insert", "R U F", "--skeleton", "(R U F D)50"}},
      {1, {"insert", "--puzzle", "4x4x4", "Rw U F", "--skeleton", "(Rw U F D)20"}},
      {2, {"grow", "--puzzle", "5x5x5"}},
      {2, {"grow", "--puzzle", "megaminx"}},
      {2, {"grow", "--puzzle", "2x2x2x2"}},
      {3, {"grow", "--method", "fewest", kLarge}},
      {1, {"lookup", "--puzzle", "5x5x5", "--like", kWideScramble}},
      {1, {"lookup", "--puzzle", "megaminx", "--like", "R U F' L2 BL U2 R' F"}},
      {4, {"lookup", "(UF UR)", "--ignore", "corners", "--limit", "100000"}},
      {2, {"lookup", "--optimal", "--like", kLongScramble}},
      {1, {"lookup", "--hands", "speed", "--like", kLongScramble}},
      {1, {"ways", "--puzzle", "5x5x5", "Rw U"}},
      {2, {"ways", "--method", "cfop", "--extra", "6", kLongScramble}},
      {1, {"generate", "lse", "--limit", "1000"}},
      {4, {"generate", "lse", "--limit", "1000"}},
      {2, {"generate", "zbll", "--hands", "speed", "--limit", "100"}},
      {2, {"generate", "3-cycles", "--puzzle", "5x5x5"}},
      {2, {"search", "--puzzle", "5x5x5", "--method", "reduction"}},
      {2, {"search", "--puzzle", "megaminx", "--max-pieces", "3"}},
      {3, {"search"}},
      {1, {"solve", "--method", "fewest", "--no-grow", kLarge, kLongScramble}}};
  for (const auto& [seconds, words] : commands) {
    const Words arguments = words + Words{"--time", fmt::format("{}", seconds)};
    const Outcome outcome = trials.run(arguments);
    trials.note(words, outcome.seconds - seconds,
                fmt::format("{:.2f} s of {}, exit {}", outcome.seconds, seconds, outcome.status));
  }
  report_at_most("worst overrun of --time, in seconds", trials.take_worst(), 1);
}

void overrun_interruption(Trials& trials, const std::string& large_library) {
  const std::vector<Words> commands = {
      {"insert", "R U F", "--skeleton", "(R U F D)50", "--time", "1h"},
      {"grow", "--puzzle", "5x5x5", "--time", "1h"},
      {"grow", "--method", "fewest", "--time", "1h", kLarge},
      {"lookup", "--puzzle", "5x5x5", "--like", kWideScramble},
      {"lookup", "--optimal", "--like", kLongScramble},
      {"ways", "--puzzle", "5x5x5", "--extra", "6", kWideScramble},
      {"generate", "lse", "--limit", "1000"},
      {"generate", "3-cycles", "--puzzle", "megaminx"},
      {"search", "--depth", "9", "--time", "1h"},
      {"solve", "--puzzle", "5x5x5", kWideScramble},
      {"solve", "--puzzle", "megaminx", "R U F' L2 BL U2 R' F"},
      {"solve", "--method", "fewest", "--no-grow", kLarge, kLongScramble},
      {"solve", "--method", "cfop", "--beam", "500000", kLongScramble},
      {"review", "--method", "domino", "--attempt", "R U F", kLongScramble},
      {"scramble", "--count", "1000000"},
      {"scramble", "--puzzle", "2x2x2x2", "--count", "1000"},
      {"stats", "--method", "fast", "--sample", "1000000", kLarge},
      {"list", "--limit", "1000000", kLarge},
      {"list", "--missing", "--puzzle", "5x5x5"},
      {"verify", kLarge},
      {"merge", large_library}};
  for (const Words& arguments : commands) {
    double longest = 0;
    for (const double after : {0.3, 1.5, 4.0})
      longest = std::max(longest, trials.run(arguments, after).seconds);
    trials.note(arguments, longest, fmt::format("{:.2f} s after Ctrl-C", longest));
  }
  report_at_most("worst wait after Ctrl-C, in seconds", trials.take_worst(), 1);
}

void overrun_memory(Trials& trials) {
  constexpr double kAllowed = 100;
  const std::vector<Words> commands = {
      {"solve", "--method", "cfop", "--beam", "500000", kLongScramble},
      {"solve", "--method", "domino", "--beam", "500000", "--time", "5", kLongScramble},
      {"solve", "--method", "fewest", "--no-grow", "--time", "5", kLarge, kLongScramble},
      {"solve", "--puzzle", "4x4x4", "--beam", "500000", "--time", "5", "Rw U2 F' Uw D Fw2 L"},
      {"ways", "--method", "cfop", "--extra", "6", kLongScramble},
      {"generate", "lse", "--limit", "100"},
      {"generate", "zbll", "--hands", "speed", "--limit", "100", "--time", "10"},
      {"lookup", "(UF UR)", "--ignore", "corners", "--limit", "100000", "--time", "5"},
      {"lookup", "--optimal", "--like", kLongScramble, "--time", "10"},
      {"insert", "R U F", "--skeleton", "(R U F D)50", "--time", "5"},
      {"scramble", "--puzzle", "5x5x5", "--count", "1000000"},
      {"search", "--time", "5"},
      {"grow", "--time", "20"}};
  for (const Words& words : commands) {
    const Outcome outcome = trials.run(words + Words{"--memory", fmt::format("{}M", kAllowed)});
    const double megabytes = static_cast<double>(outcome.peak_bytes) / kMegabyte;
    trials.note(words, megabytes / kAllowed,
                fmt::format("{:.0f} MB of {}, exit {}", megabytes, kAllowed, outcome.status));
  }
  report_at_most("worst peak, as a share of --memory", trials.take_worst(), 1.1);
}

}  // namespace

void bench_budgets(const Peers& /*peers*/) {
  const Scratch scratch;
  const std::string large_library = scratch / "large.db";
  must_run(twistbook(large_library, {"search", "--depth", "7"}));
  Trials trials(large_library);
  overrun_time(trials);
  overrun_interruption(trials, large_library);
  overrun_memory(trials);
}

}  // namespace twistbook::testing
