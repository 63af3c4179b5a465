#include <nlohmann/json.hpp>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/method_choice.h"
#include "cli/solution_output.h"
#include "cli/summaries.h"

#include "puzzle/facelets.h"
#include "puzzle/mc4d_log.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"
#include "puzzle/text_file.h"
#include "solver/grow.h"
#include "solver/holding.h"
#include "solver/method_solver.h"

namespace twistbook::cli {
namespace {

/// What is to be solved: lines of a file, or else one state, with the moves that led to it if they are known.
struct Subject {
  std::optional<std::vector<InputLine>> lines;
  std::optional<TwistLog> history;
  Effect state;
};

Subject read_typed(const Puzzle& puzzle, const std::string& text) {
  if (looks_like_facelets(puzzle, trim(text))) return {{}, {}, parse_facelets(puzzle, text)};
  const Moves moves = parse_moves(puzzle, text);
  return {{}, TwistLog{moves, {}}, puzzle.effect_of(moves)};
}

Subject read_subject(const Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (options.state) return {{}, {}, parse_state(puzzle, *options.state)};
  if (!options.input) return read_typed(puzzle, context.typed());
  const std::string text = read_input(*options.input);
  if (!looks_like_log(text)) return {input_lines(text), {}, puzzle.identity()};
  const TwistLog log = parse_log(puzzle, {*options.input, text});
  return {{}, log, puzzle.effect_of(log.all())};
}

void report_growth(Context& context, const Method& method, MethodIndex& index) {
  const Options& options = context.options();
  if (method.composes) {
    Json unused;
    std::string table;
    describe_coverage(index.coverage(), unused, table);
    return context.progress().note(table);
  }
  if (is_grown_to(context.library(), method, kMaxDepth)) return;
  context.progress().note(fmt::format("for shorter solutions, run `twistbook search{} --method {}` once",
                                      options.puzzle ? " --puzzle " + *options.puzzle : "",
                                      options.method.value_or(method.name)));
}

ExitCode answer(Context& context, const ChosenMethod& chosen, const Subject& subject,
                const MethodSolver& solver) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (subject.lines) {
    return answer_lines(context, *subject.lines, !solver.uses_all_threads(),
                        [&](const std::string& line, Json& json, std::string& text) {
                          const Solution solution = solver.solve(read_typed(puzzle, line).state);
                          if (options.json) json = solution_json(context, solution);
                          text = solution_line(context, solution);
                        });
  }
  const Solution solution = solver.solve(subject.state);
  Json json = solution_json(context, solution);
  if (!chosen.file.empty()) json["method_file"] = chosen.file;
  if (options.write_log && subject.history) {
    TwistLog log = *subject.history;
    log.solving.insert(log.solving.end(), solution.line.begin(), solution.line.end());
    write_text_file(*options.write_log, format_log(puzzle, log));
  }
  context.print(json, solution_text(context, solution));
  return context.stop().interrupted() ? kInterrupted : kDone;
}

}  // namespace

ExitCode solve_command(Context& context) {
  context.require_one_subject("SCRAMBLE, --state and --input");
  const Options& options = context.options();
  // Everything that can be refused is read before the library is touched.
  const Subject subject = read_subject(context);
  const SolveSettings settings = read_solve_settings(context, subject.lines ? subject.lines->size() : 1);
  if (options.write_log && (!subject.history || context.puzzle().spec().cells.empty())) {
    reject("--write-log needs one scramble or log of a four-dimensional puzzle");
  }
  const ChosenMethod chosen = choose_method(context);
  const Method& method = chosen.method;
  check_settings(method, settings);
  const Legality legality(method.moves);
  starting_state(method, legality, subject.state);

  const bool grew =
      !options.no_grow && !method.live &&
      grow_starter(context.processes(), method, context.memory(), context.progress(), context.stop());
  const MethodSolver solver(
      method, legality, settings, [&]() -> ProcessTable& { return context.processes(); }, context.stop());
  if (grew) report_growth(context, method, *solver.index());
  return answer(context, chosen, subject, solver);
}

}  // namespace twistbook::cli
