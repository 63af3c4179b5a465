#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <map>

#include "base/text.h"
#include "puzzle/kernels.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

int run_benchmarks(int argc, char** argv) {
  const std::map<std::string, void (*)(const Peers&)> parts = {
      {"counting", bench_counting},
      {"twsearch", bench_twsearch},
      {"library", bench_library},
      {"long", bench_long},
      {"puzzles", bench_puzzles},
      {"fewest", bench_fewest},
      {"methods", bench_methods},
      {"first", bench_first_answers},
      {"subgroups", bench_subgroups},
      {"sets", bench_sets},
      {"server", bench_server},
      {"sheets", bench_sheets},
      {"blindfold", bench_blindfold},
      {"speed", bench_speed},
      {"pocket", bench_pocket_speed},
      {"easy-sets", bench_easy_sets},
      {"effects", bench_effects},
      {"optimal", bench_optimal},
      {"domino", bench_domino},
      {"costs", bench_costs},
      {"easy-solves", bench_easy_solves},
      {"larger", bench_larger},
      {"budgets", bench_budgets},
      {"human", bench_human},
      {"coaching", bench_coaching},
      {"storing", bench_storing},
      {"large-library", bench_large_library}};
  Words chosen = {"counting",  "twsearch", "library", "puzzles", "sets",
                  "easy-sets", "sheets",   "server",  "effects"};
  Peers peers;
  CLI::App app("Times twistbook beside its peers, on two threads.");
  app.add_option("parts", chosen, "Default: " + join(chosen, " "))->check(CLI::IsMember(parts));
  app.add_option("--baseline", peers.baseline,
                 "A program that counts first-two-layers strings up to its argument")
      ->check(CLI::ExistingFile);
  app.add_option("--twsearch", peers.twsearch, "The twsearch program")->check(CLI::ExistingFile);
  app.add_option("--scrambles", peers.scrambles, "One on each line (default: 1,000 of our own)")
      ->check(CLI::ExistingFile);
  app.add_option("--checker", peers.checker, "A Python script that takes: check SCRAMBLE SOLUTION")
      ->check(CLI::ExistingFile);
  app.add_option("--pocket-scrambles", peers.pocket_scrambles, "Scrambles of the 2x2x2")
      ->check(CLI::ExistingFile);
  app.add_option("--hypercube-checker", peers.hypercube_checker, "A checker for the 2x2x2x2")
      ->check(CLI::ExistingFile);
  app.add_option("--definitions", peers.definitions,
                 "Puzzles to solve from their definitions alone")
      ->check(CLI::ExistingFile);
  app.add_option("--usage", peers.usage,
                 "A folder of tables of blindfold algorithms and their users")
      ->check(CLI::ExistingDirectory);
  app.add_option("--taught", peers.taught, "A folder of speedsolving sets, as JSON")
      ->check(CLI::ExistingDirectory);
  app.add_option("--reconstructions", peers.reconstructions, "Experts' solves, as JSON")
      ->check(CLI::ExistingFile);
  app.add_option("--models", peers.models, "Write the fitted models under this folder: db/hands")
      ->check(CLI::ExistingDirectory);
  app.add_option("--library", peers.library, "A large library to ask. Solving adds to it.")
      ->check(CLI::ExistingFile);
  app.add_option("--hard-states", peers.hard_states,
                 "Files of scrambles to solve optimally, the hardest last")
      ->check(CLI::ExistingFile);
  app.add_option("--vcube", peers.vcube, "vcube's vc-optimal program")->check(CLI::ExistingFile);
  app.add_option("--nissy", peers.nissy,
                 "nissy-core's tool solve_file, for one thread, with its tables beside it")
      ->check(CLI::ExistingFile);
  app.add_option("--nissy-classic", peers.nissy_classic, "The nissy that solves EO and DR")
      ->check(CLI::ExistingFile);
  app.add_option("--optimal-sizes", peers.optimal_sizes,
                 "MEMORY=SOLVER of nissy-core, with vcube's first. Default: " +
                     join(peers.optimal_sizes, " "));
  app.add_option("--tables", peers.tables,
                 "Where to keep the optimal solver's tables between runs");
  CLI11_PARSE(app, argc, argv);
  report("kernel", simd_name(active_simd()));
  for (const std::string& part : chosen) {
    fmt::print("\n== {}\n", part);
    parts.at(part)(peers);
  }
  return 0;
}

}  // namespace
}  // namespace twistbook::testing

int main(int argc, char** argv) {
  try {
    return twistbook::testing::run_benchmarks(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
