#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>
#include <thread>

#include "puzzle/hash.h"
#include "puzzle/text.h"
#include "search/memory.h"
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
  report(what,
         fmt::format("{:.2f}, target at least {}: {}", value, target, value >= target ? "met" : "MISSED"));
}

void report_at_most(const std::string& what, double value, double target) {
  report(what,
         fmt::format("{:.2f}, target at most {}: {}", value, target, value <= target ? "met" : "MISSED"));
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
