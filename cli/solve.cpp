#include <nlohmann/json.hpp>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/units.h"
#include "puzzle/facelets.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"
#include "solver/grow.h"
#include "solver/layered.h"

namespace twistbook::cli {
namespace {

Effect read_state(const Puzzle& puzzle, const std::string& text) {
  if (looks_like_facelets(puzzle, trim(text))) return parse_facelets(puzzle, text);
  return puzzle.effect_of(parse_moves(puzzle, text));
}

Json to_json(const Context& context, const Solution& solution) {
  const Puzzle& puzzle = context.puzzle();
  Json stages = Json::array();
  for (const SolvedStage& stage : solution.stages) {
    Moves moves;
    Json processes = Json::array();
    Json steps = Json::array();
    for (const SolvedStep& step : stage.steps) {
      append_cancelling(puzzle, moves, step.word);
      processes.push_back(step.process);
      steps.push_back(
          {{"name", step.name}, {"moves", format_moves(puzzle, step.word)}, {"process", step.process}});
    }
    stages.push_back({{"name", stage.name},
                      {"moves", format_moves(puzzle, moves)},
                      {"processes", processes},
                      {"steps", steps}});
  }
  return {{"solution", format_moves(puzzle, solution.line)},
          {"length", puzzle.length_of(solution.line, context.metric())},
          {"hold", ""},
          {"stages", stages}};
}

std::string whole_line(const Context& context, const Solution& solution) {
  return fmt::format("{}  // {} {}", format_moves(context.puzzle(), solution.line),
                     context.puzzle().length_of(solution.line, context.metric()),
                     metric_name(context.metric()));
}

/// One line a step, in a form that pastes back as moves.
std::string to_text(const Context& context, const Solution& solution) {
  std::vector<std::pair<std::string, std::string>> rows;
  int uncancelled = 0;
  for (const SolvedStage& stage : solution.stages) {
    if (stage.steps.empty()) rows.emplace_back("", stage.name + ": already done");
    for (const SolvedStep& step : stage.steps) {
      const std::string label = step.name.starts_with(stage.name) ? step.name : stage.name + ": " + step.name;
      rows.emplace_back(format_moves(context.puzzle(), step.word), label);
      uncancelled += context.puzzle().length_of(step.word, context.metric());
    }
  }
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [moves, label] : rows) text += fmt::format("{:{}}  // {}\n", moves, width, label);
  const int cancelled = uncancelled - context.puzzle().length_of(solution.line, context.metric());
  return text + "\n" + whole_line(context, solution) +
         (cancelled > 0 ? fmt::format(", after {} cancel", cancelled) : "");
}

}  // namespace

ExitCode solve_command(Context& context) {
  context.require_one_subject("SCRAMBLE, --state and --input");
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (options.time) parse_seconds(*options.time);
  const Method method = load_method(puzzle, options.method.value_or(""));
  // Everything that can be refused is read before the library is touched.
  const std::vector<InputLine> lines =
      options.input ? read_input_lines(*options.input) : std::vector<InputLine>();
  const Effect state =
      options.state ? parse_facelets(puzzle, *options.state) : read_state(puzzle, context.typed());
  const Legality legality(method.moves);
  legality.require(as_held(puzzle, state));

  const bool grew = !options.no_grow && grow_starter(context.processes(), method, context.memory(),
                                                     context.progress(), context.stop());
  MethodIndex index(context.processes(), method, context.stop());
  if (grew && !is_grown_to(context.library(), method, kMaxDepth)) {
    context.progress().note(fmt::format("for shorter solutions, run `twistbook search{} --method {}` once",
                                        options.puzzle ? " --puzzle " + *options.puzzle : "",
                                        options.method.value_or(method.name)));
  }
  const LayeredSolver solver(index, legality);
  if (options.input) {
    return answer_lines(context, lines, true, [&](const std::string& line, Json& json, std::string& text) {
      const Solution solution = solver.solve(read_state(puzzle, line));
      if (options.json) json = to_json(context, solution);
      text = whole_line(context, solution);
    });
  }
  const Solution solution = solver.solve(state);
  context.print(to_json(context, solution), to_text(context, solution));
  return kDone;
}

}  // namespace twistbook::cli
