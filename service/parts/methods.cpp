#include "service/parts/methods.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "base/text_file.h"
#include "base/units.h"
#include "solver/grow/grow.h"
#include "solver/method/proposal.h"

namespace twistbook::service {
namespace {

/// So that a file's name stays well under the 255 bytes that file systems allow.
constexpr size_t kLongestStem = 100;

std::filesystem::path proposal_path(const Puzzle& puzzle, const std::string& library) {
  std::string stem = puzzle.name().substr(0, kLongestStem);
  std::ranges::replace_if(stem, std::not_fn(is_name_character), '-');
  return std::filesystem::absolute(library).parent_path() /
         fmt::format("{}-{:08x}.method.toml", stem, puzzle.fingerprint() >> 31);
}

ChosenMethod proposed_method(Call& call) {
  const Puzzle& puzzle = call.puzzle();
  Workspace& workspace = call.workspace();
  if (workspace.library_path().empty())
    return {workspace.method(puzzle,
                             {std::string(kProposedMethod), propose_method(puzzle, call.stop())})};
  const std::filesystem::path path = proposal_path(puzzle, workspace.library_path());
  if (std::filesystem::exists(path))
    return {workspace.method(puzzle, find_method(puzzle, path)), path};

  const std::string text = propose_method(puzzle, call.stop());
  ChosenMethod chosen{workspace.method(puzzle, {path, text})};
  try {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    write_text_file(path, [&](std::ostream& out) { out << text; });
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
  if (method.composes) return call.note(coverage_table(coverage_of(solver.index())));
  if (is_grown_to(call.library(), method, kMaxDepth)) return;
  const Text& puzzle = call.common().puzzle;
  call.note(fmt::format("for shorter solutions, run «grow{} ‹method› {} ‹time› 10m»",
                        puzzle ? " ‹puzzle› " + *puzzle : "", name));
}

}  // namespace

ChosenMethod choose_method(Call& call, const Text& name) {
  const Puzzle& puzzle = call.puzzle();
  if (name == "") reject("‹method› needs a name or a file");
  const std::string chosen = name.value_or(puzzle.spec().default_method);
  if (chosen.empty() || chosen == kProposedMethod) return proposed_method(call);
  return {call.workspace().method(puzzle, find_method(puzzle, chosen)), "", chosen};
}

std::vector<ChosenMethod> choose_methods(Call& call, const Texts& names) {
  if (names.empty()) return {choose_method(call, {})};
  std::vector<ChosenMethod> methods;
  for (const std::string& list : names) {
    std::error_code ignored;
    const bool is_one = split(list, ", ").empty() ||
                        (!call.door().is_confined && std::filesystem::exists(list, ignored));
    for (const std::string& name : is_one ? Texts{list} : split(list, ","))
      methods.push_back(choose_method(call, std::string(is_one ? name : trim(name))));
  }
  return methods;
}

bool uses_spans(const SpanFields& fields, const Method& method) {
  if (fields.spans && !method.uses_library())
    reject("method {} uses no library, so it cannot take ‹spans›", method.name);
  return fields.spans || (method.spans && !fields.no_spans);
}

Effort read_effort(const EffortFields& fields, const Method& method) {
  if (fields.cross == "") reject("‹cross› needs a face");
  if (fields.cross) Plan(method).holds(*fields.cross);
  return {fields.beam, fields.time, fields.cross.value_or("")};
}

const Solver& solver_for(Call& call, const ChosenMethod& chosen, Growth growth, size_t puzzles,
                         const EffortFields& fields) {
  const Method& method = chosen.method();
  std::unique_ptr<WarmSolver>& warm = call.workspace().warm_solver();
  const bool spans = uses_spans(fields, method);
  // A solver that searches for the shortest reports to its own call, and is quick to make.
  if (warm && (warm->method != &method || warm->spans != spans || method.has_shortest_stage()))
    warm.reset();
  if (method.has_shortest_stage() && call.metric() == Metric::stm)
    reject("method {} counts in htm or qtm: for stm, use «lookup ‹optimal›»", method.name);
  const bool needs_starter =
      growth == Growth::starter && method.uses_library() && !(warm && warm->has_starter);
  const bool has_grown =
      needs_starter && grow_starter(call.processes(), method, call.memory(), call, call.stop());
  const int64_t addition = method.uses_library() ? call.processes().latest_addition() : 0;
  if (warm && (has_grown || warm->addition != addition || warm->memory != call.common().memory))
    warm.reset();

  if (!warm) {
    auto made = std::make_unique<WarmSolver>();
    made->method = &method;
    made->spans = spans;
    made->addition = addition;
    made->memory = call.common().memory;
    ProcessTable* processes =
        method.uses_library() ? &made->processes.emplace(call.library(), call.puzzle()) : nullptr;
    made->solver = std::make_unique<Solver>(
        method, processes,
        Solver::Settings{.memory = call.memory(),
                         .metric = method.has_shortest_stage() ? call.metric() : Metric::htm,
                         .legality = &chosen.known.legality(),
                         .spans = spans,
                         .means = {call.guidance(), &call}},
        call.stop());
    warm = std::move(made);
  }
  if (needs_starter) warm->has_starter = is_grown_to(call.library(), method, method.starter_depth);
  const Effort effort = read_effort(fields, method);
  warm->puzzles += puzzles;
  // Reading whole tables would make one quick solve in a series hundreds of times as slow as the
  // others.
  warm->solver->prepare_for(runs_wide(method, effort) ? warm->puzzles : puzzles, effort);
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

std::vector<Coverage> coverage_of(Call& call, const Method& method, const Stop& stop) {
  if (!method.uses_library()) {
    call.note(fmt::format("method {} searches as it solves, and needs nothing from the library",
                          method.name));
    return {};
  }
  MethodIndex index(call.processes(), method, stop);
  return coverage_of(&index);
}

std::string coverage_table(const std::vector<Coverage>& stages) {
  size_t width = 22;
  for (const Coverage& stage : stages) width = std::max(width, stage.name.size());
  std::string text =
      fmt::format("{:{}} {:>10} {:>10} {:>8}", "stage", width, "cases", "missing", "longest");
  for (const Coverage& stage : stages)
    text += fmt::format("\n{:{}} {:>10} {:>10} {:>8}", stage.name, width, format_count(stage.cases),
                        format_count(stage.missing), stage.longest);
  return text;
}

}  // namespace twistbook::service
