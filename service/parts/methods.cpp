#include "service/parts/methods.h"

#include <algorithm>
#include <filesystem>

#include "base/file_writing.h"
#include "base/text.h"
#include "base/units.h"
#include "macrodb/runs.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/method/holding.h"
#include "solver/solve/method/proposal.h"
#include "solver/solve/method/stage_cases.h"

namespace twistbook::service {
namespace {

/// So that a file's name stays well under the 255 bytes that file systems allow.
constexpr size_t kLongestStem = 100;
constexpr double kSecondsWorthLargeTables = 2;
/// A solve that is given a time indexes a large library for this long, and a share of that time.
constexpr double kLeastSecondsToIndex = 0.4;
constexpr double kShareOfTimeToIndex = 0.1;

std::filesystem::path proposal_path(const Puzzle& puzzle, const std::string& library) {
  std::string stem = puzzle.name().substr(0, kLongestStem);
  std::ranges::replace_if(stem, std::not_fn(is_name_character), '-');
  return std::filesystem::absolute(library).parent_path() /
         fmt::format("{}-{:08x}.method.toml", stem, puzzle.fingerprint() >> 31);
}

KnownMethod& known_method(Call& call, const DataFile& file, const CostFields* cost,
                          std::optional<Style> asked) {
  const Style style = asked ? *asked : usual_style(file);
  // A person's steps are chosen by ease, so the metric only counts them.
  if (style == Style::human) cost = nullptr;
  const std::string moves =
      cost != nullptr && cost->moves ? call.read_move_set(cost->moves).text() : "";
  return call.workspace().method(call.puzzle(), file, moves,
                                 cost != nullptr ? call.metric() : Metric::htm, style);
}

std::map<std::string, size_t> read_longest(const std::string& list, const Plan& plan) {
  Texts names;
  for (const Plan::Point& point : plan.points()) {
    for (const std::string& name : {point.stage->name(), point.name}) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  std::map<std::string, size_t> longest;
  for (const std::string& limit : split(list, ",")) {
    const Texts parts = split(limit, "=");
    const auto moves = parts.size() == 2 ? parse_number<size_t>(trim(parts[1])) : std::nullopt;
    if (!moves) reject("‹longest› takes steps and numbers, as in EO=4,DR=6, not '{}'", limit);
    const auto name = std::ranges::find(names, in_capitals(trim(parts[0])), in_capitals);
    if (name == names.end())
      reject("method {} has no step '{}': use one of {}", plan.method().name, trim(parts[0]),
             join(names, ", "));
    longest[*name] = std::min(*moves, kAnyLength);
  }
  if (longest.empty()) reject("‹longest› needs a step and a number, as in EO=4");
  return longest;
}

uint64_t hash_of(const Models* models) {
  return models != nullptr ? models->hands(Models::Solving::sighted).hash() + 1 : 0;
}

ChosenMethod proposed_method(Call& call, const CostFields* cost, std::optional<Style> style) {
  const Puzzle& puzzle = call.puzzle().usual();
  Workspace& workspace = call.workspace();
  if (workspace.library_path().empty())
    return {known_method(call, {std::string(kProposedMethod), propose_method(puzzle, call.stop())},
                         cost, style)};
  const std::filesystem::path path = proposal_path(puzzle, workspace.library_path());
  if (std::filesystem::exists(path))
    return {known_method(call, find_method(puzzle, path), cost, style), path};

  const std::string text = propose_method(puzzle, call.stop());
  ChosenMethod chosen{known_method(call, {path, text}, cost, style)};
  try {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    replace_file(path, [&](std::ostream& out) { out << text; });
    chosen.file = path;
    call.note(fmt::format("proposed a method for {}, and wrote it for you to edit: {}",
                          puzzle.name(), chosen.file));
  } catch (const Error& error) {
    call.note(fmt::format("the proposed method is not saved: {}", error.what()));
  }
  return chosen;
}

void report_growth(Call& call, const Solver& solver, const std::string& name) {
  const Method& method = solver.method();
  if (is_grown_to(call.library(), method, kMaxDepth) || method.definition.empty()) return;
  const Text& puzzle = call.common().puzzle;
  call.note(fmt::format("for shorter solutions, run «grow{} ‹method› {} ‹time› 10m»",
                        puzzle ? " ‹puzzle› " + *puzzle : "", name));
}

}  // namespace

ChosenMethod choose_method(Call& call, const Text& name, const CostFields* cost,
                           std::optional<Style> style) {
  const Puzzle& puzzle = call.puzzle();
  if (name == "") reject("‹method› needs a name or a file");
  const std::string chosen = name.value_or(puzzle.spec().default_method);
  if (chosen.empty() || chosen == kProposedMethod) return proposed_method(call, cost, style);
  return {known_method(call, find_method(puzzle, chosen), cost, style), "", chosen};
}

std::vector<ChosenMethod> choose_methods(Call& call, const Texts& names, const CostFields* cost,
                                         std::optional<Style> style) {
  if (names.empty()) return {choose_method(call, {}, cost, style)};
  std::vector<ChosenMethod> methods;
  for (const std::string& list : names) {
    std::error_code ignored;
    const bool is_one = split(list, ", ").empty() ||
                        (!call.door().is_confined && std::filesystem::exists(list, ignored));
    for (const std::string& name : is_one ? Texts{list} : split(list, ","))
      methods.push_back(choose_method(call, std::string(is_one ? name : trim(name)), cost, style));
  }
  return methods;
}

bool uses_spans(const SpanFields& fields, const Method& method) {
  if (fields.spans && !method.uses_library())
    reject("method {} uses no library, so it cannot take ‹spans›", method.name);
  return fields.spans || (method.spans && !fields.no_spans);
}

Effort read_effort(const EffortFields& fields, const Method& method) {
  check_person_fields(fields, method);
  const std::string faces =
      read_faces(fields, method, read_colours(method.puzzle(), fields.colours));
  if (fields.cross)
    Plan(method).holds(faces_named(method.puzzle(), faces, method.puzzle().identity()));
  Effort effort{fields.beam, fields.time, faces};
  if (fields.longest) effort.longest = read_longest(*fields.longest, Plan(method));
  return effort;
}

Solver::Settings solver_settings(Call& call, const Models* models, bool spans) {
  return {.memory = call.memory(),
          .metric = call.metric(),
          .spans = spans,
          .means = {call.guidance(), &call},
          .hands = models != nullptr ? &models->hands(Models::Solving::sighted) : nullptr};
}

const Solver& solver_for(Call& call, const ChosenMethod& chosen, Growth growth, size_t puzzles,
                         const EffortFields& fields) {
  const Method& method = chosen.method();
  if (method.is_human()) return *human_solver_for(call, chosen, growth, fields).solver;
  if (!fields.only.empty()) reject("‹only› needs human ‹style› here");
  std::unique_ptr<WarmSolver>& warm = call.workspace().warm_solver();
  const bool spans = uses_spans(fields, method);
  std::unique_ptr<Models> models = read_ranking(call, fields.rank, fields.hands, false);
  Solver::Settings settings = solver_settings(call, models.get(), spans);
  settings.legality = &chosen.known.legality();
  const Seconds seconds = fields.time || fields.beam ? fields.time : method.seconds;
  const bool builds_large_tables = method.has_live_stage() && seconds >= kSecondsWorthLargeTables;
  if (builds_large_tables) settings.means.large_tables = SearchMeans::LargeTables::built;
  if (fields.time)
    settings.seconds_to_index =
        kLeastSecondsToIndex + kShareOfTimeToIndex * *fields.time * static_cast<double>(puzzles);
  // A solver that searches for the shortest reports to its own call, and is quick to make.
  if (warm && (warm->method != &method || warm->spans != spans || method.has_shortest_stage() ||
               (builds_large_tables && !warm->has_large_tables) ||
               hash_of(warm->models.get()) != hash_of(models.get())))
    warm.reset();
  const bool needs_starter =
      growth == Growth::starter && method.uses_library() && !(warm && warm->has_starter);
  const bool has_grown =
      needs_starter && grow_starter(call.processes(), method, call.memory(), call, call.stop());
  const int64_t addition = method.uses_library() ? latest_addition(call.library()) : 0;
  if (warm && (has_grown || warm->addition != addition || warm->memory != call.common().memory))
    warm.reset();

  if (!warm) {
    auto made = std::make_unique<WarmSolver>();
    made->method = &method;
    made->spans = spans;
    made->has_large_tables = builds_large_tables;
    made->addition = addition;
    made->memory = call.common().memory;
    ProcessTable* processes =
        method.uses_library() ? &made->processes.emplace(call.library(), call.puzzle()) : nullptr;
    made->models = std::move(models);
    made->solver = std::make_unique<Solver>(method, processes, settings, call.stop());
    if (const MethodIndex* index = made->solver->index();
        index != nullptr && index->rows_left_out() > 0) {
      call.note(
          fmt::format("there was no time to index about {:.0f} processes, so they are not used: "
                      "each solve goes on with them, and «stats ‹method› {}» does them all",
                      index->rows_left_out(), chosen.name));
      made->addition = -1;
    }
    warm = std::move(made);
  }
  if (needs_starter) warm->has_starter = has_starter(call.library(), method);
  const Effort effort = read_effort(fields, method);
  warm->puzzles += puzzles;
  // Reading whole tables would make one quick solve in a series hundreds of times as slow as the
  // others.
  warm->solver->prepare_for(runs_wide(method, effort) ? warm->puzzles : puzzles, effort);
  if (const size_t widest = warm->solver->widest_beam(); effort.width > widest)
    call.note(fmt::format("there is memory for a beam of only {}: give a larger ‹memory›", widest));
  if (has_grown) report_growth(call, *warm->solver, chosen.name);
  return *warm->solver;
}

std::vector<Coverage> coverage_of(const std::vector<StageCoverage>& stages) {
  std::vector<Coverage> described;
  described.reserve(stages.size());
  for (const StageCoverage& stage : stages)
    described.push_back({stage.name, stage.cases, stage.missing, stage.longest});
  return described;
}

std::vector<Coverage> coverage_of(MethodIndex* index) {
  return index != nullptr ? coverage_of(index->coverage()) : std::vector<Coverage>();
}

uint64_t remark_on_unread(Call& call, const MethodIndex& index) {
  const auto rows = static_cast<uint64_t>(index.rows_put_off());
  if (rows > 0)
    call.note(fmt::format(
        "up to {} processes from large searches were not read, and may solve some of the missing "
        "cases: «search ‹method› {}» fills those far sooner",
        format_count(rows), index.method().name));
  return rows;
}

std::vector<Coverage> coverage_of(Call& call, const Method& method, const Stop& stop) {
  if (!method.uses_library()) {
    call.note(fmt::format("method {} searches as it solves, and needs nothing from the library",
                          method.name));
    return {};
  }
  MethodIndex index(call.processes(), method, stop);
  std::vector<Coverage> stages = coverage_of(&index);
  if (std::ranges::any_of(stages, [](const Coverage& stage) { return stage.missing > 0; }))
    remark_on_unread(call, index);
  return stages;
}

std::vector<Coverage> with_algorithms(const Method& method, std::vector<Coverage> stored) {
  std::vector<Coverage> all;
  auto next = stored.begin();
  for (const Stage& stage : method.stages) {
    const bool is_stored = stage.uses_library() && next != stored.end();
    if (is_stored) all.push_back(*next++);
    const auto count = stage.supply == Supply::memo ? std::nullopt : count_stage(stage);
    if (!count) continue;
    if (!is_stored)
      all.push_back({.name = stage.name(), .cases = count->cases, .is_stored = false});
    // More would not be exact.
    if (count->algorithms.value_or(HUGE_VAL) < 0x1p53)
      all.back().algorithms = static_cast<int64_t>(count->algorithms.value_or(0));
  }
  return all;
}

std::string coverage_table(const std::vector<Coverage>& stages) {
  size_t width = 22;
  for (const Coverage& stage : stages) width = std::max(width, stage.name.size());
  std::string text =
      fmt::format("{:{}} {:>10} {:>10} {:>8}", "stage", width, "cases", "missing", "longest");
  if (std::ranges::any_of(stages, [](const Coverage& one) { return one.algorithms.has_value(); }))
    text += "  algorithms";
  for (const Coverage& stage : stages) {
    text += fmt::format("\n{:{}} {:>10} {:>10} {:>8}", stage.name, width, format_count(stage.cases),
                        stage.is_stored ? format_count(stage.missing) : "",
                        stage.is_stored ? std::to_string(stage.longest) : "");
    if (stage.algorithms)
      text += fmt::format("  {:>10}", format_count(static_cast<uint64_t>(*stage.algorithms)));
  }
  return text;
}

}  // namespace twistbook::service
