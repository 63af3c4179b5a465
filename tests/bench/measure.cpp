#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {

Outcome must_run(const Words& command, const Launch& launch) {
  Outcome outcome = run(command, launch);
  if (outcome.status != 0)
    throw std::runtime_error(fmt::format("{} failed: {}", join(command, " "), outcome.err));
  return outcome;
}

Words twistbook(const std::string& db, const Words& arguments) {
  const bool has_threads = std::ranges::count(arguments, "--threads") > 0;
  return Words{TWISTBOOK_PROGRAM} + arguments + Words{"--json", "--db", db} +
         (has_threads ? Words{} : Words{"--threads", "2"});
}

std::vector<double> race(const std::vector<Words>& commands, int rounds) {
  std::vector<std::vector<double>> times(commands.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < commands.size(); ++i) times[i].push_back(must_run(commands[i]).seconds);
  }
  std::vector<double> medians;
  for (std::vector<double>& own : times) {
    std::ranges::sort(own);
    medians.push_back(own[own.size() / 2]);
  }
  return medians;
}

void report(const std::string& what, const std::string& figure) {
  fmt::print("{:58} {}\n", what, figure);
  std::fflush(stdout);
}

void report_at_least(const std::string& what, double value, double target) {
  report(what, fmt::format("{:.2f}, target at least {}: {}", value, target,
                           value >= target ? "met" : "MISSED"));
}

void report_at_most(const std::string& what, double value, double target) {
  report(what, fmt::format("{:.2f}, target at most {:.4g}: {}", value, target,
                           value <= target ? "met" : "MISSED"));
}

void report_run(const std::string& what, const Outcome& outcome, const std::string& db) {
  std::string figure = fmt::format("{:.1f} s, peak {:.0f} MB", outcome.seconds,
                                   static_cast<double>(outcome.peak_bytes) / kMegabyte);
  if (!db.empty()) {
    figure +=
        fmt::format(", {} rows in {:.0f} MB", nlohmann::json::parse(outcome.out)["added"].dump(),
                    static_cast<double>(std::filesystem::file_size(db)) / kMegabyte);
  }
  report(what, figure);
}

Lengths solve_file(const std::string& db, const std::string& scrambles, const Words& options,
                   const std::string& checker) {
  const Words spans = std::ranges::count(options, "--spans") > 0 ? Words() : Words{"--no-spans"};
  const Outcome outcome =
      must_run(twistbook(db, Words{"solve", "--no-grow", "--input", scrambles} + spans + options));
  const Words answers = split(outcome.out, "\n");
  const Words lines = split(read_file(scrambles), "\r\n");
  Lengths lengths{0, 0, outcome.seconds, static_cast<double>(outcome.peak_bytes) / kMegabyte};
  std::string pairs;
  for (size_t i = 0; i < answers.size(); ++i) {
    const auto answer = nlohmann::json::parse(answers[i]);
    lengths.mean += answer["length"].get<double>() / static_cast<double>(answers.size());
    lengths.longest = std::max(lengths.longest, answer["length"].get<double>());
    lengths.each.push_back(answer["length"]);
    lengths.turned.emplace_back();
    for (const auto& stage : answer["stages"])
      lengths.turned.back() += stage["moves"].get<std::string>() + " ";
    pairs += lines.at(i) + "\t" + answer["solution"].get<std::string>() + "\n";
  }
  // One interpreter for them all where the checker has a main(), since it may take longer to start
  // than to check.
  constexpr const char* kCheckAll = R"py(
import runpy, subprocess, sys
main = runpy.run_path(sys.argv[1]).get('main',
    lambda words: subprocess.call([sys.executable, '-BS', sys.argv[1], *words]))
sys.exit(any(main(['check', *line.rstrip('\n').split('\t')]) for line in sys.stdin))
)py";
  if (!checker.empty()) must_run({"python3", "-BS", "-c", kCheckAll, checker}, {.input = pairs});
  return lengths;
}

void require_strings(const Outcome& search, uint64_t expected) {
  if (nlohmann::json::parse(search.out)["levels"].back()["strings"] != expected)
    throw std::runtime_error("wrong count: " + search.out);
}

double random_reads_per_second() {
  constexpr size_t kWords = size_t{1} << 27;
  constexpr uint64_t kReads = 100000000;
  constexpr uint64_t kAhead = 32;
  HugeBuffer buffer;
  buffer.resize(kWords * sizeof(uint64_t));
  auto* const words = static_cast<uint64_t*>(buffer.data());
  std::fill_n(words, kWords, 1);
  std::atomic<uint64_t> total = 0;
  const auto read = [&](uint64_t first) {
    uint64_t sum = 0;
    for (uint64_t i = first; i < first + kReads; ++i) {
      __builtin_prefetch(&words[mix(i + kAhead) % kWords]);
      sum += words[mix(i) % kWords];
    }
    total += sum;
  };
  const auto start = Clock::now();
  std::thread other(read, kReads);
  read(0);
  other.join();
  return static_cast<double>(total) / seconds_since(start);
}

}  // namespace twistbook::testing
