#include "cli/options.h"

#include <CLI/CLI.hpp>

#include "puzzle/error.h"
#include "puzzle/text.h"
#include "search/enumerator.h"
#include "solver/method.h"

namespace twistbook::cli {
namespace {

/// CLI11 reads an empty value into an optional as no value, which would hide the mistake.
CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& value,
                      const std::string& type, const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, help)
      ->type_name(type);
}

template <class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, Number& value, int lowest, int highest,
                        const std::string& help) {
  const auto read = [&value, name, lowest, highest](const std::string& text) {
    const bool is_number = !text.empty() && text.size() < 10 && std::ranges::all_of(text, is_digit);
    if (!is_number || std::stoi(text) < lowest || std::stoi(text) > highest) {
      reject("{} must be a whole number from {} to {}, not '{}'", name, lowest, highest, text);
    }
    value = std::stoi(text);
  };
  return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

/// One word at a time, because CLI11 would split "[R, U]" as a list.
void add_words(CLI::App& command, const std::string& usage) {
  command.allow_extras();
  command.footer("Arguments: " + usage);
}

CLI::App& add_command(CLI::App& app, Options& options, const std::string& name, const std::string& help) {
  CLI::App& command = *app.add_subcommand(name, help);
  add_text(command, "--db", options.db, "FILE",
           "The library (default: $TWISTBOOK_DB, else one in your data directory)");
  add_text(command, "--puzzle", options.puzzle, "NAME|FILE",
           "3x3x3 (default), 2x2x2, tetraminx, pyraminx, 2x2x2x2, or a definition file");
  command.add_flag("--json", options.json, "Print JSON");
  add_number(command, "--threads", options.threads, 1, 1024, "Default: all cores");
  command.add_option("--metric", options.metric, "htm (default), qtm or stm")->type_name("NAME");
  return command;
}

void add_search_options(CLI::App& command, Options& options) {
  add_number(command, "--depth", options.depth, 0, kMaxDepth - 1, "The longest strings to search");
  auto* keep =
      add_text(command, "--keep", options.keep, "PIECES", "Only strings that bring these pieces home");
  add_number(command, "--max-pieces", options.max_pieces, 0, 256,
             "Only strings that change at most this many pieces")
      ->excludes(keep);
  add_text(command, "--moves", options.moves, "R,U,F2", "Only these moves");
  command.add_option("--per-effect", options.per_effect, "Strings to keep for each effect (default 8)")
      ->type_name("N|all");
  command.add_flag("--count-only", options.count_only, "Store no strings");
  add_text(command, "--memory", options.memory, "4G", "Stay within this (default: half of what is allowed)");
  add_text(command, "--time", options.time, "8h", "Stop cleanly after this long");
}

void add_search(CLI::App& app, Options& options) {
  CLI::App& command =
      add_command(app, options, "search", "Find strings and store them; repeat the command to resume");
  add_search_options(command, options);
  add_text(command, "--shard", options.shard, "I/N", "Do share I (from 0) of N");
  command.add_flag("--dry-run", options.dry_run, "Only estimate time, memory, rows and disk");
  command.add_flag("--force", options.force, "Start even if the disk looks too small");
  auto* method =
      add_text(command, "--method", options.method, "NAME|FILE", "Whatever this method's stages lack");
  for (const char* other : {"--keep", "--max-pieces", "--moves", "--count-only", "--shard"})
    method->excludes(other);
}

void add_lookup(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, options, "lookup", "Say which strings perform an effect");
  add_words(command, "CYCLES, as in \"(UF UR UB)\"");
  add_text(command, "--like", options.like, "MOVES", "The effect of these moves");
  add_text(command, "--state", options.state, "FACELETS", "The effect that gives this state");
  add_text(command, "--input", options.input, "FILE", "Cycles, one line each; - is standard input");
  add_text(command, "--moves", options.moves, "R,U,F2", "Only these moves");
  add_number(command, "--limit", options.limit, 1, 100000, "The most results to give (default 5)");
  command.add_flag("--stored-only", options.stored_only, "Never search");
  add_text(command, "--time", options.time, "10s",
           "How long to search; if given, also to better an unproven answer");
  add_text(command, "--memory", options.memory, "2G", "Stay within this while searching");
}

void add_solve_options(CLI::App& command, Options& options) {
  add_number(command, "--beam", options.beam, 1, kWidestBeam, "Keep this many ways open at each step");
  add_text(command, "--time", options.time, "1s", "For each cube, where the method has a beam or is live");
  add_text(command, "--cross", options.cross, "U,D", "Start only on these faces");
}

void add_practice_commands(CLI::App& app, Options& options) {
  CLI::App& insert = add_command(app, options, "insert", "Finish a skeleton by inserting stored processes");
  add_words(insert, "SCRAMBLE");
  add_text(insert, "--skeleton", options.skeleton, "MOVES", "Your moves")->required();
  add_text(insert, "--inverse", options.inverse, "MOVES", "Your moves on the inverse scramble");
  add_number(insert, "--limit", options.limit, 1, 1000, "The most results to give (default 5)");
  add_text(insert, "--moves", options.moves, "R,U,F2", "Insert only these moves");
  add_text(insert, "--time", options.time, "10s", "How long to look for several insertions");
  insert.add_flag("--no-grow", options.no_grow, "Use the library as it is");

  CLI::App& ways = add_command(app, options, "ways", "List the ways to finish one step of a method");
  add_words(ways, "SCRAMBLE, and any moves made since");
  add_text(ways, "--method", options.method, "NAME|FILE", "Default: the puzzle's own");
  add_text(ways, "--stage", options.stage, "NAME", "Default: whatever comes next");
  add_number(ways, "--extra", options.extra, 0, 6, "Also those up to this many moves over the shortest");
  add_text(ways, "--cross", options.cross, "U,D", "Start only on these faces");
  add_number(ways, "--limit", options.most_ways, 1, 1000000, "The most to print (default: all)");
  add_text(ways, "--time", options.time, "60s", "Give up after this long");
}

void add_solve(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, options, "solve", "Solve a scramble stage by stage");
  add_words(command, "SCRAMBLE");
  add_text(command, "--state", options.state, "STATE", "Solve this state: facelets or cycles");
  add_text(command, "--input", options.input, "FILE",
           "Scrambles or states, one line each, or an MC4D log; - is standard input");
  add_text(command, "--write-log", options.write_log, "FILE", "Also save the solve as an MC4D log");
  add_text(command, "--method", options.method, "NAME|FILE",
           "Default: the puzzle's own, or else a proposed one");
  command.add_flag("--no-grow", options.no_grow, "Use the library as it is");
  add_solve_options(command, options);
}

void add_cluster(CLI::App& app, Options& options) {
  CLI::App& command =
      add_command(app, options, "cluster", "Run a search as a Slurm job array, and merge it into --db");
  add_search_options(command, options);
  add_number(command, "--shards", options.shards, 1, 4096, "How many tasks share the search")->required();
  add_text(command, "--dir", options.dir, "FOLDER",
           "For scripts, logs and shard files; every node must see it")
      ->required();
  command.add_option("--sbatch", options.sbatch_options, "Passed on, as in --sbatch=--partition=long")
      ->allow_extra_args(false)
      ->type_name("OPTION");
  add_number(command, "--rounds", options.rounds, 1, 100000, "How often a shard may be queued (default 20)");
  add_number(command, "--round", options.round, 0, 100000, "Set by the merge step")->group("");
  command.add_flag("--dry-run", options.dry_run, "Write the scripts, and submit nothing");
}

void add_small_commands(CLI::App& app, Options& options) {
  CLI::App& apply = add_command(app, options, "apply", "Say what a string does");
  add_words(apply, "MOVES");
  add_text(apply, "--log", options.log, "FILE", "The twists of an MC4D log");
  CLI::App& scramble = add_command(app, options, "scramble", "Give scrambles for uniformly random states");
  add_text(scramble, "--seed", options.seed, "TEXT", "The same seed gives the same scrambles");
  add_number(scramble, "-n,--count", options.count, 1, 1000000, "How many (default 1)");
  CLI::App& stats = add_command(app, options, "stats", "Say what the library holds");
  auto* method = add_text(stats, "--method", options.method, "NAME|FILE",
                          "Also what this method's stages lack, and how it does on random states");
  add_number(stats, "--sample", options.sample, 0, 10000000,
             "How many states (default 200; 20 with a beam, none if live)")
      ->needs(method);
  add_text(stats, "--seed", options.seed, "TEXT", "Picks the states")->needs(method);
  add_solve_options(stats, options);
  CLI::App& verify = add_command(app, options, "verify", "Replay every row of the library");
  auto* repair = verify.add_flag("--repair", options.repair, "Write what is sound to a new file");
  add_text(verify, "--output", options.output, "FILE",
           "The new file (default: the library's name and .repaired)")
      ->needs(repair);
  add_words(add_command(app, options, "merge", "Add other libraries to --db"), "FILE...");
}

}  // namespace

std::optional<Options> parse_command_line(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Discovers move sequences for twisty puzzles, and keeps them as a library.", "twistbook");
  app.set_version_flag("--version", "twistbook " TWISTBOOK_VERSION);
  app.require_subcommand(0, 1);
  add_search(app, options);
  add_lookup(app, options);
  add_solve(app, options);
  add_practice_commands(app, options);
  add_small_commands(app, options);
  add_cluster(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    reject("{} (see --help)", error.what());
  }
  if (app.get_subcommands().empty()) reject("no command is given (see --help)");
  const CLI::App& command = *app.get_subcommands().front();
  options.command = command.get_name();
  options.words = command.remaining();
  for (const std::string& word : options.words) {
    if (word.starts_with("-")) reject("unknown option {} (see twistbook {} --help)", word, options.command);
  }
  return options;
}

}  // namespace twistbook::cli
