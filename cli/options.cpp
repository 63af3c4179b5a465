#include "cli/options.h"

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "base/text.h"
#include "cli/manual.h"
#include "cli/option_kinds.h"
#include "notation/definition.h"
#include "search/enumerator.h"
#include "solver/method/method.h"

namespace twistbook::cli {
namespace {

const std::string& puzzle_help() {
  static const std::string help = fmt::format("{}, or a definition file (default {})",
                                              join(builtin_names("puzzles"), ", "), default_puzzle());
  return help;
}

CLI::App& add_command(CLI::App& app, Options& options, const std::string& name, const std::string& help) {
  CLI::App& command = *app.add_subcommand(name, help);
  add_text(command, "--db", options.db, "FILE",
           "The library (default: $TWISTBOOK_DB, else one in your data directory)");
  add_text(command, "--puzzle", options.puzzle, "NAME|FILE", puzzle_help());
  command.add_flag("--json", options.json, "Print JSON");
  add_number(command, "--threads", options.threads, 1, 1024, "Default: all cores");
  command.add_option("--metric", options.metric, "How length is counted (default htm)")
      ->type_name("htm|qtm|stm");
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

void add_letter_options(CLI::App& command, Options& options) {
  auto* buffer =
      add_text(command, "--buffer", options.buffer, "STICKER", "The blindfold buffer, as in UF or UFR");
  add_text(command, "--scheme", options.scheme, "LETTERS|FILE",
           "Your letters in Speffz's order, or as UB=A UR=B")
      ->needs(buffer);
}

void add_face_order(CLI::App& command, Options& options) {
  add_text(command, "--face-order", options.face_order, "ULFRBD|net",
           "The order of a state's facelets (default URFDLB)");
}

void add_goal_options(CLI::App& command, Options& options) {
  add_text(command, "--ignore", options.ignore, "PIECES", "These may change");
  add_text(command, "--orient", options.orient, "PIECES", "Only the orientation of these counts");
}

void add_answer_options(CLI::App& command, Options& options) {
  add_goal_options(command, options);
  add_letter_options(command, options);
  add_text(command, "--free", options.free, "U", "A turn that is free before and after");
  add_text(command, "--moves", options.moves, "R,U,F2", "Only these moves");
  add_number(command, "--extra", options.extra, 0, 10,
             "Consider all strings up to this many moves over the shortest");
  add_text(command, "--rank", options.rank, "length|ergonomic",
           "What makes a string better (default length)");
  add_text(command, "--hands", options.hands, "FILE", "Your own finger costs, for --rank ergonomic");
  command.add_flag("--stored-only", options.stored_only, "Never search");
  add_text(command, "--memory", options.memory, "2G", "Stay within this while searching");
}

void add_lookup(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, options, "lookup", "Say which strings perform an effect");
  add_words(command, "CYCLES, as in \"(UF UR UB)\" or UF-UB-RD");
  add_text(command, "--like", options.like, "MOVES", "The effect of these moves");
  add_text(command, "--state", options.state, "STATE", "The effect that gives this state");
  add_text(command, "--letters", options.letters, "PAIR", "The effect of these letters, from --buffer");
  add_text(command, "--input", options.input, "FILE", "Cycles or states, one line each; - is standard input");
  add_face_order(command, options);
  add_answer_options(command, options);
  add_number(command, "--limit", options.limit, 1, 100000,
             "Look for this many results (default: up to 5 of those at hand)");
  add_text(command, "--time", options.time, "10s",
           "How long to search; if given, also to better an unproven answer");
  command.add_flag("--inverse", options.with_inverse, "Also give the inverse case");
  command.add_flag("--mirror", options.with_mirror, "Also give the mirrored case");
}

void add_output_options(CLI::App& command, Options& options) {
  add_text(command, "--output", options.output, "FILE", "Write the sheet here");
  add_text(command, "--format", options.format, "csv|json|html",
           "Default: as the file's name ends, else csv");
}

void add_sheet_commands(CLI::App& app, Options& options) {
  CLI::App& generate = add_command(app, options, "generate", "Find strings for every case of a set");
  add_words(generate, "SET: a built-in one such as pll, or 3-cycles, or a file");
  add_text(generate, "--keep", options.keep, "PIECES",
           "In place of a SET: these stay, and the rest is to be solved");
  add_answer_options(generate, options);
  add_number(generate, "--limit", options.limit, 1, 1000, "Strings for each case (default 1)");
  add_number(generate, "--depth", options.depth, 0, kMaxDepth - 1, "The longest strings to search");
  add_text(generate, "--time", options.time, "5m",
           "Stop after this long; the same command goes on from there");
  add_text(generate, "--sheet", options.sheet, "NAME", "Also add the strings to this sheet in the library");
  add_output_options(generate, options);

  CLI::App& import =
      add_command(app, options, "import", "Check a sheet of algorithms, and store the good ones");
  add_words(import, "FILE: a text list, Markdown, CSV, TSV, JSON or .xlsx");
  add_letter_options(import, options);
  import.add_flag("--rows-first", options.rows_first, "In a blindfold table, the row is the first target");
  add_text(import, "--labels", options.labels, "names|setups",
           "What the F of \"F: R U\" is, where the sheet does not tell");
  add_text(import, "--sheet", options.sheet, "NAME", "What to call it (default: the file's name)");
  import.add_flag("--replace", options.replace, "Drop whatever else that sheet had");
  import.add_flag("--dry-run", options.dry_run, "Only check");

  CLI::App& exported = add_command(app, options, "export", "Write sheets as CSV, JSON or a page to print");
  add_words(exported, "SHEET... (default: all of them)");
  add_output_options(exported, options);
  add_goal_options(exported, options);
}

void add_solve_options(CLI::App& command, Options& options) {
  add_number(command, "--beam", options.beam, 1, kWidestBeam, "Keep this many ways open at each step");
  add_text(command, "--time", options.time, "1s", "For each cube, where the method has a beam or is live");
  add_text(command, "--cross", options.cross, "U,D", "Start only on these faces");
}

void add_practice_commands(CLI::App& app, Options& options) {
  CLI::App& insert = add_command(app, options, "insert", "Finish a skeleton by inserting stored processes");
  add_words(insert, "SCRAMBLE");
  add_text(insert, "--skeleton", options.skeleton, "MOVES",
           "Your moves, those on the inverse in brackets; or a whole write-up");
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
  add_number(ways, "--limit", options.limit, 1, 1000000, "The most to print (default: all)");
  add_text(ways, "--time", options.time, "60s", "Give up after this long");
}

void add_solve(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, options, "solve", "Solve a scramble stage by stage");
  add_words(command, "SCRAMBLE");
  add_text(command, "--state", options.state, "STATE",
           "Solve this state: facelets, a Reid string, arrays or cycles");
  add_face_order(command, options);
  add_names(command, "--only", options.sheets, "Use the algorithms of this sheet; repeat it for more");
  add_text(command, "--input", options.input, "FILE",
           "Scrambles or states, one line each; a timer's export; or an MC4D log; - is standard input");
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

void add_interactive_commands(CLI::App& app, Options& options) {
  CLI::App& serve = add_command(app, options, "serve", "Open a simulator, solver and tutor in the browser");
  add_number(serve, "--port", options.port, 0, 65535, "On 127.0.0.1 (default 8754; 0 for any that is free)");
  add_text(serve, "--time", options.time, "60s", "The longest that a request may work");
  add_text(serve, "--memory", options.memory, "2G", "For each search");
  serve.add_flag("--api-only", options.api_only, "Start even if the page was not built");

  CLI::App& play = add_command(app, options, "play", "Turn, solve and step through a puzzle in the terminal");
  add_words(play, "SCRAMBLE (default: none)");
  add_text(play, "--state", options.state, "STATE", "Start from this state");
  add_text(play, "--method", options.method, "NAME|FILE", "Default: the puzzle's own");
  add_solve_options(play, options);
}

void add_small_commands(CLI::App& app, Options& options) {
  CLI::App& apply = add_command(app, options, "apply", "Say what a string does");
  add_words(apply, "MOVES");
  add_text(apply, "--log", options.log, "FILE", "The twists of an MC4D log");
  add_letter_options(apply, options);
  add_text(apply, "--state", options.state, "STATE", "Start from this state, which must be possible");
  add_face_order(apply, options);
  CLI::App& scramble = add_command(app, options, "scramble", "Give scrambles for uniformly random states");
  add_text(scramble, "--seed", options.seed, "TEXT", "The same seed gives the same scrambles");
  add_number(scramble, "-n,--count", options.count, 1, 1000000, "How many (default 1)");
  add_text(scramble, "--case", options.which_case, "CASE",
           "Practise a set (pll), a case (pll/T), one of a sheet's, or what solves cycles");
  add_goal_options(scramble, options);
  add_text(scramble, "--free", options.free, "U", "With --case, a turn to vary before and after");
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

std::vector<CommandHelp> help_of(const CLI::App& app) {
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    CommandHelp& help = commands.emplace_back(
        CommandHelp{command->get_name(), command->get_description(), command->get_footer(), {}});
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr() || option->get_group().empty()) continue;
      help.options.push_back({"--" + option->get_lnames().front(),
                              option->get_expected_min() > 0 ? option->get_type_name() : "",
                              option->get_description()});
    }
  }
  return commands;
}

}  // namespace

std::optional<Options> parse_command_line(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Discovers move sequences for twisty puzzles, and keeps them as a library.", "twistbook");
  app.set_version_flag("--version", "twistbook " TWISTBOOK_VERSION);
  std::optional<std::string> manual;
  add_text(app, "--manual", manual, "man|bash|zsh|fish", "Print the man page, or a shell's completions");
  app.require_subcommand(0, 1);
  add_search(app, options);
  add_lookup(app, options);
  add_solve(app, options);
  add_sheet_commands(app, options);
  add_practice_commands(app, options);
  add_interactive_commands(app, options);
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
  if (manual) {
    fmt::print("{}", format_manual(help_of(app), *manual));
    return std::nullopt;
  }
  if (app.get_subcommands().empty()) reject("no command is given (see --help)");
  const CLI::App& command = *app.get_subcommands().front();
  options.command = command.get_name();
  options.words = command.remaining();
  for (const std::string& word : options.words) {
    if (word.starts_with("-") && word != "-")
      reject("unknown option {} (see twistbook {} --help)", word, options.command);
  }
  return options;
}

}  // namespace twistbook::cli
