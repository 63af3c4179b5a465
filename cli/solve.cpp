#include "base/text.h"
#include "base/text_file.h"
#include "cli/batch.h"
#include "cli/case_options.h"
#include "cli/commands.h"
#include "cli/method_choice.h"
#include "cli/solution_output.h"
#include "cli/summaries.h"
#include "notation/cycles.h"
#include "notation/mc4d_log.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"
#include "sheets/scramble_file.h"
#include "solver/grow/grow.h"
#include "solver/method/holding.h"
#include "solver/solve/method_solver.h"
#include "solver/solve/own_solver.h"

namespace twistbook::cli {
namespace {

/// What is to be solved: lines of a file, or else one state, with the moves that led to it if they are known.
struct Subject {
  std::optional<std::vector<InputLine>> lines;
  std::optional<TwistLog> history;
  Effect state;
};

Subject read_typed(Context& context, const std::string& text) {
  if (looks_like_state(context.puzzle(), text)) return {{}, {}, context.read_state(text)};
  const Moves moves = context.read_moves(text);
  if (trim(text).starts_with('(') && lists_pieces(context.puzzle().layout(), split(text, " ()")))
    context.progress().note("warning: this is read as moves; to give the cycles of a state, use --state");
  return {{}, TwistLog{moves, {}}, context.puzzle().effect_of(moves)};
}

Subject read_subject(Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (options.state) return {{}, {}, context.read_state(*options.state)};
  if (!options.input) return read_typed(context, context.typed());
  const std::string text = without_fence(read_input(*options.input));
  if (!looks_like_log(text)) {
    ScrambleFile file = read_scramble_file(puzzle, {*options.input, text});
    for (const std::string& remark : file.remarks) context.progress().note(remark);
    return {std::move(file.scrambles), {}, puzzle.identity()};
  }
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

/// How a state is solved, and what else there is to say.
struct Solving {
  std::function<Solution(const Effect&)> solve;
  bool side_by_side;
  Json fields = Json::object();
  std::string remarks = {};
};

ExitCode answer(Context& context, const Subject& subject, const Solving& solving) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  const Respeller respeller(puzzle);
  const auto solve = [&](const Effect& state) {
    Solution solution = solving.solve(state);
    solution.line = respeller.for_metric(solution.line, context.metric());
    return solution;
  };
  if (subject.lines) {
    if (!solving.remarks.empty()) context.progress().note(solving.remarks.substr(1));
    const LineHandler one = [&](const InputLine& line) {
      const Solution solution = solve(line.is_cycles ? parse_cycles(puzzle.layout(), line.text)
                                                     : read_typed(context, line.text).state);
      return options.json ? json_text(solution_json(context, solution)) : solution_line(context, solution);
    };
    const ParallelHandler any = [&](const InputLine& line, size_t) { return one(line); };
    return answer_lines(context, *subject.lines, solving.side_by_side ? any : nullptr, one);
  }
  const Solution solution = solve(subject.state);
  Json json = solution_json(context, solution);
  json.update(solving.fields);
  if (options.write_log && subject.history) {
    TwistLog log = *subject.history;
    log.solving.insert(log.solving.end(), solution.line.begin(), solution.line.end());
    write_text_file(*options.write_log, [&](std::ostream& out) { out << format_log(puzzle, log); });
  }
  context.print(json, solution_text(context, solution) + solving.remarks);
  return context.stop().interrupted() ? kInterrupted : kDone;
}

void describe_lacks(const Layout& layout, const std::vector<Lack>& lacks, Solving& solving) {
  constexpr size_t kMostNamed = 60;
  solving.fields["lacking"] = Json::array();
  for (const Lack& lack : lacks) {
    Json missing = Json::array();
    std::vector<std::string> names;
    for (const Case& one : lack.missing) {
      missing.push_back({{"name", one.name}, {"cycles", format_cycles(layout, one.state.inverse())}});
      if (names.size() < kMostNamed)
        names.push_back(lack.has_names ? one.name : missing.back()["cycles"].get<std::string>());
    }
    solving.fields["lacking"].push_back({{"stage", lack.stage}, {"cases", lack.cases}, {"missing", missing}});
    solving.remarks += fmt::format("\n// {}: you have {} of {} cases", lack.stage,
                                   lack.cases - lack.missing.size(), lack.cases);
    if (!names.empty() && (lack.has_names || names.size() < kMostNamed / 10))
      solving.remarks += ", and lack " + join(names, ", ");
    else if (!names.empty())
      solving.remarks += "; --json lists the others";
  }
}

ExitCode solve_with_sheets(Context& context, const Subject& subject, const Method& method) {
  const Options& options = context.options();
  if (options.beam || options.time || options.cross)
    reject("--only takes one way in one hold, so it cannot go with --beam, --time or --cross");
  OwnSolver solver(context.processes(), method, read_sheets(context, options.sheets), context.stop());
  Solving solving{[&](const Effect& state) { return solver.solve(state); }, true};
  describe_lacks(context.puzzle().layout(), solver.lacks(), solving);
  solving.fields["unused"] = solver.unused();
  if (solver.unused() > 0)
    solving.remarks +=
        fmt::format("\n// {} of your algorithms do no step of {}", solver.unused(), method.name);
  if (!options.no_grow)
    grow_starter(context.processes(), solver.borrowed(), context.memory(), context.progress(),
                 context.stop());
  solver.read_library(context.stop());
  try {
    return answer(context, subject, solving);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    fail(error.kind(), "{}{}", error.what(), solving.remarks);
  }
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
  if (!options.sheets.empty()) return solve_with_sheets(context, subject, method);

  const MethodSolver solver = make_solver(context, method, legality, settings);
  if (solver.has_grown_library()) report_growth(context, method, *solver.index());
  Solving solving{[&](const Effect& state) { return solver.solve(state); }, !solver.uses_all_threads()};
  if (!chosen.file.empty()) solving.fields["method_file"] = chosen.file;
  return answer(context, subject, solving);
}

}  // namespace twistbook::cli
