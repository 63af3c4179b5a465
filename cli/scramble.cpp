#include <random>

#include "base/text.h"
#include "cli/case_options.h"
#include "cli/commands.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/move_text.h"
#include "puzzle/legality.h"
#include "puzzle/respelling.h"
#include "solver/practice/practice.h"
#include "solver/practice/scrambler.h"
#include "solver/sets/named_sets.h"

namespace twistbook::cli {
namespace {

/// Those of a set's cases that are called `name`, or numbered under it.
void keep_named(CaseSet& set, std::string_view name) {
  const std::string wanted = in_capitals(trim(name));
  const bool is_exact =
      std::ranges::any_of(set.cases, [&](const Case& one) { return in_capitals(one.name) == wanted; });
  std::erase_if(set.cases, [&](const Case& one) {
    const std::string own = in_capitals(one.name);
    return is_exact ? own != wanted
                    : !own.starts_with(wanted + " ") && own != in_capitals(set.name) + " " + wanted;
  });
}

CaseSet sheet_as_set(Context& context, const std::string& sheet) {
  const Puzzle& puzzle = context.puzzle();
  CaseSet set = single_case(puzzle, puzzle.identity(), read_goal(context), read_free_turns(context));
  set.cases.clear();
  for (const Algorithm& algorithm : read_sheets(context, {sheet}))
    set.cases.push_back(
        {algorithm.name, without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves)).inverse()});
  return set;
}

/// Cases of the user's own keep what they all leave alone.
void find_what_stays(const Puzzle& puzzle, CaseSet& set) {
  const Layout& layout = puzzle.layout();
  PieceSet kept = set.before.home_pieces();
  for (const Case& one : set.cases) kept &= ~layout.moved_by(one.state);
  // The largest named set among them leaves more room for variety.
  PieceSet named;
  for (const auto& entry : layout.sets()) {
    if (contains(kept, entry.second) && entry.second.count() > named.count()) named = entry.second;
  }
  set.before = Goal(layout).with_home(3 * named.count() >= layout.pieces().size() ? named : kept);
}

/// "pll", "pll/T", "OLL 27", "my-sheet/name" or cycles.
CaseSet read_case(Context& context, const std::string& typed) {
  const Puzzle& puzzle = context.puzzle();
  const size_t slash = typed.rfind('/');
  const std::string source = typed.substr(0, slash);
  const std::map<std::string, uint64_t> sheets = SheetTable(context.processes()).sheets();
  const bool is_sheet = sheets.contains(typed) || sheets.contains(source);
  const bool is_file = typed.ends_with(".toml") || source.ends_with(".toml");
  std::optional<CaseSet> set;
  std::string name = slash == std::string::npos || sheets.contains(typed) || typed.ends_with(".toml")
                         ? ""
                         : typed.substr(slash + 1);
  const std::optional<std::string> free = context.options().free == "none" ? "" : context.options().free;
  if (is_sheet) set = sheet_as_set(context, name.empty() ? typed : source);
  if (is_file) set = load_set(puzzle, name.empty() ? typed : source, free);
  for (const std::string& builtin : builtin_sets(puzzle)) {
    const bool is_prefix = in_capitals(typed).starts_with(in_capitals(builtin) + " ");
    if (set || (!is_prefix && in_capitals(source) != in_capitals(builtin))) continue;
    set = load_set(puzzle, builtin, free);
    if (is_prefix) name = typed.substr(builtin.size());
  }
  const bool is_own = is_sheet || !set;
  if (!set && typed.find_first_of("(->") == std::string::npos)
    reject("unknown case '{}': give a set ({}), SET/NAME, SHEET/NAME, or the cycles that solve it", typed,
           join(builtin_sets(puzzle), ", "));
  if (!set)
    set = single_case(puzzle, parse_cycles(puzzle.layout(), typed), read_goal(context),
                      read_free_turns(context));
  if (!name.empty()) keep_named(*set, name);
  if (set->cases.empty()) reject("'{}' names no case: `generate` and `export` list the names", typed);
  if (!is_own) return *set;
  const Legality legality(MoveSet::usual(puzzle));
  for (const Case& one : set->cases) legality.require(one.state);
  find_what_stays(puzzle, *set);
  return *set;
}

}  // namespace

ExitCode scramble_command(Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  std::random_device entropy;
  const std::string seed = options.seed.value_or(fmt::format("{:08x}{:08x}", entropy(), entropy()));
  const auto count = static_cast<size_t>(options.count);
  Scrambles scrambles{{}, false};
  std::vector<std::string> names;
  if (options.which_case) {
    const CaseSet set = read_case(context, *options.which_case);
    for (const PracticeScramble& one :
         practice_scrambles(puzzle, set, hash_text(seed), count, context.memory(), context.stop())) {
      scrambles.strings.push_back(one.moves);
      names.push_back(set.cases[one.which].name);
    }
  } else {
    if (options.ignore || options.orient || options.free)
      reject("--ignore, --orient and --free go with --case");
    scrambles = random_scrambles(puzzle, hash_text(seed), count, context.memory(), context.stop());
    if (!scrambles.uniform)
      context.progress().note(fmt::format("{} has no method, so these are random moves", puzzle.name()));
  }
  Json list = Json::array();
  std::vector<std::string> lines;
  for (const Moves& moves : scrambles.strings) {
    lines.push_back(format_moves(puzzle, moves));
    if (!options.json) continue;
    const Effect state = puzzle.effect_of(moves);
    list.push_back({{"moves", lines.back()}, {"cycles", format_cycles(puzzle.layout(), state)}});
    if (!puzzle.spec().facelets.empty()) list.back()["facelets"] = format_facelets(puzzle, state);
    if (!names.empty()) list.back()["case"] = names[lines.size() - 1];
  }
  context.print({{"seed", seed}, {"uniform", scrambles.uniform}, {"scrambles", list}}, join(lines, "\n"));
  return kDone;
}

}  // namespace twistbook::cli
