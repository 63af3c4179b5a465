// Reads the method format of docs/methods.md.
#include <algorithm>

#include "base/embedded.h"
#include "base/error.h"
#include "notation/move_list.h"
#include "search/listing/enumerator.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/method/proposal.h"
#include "solver/solve/method/stage_file.h"

namespace twistbook {
namespace {

/// Reads how the solver chooses among the holds and the stored strings.
void read_strategy(const TomlTable& root, Method& method) {
  method.keeps_moves = root.flag("live");
  method.all_holds = root.has("holds") ? root.chooses("holds", "one", "all") : root.flag("live");
  method.keeps_longest = root.chooses("keep", "shortest", "longest");
  if (root.has("base")) method.base = method.puzzle().layout().find_sticker(root.text("base"));
  if (root.has("base") && !method.base)
    root.reject_at("base", "'base' must name a centre, or a sticker of the held piece");
  if (root.has("runner_up")) {
    method.runner_up = std::ranges::find(method.stages, root.text("runner_up"), &Stage::name) -
                       method.stages.begin();
    if (method.runner_up == method.stages.size())
      root.reject_at("runner_up", "'runner_up' must name a stage");
  }
  method.beam = static_cast<size_t>(root.number_or("beam", 0, 1, kWidestBeam));
  method.setup = root.number_or("setup", 0, 0, 4);
  method.uses_inverse = root.flag("inverse");
  method.spans = !root.has("spans") || root.flag("spans");
  if (const std::optional<TomlTable> insertions = root.table("insertions")) {
    insertions->allow_only({"pieces", "depth"});
    method.insertions = {static_cast<size_t>(insertions->number_or("pieces", 4, 1, 8)),
                         insertions->number_or("depth", 10, 1, kMaxDepth - 1)};
  }
  if (root.has("seconds") || (method.has_live_stage() && method.beam == 0))
    method.seconds = root.number_or("seconds", 1, 0, 86400);
  // Among like pieces, what looks solved from one side need not from the other.
  const Goal& last = method.stages.back().whole.after;
  if (method.uses_inverse && !contains(last.home_pieces(), method.moves.touched()))
    root.reject_at("inverse", "a scramble has no one inverse where pieces look alike");
}

/// A person has no beam, no spans and no other side of the scramble.
void read_human_strategy(const TomlTable& root, const std::vector<TomlTable>& entries,
                         Method& method) {
  if (!method.shows_hold() || method.has_shortest_stage() || method.keeps_longest)
    reject("method {} is one that only a search can follow, so it has no human style", method.name);
  method.style = Style::human;
  method.beam = 0;
  method.seconds.reset();
  method.runner_up.reset();
  method.spans = false;
  method.ways_weighed = static_cast<size_t>(root.number_or("ways_weighed", 1, 1, 100));
  method.cross = root.text_or("cross", "");
  if (root.has("cross") && !method.base) root.reject_at("cross", "'cross' needs 'base'");
  for (size_t at = 0; at < entries.size(); ++at) {
    Stage& stage = method.stages[at];
    const Habits& habits = stage.habits = read_habits(method.puzzle(), entries[at]);
    if (habits.turns) stage.supply = Supply::eye;
    if (habits.is_from_memory()) stage.supply = Supply::sheet;
    if (!habits.memo.empty()) stage.supply = Supply::memo;
    if (!habits.memo.empty() && (entries.size() > 1 || stage.at_a_time > 0))
      entries[at].reject_at("memo", "a blindfold solve is one stage, done all at once");
    method.explains = method.explains || !habits.say.empty();
  }
}

/// Both styles have the same.
void read_practice(const TomlTable& root, const MethodMoves& moves, Method& method) {
  for (const TomlTable& entry : root.tables("practice")) {
    entry.allow_only({"name", "solve", "place", "orient", "gather", "colours", "moves", "turns",
                      "hands", "rotations"});
    Stage& stage =
        method.practice.emplace_back(read_stage(moves, entry, method.stages.front().whole.before));
    if (method.is_human()) stage.habits = read_habits(method.puzzle(), entry);
    stage.supply = stage.habits.turns ? Supply::eye : Supply::shortest;
  }
}

bool is_too_large_for_table(const Method& method, const Stage& stage, CaseCounter& counter) {
  const Step step = stage.first_step(method.puzzle().layout());
  try {
    const double cases = counter.cases(step.before, step.after);
    return cases > most_cases_in_table(method.moves, stage, step, cases);
  } catch (const Error& error) {
    // They are too many even to count.
    if (error.kind() != ErrorKind::bad_input) throw;
    return true;
  }
}

/// The part of the file that is for this style.
TomlTable table_for(const DataFile& file, Style style) {
  const TomlTable root = TomlTable::parse(file);
  return style == Style::human ? root.table("human").value_or(root) : root;
}

}  // namespace

bool is_built_in(const Puzzle& puzzle, const std::string& text) {
  const std::string folder = fmt::format("methods/{}/", puzzle.name());
  // A foreign definition may bear a built-in puzzle's name.
  return !puzzle.spec().default_method.empty() &&
         std::ranges::any_of(embedded_files(), [&](const EmbeddedFile& file) {
           return file.path.starts_with(folder) && file.text == text;
         });
}

Style usual_style(const DataFile& file) {
  return TomlTable::parse(file).chooses("style", "shortest", "human") ? Style::human
                                                                      : Style::shortest;
}

bool is_for_people(const DataFile& file) {
  return TomlTable::parse(file).has("human") || usual_style(file) == Style::human;
}

DataFile find_method(const Puzzle& puzzle, const std::string& name) {
  if (name == kProposedMethod || name.empty())
    return {std::string(kProposedMethod), propose_method(puzzle)};
  // A foreign definition may bear a built-in puzzle's name, but never has its pieces.
  return find_data_file(
      puzzle.spec().default_method.empty() ? "methods" : "methods/" + puzzle.name(), name,
      "method");
}

Method load_method(const Puzzle& puzzle, const std::string& name_or_file) {
  return parse_method(
      puzzle,
      find_method(puzzle, name_or_file.empty() ? puzzle.spec().default_method : name_or_file));
}

Method parse_method(const Puzzle& puzzle, const DataFile& file, const std::string& moves,
                    Metric metric, Style style) {
  // A method file is in the usual notation.
  if (&puzzle != &puzzle.usual()) return parse_method(puzzle.usual(), file, moves, metric, style);
  const TomlTable root = table_for(file, style);
  root.allow_only({"name",  "moves",     "given", "starter_depth", "per_effect", "compose",
                   "live",  "seconds",   "stage", "stages_of",     "holds",      "base",
                   "keep",  "runner_up", "beam",  "setup",         "inverse",    "insertions",
                   "spans", "style",     "human", "ways_weighed",  "cross",      "practice"});
  Method method{TomlTable::parse(file).text("name"), parse_move_set(puzzle, moves),
                root.number_or("starter_depth", 10, 0, kMaxDepth - 1)};
  if (moves.empty())
    root.at("moves", [&] { method.moves = parse_move_set(puzzle, root.text_or("moves", "")); });
  method.moves = method.moves.counted_in(metric);
  if (method.moves.metric() != Metric::htm)
    method.in_htm = std::make_shared<const Method>(parse_method(puzzle, file, moves));
  if (root.has("per_effect")) method.per_effect = root.number_or("per_effect", 1, 1, 100000);
  method.composes = root.flag("compose");

  const PieceSet& touched = method.moves.touched();
  const PieceSet centres = method.moves.touched_centres();
  Goal reached =
      Goal(puzzle.layout())
          .with_home(root.has("given") ? read_pieces(method.moves, root, "given") : centres);
  std::vector<TomlTable> entries = root.tables("stage");
  if (root.has("stages_of")) {
    root.forbid_with("stages_of", {"stage"}, "a method has one list of stages");
    root.at("stages_of", [&] {
      entries = table_for(find_method(puzzle, root.text("stages_of")), style).tables("stage");
    });
  }
  if (entries.empty()) root.reject_at("stage", "a method needs at least one [[stage]]");
  const Subgroup* subgroup = nullptr;
  for (const TomlTable& entry : entries) {
    if (entry.flag("afresh") && !method.stages.empty()) {
      const Demand& last = method.stages.back().demand;
      reached = last.added_to(method.stages.front().whole.before, last.pieces());
    }
    Stage& stage = method.stages.emplace_back(
        read_stage({method.moves, !moves.empty(), subgroup}, entry, reached));
    if (stage.demand.subgroup) subgroup = stage.demand.subgroup.get();
    if (stage.switch_after > 0 && !root.flag("inverse"))
      entry.reject_at("switch_after", "'switch_after' needs 'inverse = true' at the top");
    reached = stage.whole.after;
  }
  if (const PieceSet left = touched & ~reached.solved_pieces(); left.any()) {
    root.reject_at(
        "stage", fmt::format("the stages leave {} unsolved", puzzle.layout().format_pieces(left)));
  }
  // Counting takes seconds on a large puzzle, and our own methods say which stages are live.
  const bool is_sized = is_built_in(puzzle, file.text) || file.origin == kProposedMethod;
  CaseCounter counter(method.moves);
  for (size_t at = 0; at < entries.size(); ++at) {
    const TomlTable& entry = entries[at];
    Stage& stage = method.stages[at];
    const bool is_by_person = (style == Style::human && entry.has("turns")) || entry.has("memo");
    if (!entry.has("live") && stage.supply == Supply::stored &&
        (root.flag("live") ||
         (!is_sized && !is_by_person && is_too_large_for_table(method, stage, counter))))
      stage.supply = Supply::live;
    if (method.composes && stage.supply == Supply::stored && stage.at_a_time > 0) {
      if (entry.has("order") && !stage.fixed_order)
        entry.reject_at(
            "order", R"('compose' works down one chain of steps, so the 'order' must be "fixed")");
      stage.fixed_order = true;
    }
  }
  read_strategy(root, method);
  if (style == Style::human) {
    read_human_strategy(root, entries, method);
  } else if (entries.front().has("memo")) {
    reject(
        "method {} is for solving blindfold, so it goes only with solve, stats, review and play, "
        "in human ‹style›",
        method.name);
  }
  read_practice(TomlTable::parse(file), {method.moves, !moves.empty(), nullptr}, method);
  method.keeps_moves = method.keeps_moves || !moves.empty();
  if (moves.empty() && !method.in_htm)
    method.definition = file.text + (method.is_human() ? "\n# In human style." : "");
  return method;
}

}  // namespace twistbook
