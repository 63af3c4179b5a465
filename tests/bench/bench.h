#pragma once

#include <string>
#include <vector>

#include "tests/support/child.h"

namespace twistbook::testing {

/// Programs and data from outside the project. A comparison is left out when its path is empty.
struct Peers {
  std::string baseline;
  std::string twsearch;
  std::string scrambles;
  std::string checker;
};

/// Runs a command that must succeed.
Outcome must_run(const Words& command, const Launch& launch = {});
/// twistbook on two threads, unless the arguments say otherwise, with JSON output.
Words twistbook(const std::string& db, const Words& arguments);

/// The median seconds of each command. They take turns, so that a busy spell slows them alike.
std::vector<double> race(const std::vector<Words>& commands, int rounds);

void report(const std::string& what, const std::string& figure);
void report_at_least(const std::string& what, double value, double target);
void report_at_most(const std::string& what, double value, double target);

/// Throws unless the last level of a search's JSON has this many strings.
void require_strings(const Outcome& search, uint64_t expected);

void bench_counting(const Peers& peers);
void bench_twsearch(const Peers& peers);
void bench_library(const Peers& peers);
void bench_long(const Peers& peers);

/// On two threads, prefetched, over a gigabyte of huge pages.
double random_reads_per_second();

}  // namespace twistbook::testing
