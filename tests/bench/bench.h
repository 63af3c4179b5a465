// What the parts of the benchmark share.
#pragma once

#include <string>
#include <vector>

#include "tests/support/child.h"

namespace twistbook::testing {

constexpr double kMegabyte = 1 << 20;

/// Programs and data from outside the project. A comparison is left out when its path is empty.
struct Peers {
  std::string baseline;
  std::string twsearch;
  std::string scrambles;
  std::string checker;
  std::string pocket_scrambles;
  std::string hypercube_checker;
  std::vector<std::string> definitions;
  std::string usage;
  std::string taught;
  std::string reconstructions;
  std::string models;
  std::string library;
  std::vector<std::string> hard_states;
  std::string vcube;
  std::string nissy;
  std::string nissy_classic;
  std::vector<std::string> optimal_sizes = {"2.6G=h48h6", "7.4G=h48h8", "15G=h48h9"};
  std::string tables;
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

/// Time and memory, and with `db` the rows added and the file's size.
void report_run(const std::string& what, const Outcome& outcome, const std::string& db = "");

struct Lengths {
  double mean = 0;
  double longest = 0;
  double seconds = 0;
  double megabytes = 0;
  std::vector<int> each = {};
  Words turned = {};  ///< each solve's stages in a row, as the puzzle is then held
};
/// Solves a file of scrambles with the library as it is. Unless it is empty, `checker` must accept
/// each. Stages are kept apart, unless the options have --spans.
Lengths solve_file(const std::string& db, const std::string& scrambles, const Words& options,
                   const std::string& checker);

/// Throws unless the last level of a search's JSON has this many strings.
void require_strings(const Outcome& search, uint64_t expected);

void bench_counting(const Peers& peers);
void bench_twsearch(const Peers& peers);
void bench_library(const Peers& peers);
void bench_storing(const Peers& peers);
void bench_large_library(const Peers& peers);
void bench_long(const Peers& peers);
void bench_puzzles(const Peers& peers);
void bench_methods(const Peers& peers);
void bench_first_answers(const Peers& peers);
void bench_subgroups(const Peers& peers);
void bench_human(const Peers& peers);
void bench_coaching(const Peers& peers);
void bench_domino(const Peers& peers);
void bench_costs(const Peers& peers);
void bench_easy_solves(const Peers& peers);
void bench_larger(const Peers& peers);
void bench_fewest(const Peers& peers);
void bench_server(const Peers& peers);
void bench_sets(const Peers& peers);
void bench_easy_sets(const Peers& peers);
void bench_blindfold(const Peers& peers);
void bench_speed(const Peers& peers);
void bench_pocket_speed(const Peers& peers);
void bench_effects(const Peers& peers);
void bench_optimal(const Peers& peers);
void bench_sheets(const Peers& peers);
void bench_budgets(const Peers& peers);

/// A twsearch definition of a built-in puzzle, in which only these pieces matter.
std::string twsearch_definition(const std::string& puzzle, const std::string& pieces,
                                const Words& moves);

/// On two threads, prefetched, over a gigabyte of huge pages.
double random_reads_per_second();

}  // namespace twistbook::testing
