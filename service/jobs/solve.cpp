#include "service/jobs/solve.h"

#include "base/text.h"
#include "notation/colours.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/mc4d_log.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "service/lines.h"
#include "service/parts/answers.h"
#include "service/parts/attempts.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "service/parts/methods.h"
#include "service/parts/output_file.h"
#include "service/parts/write_ups.h"
#include "service/record.h"
#include "sheets/layouts.h"
#include "sheets/scramble_file.h"
#include "solver/grow/method_growth.h"
#include "solver/practice/ways.h"
#include "solver/solve/method/holding.h"

namespace twistbook::service {
namespace {

/// Enough to name all 57 OLLs. Cycles are long, so only a few are spelt out.
constexpr size_t kMostLacksNamed = 60;
constexpr size_t kMostLacksSpelt = 5;

/// What is to be solved: lines of a file, or else one state, with the moves that led to it if they
/// are known.
struct Subject {
  std::optional<std::vector<InputLine>> lines;
  std::optional<TwistLog> history;
  Effect state;
  Text colours = {};  ///< that its faces have, if it was given in colours

  size_t puzzles() const { return lines ? lines->size() : 1; }
};

Subject read_state_to_solve(const SolveRequest& request, const Call& call,
                            const std::string& text) {
  const Effect state = call.read_state(text, request);
  const Text colours = colours_of_state(call.puzzle(), text, request.face_order.value_or(""));
  if (colours && request.colours)
    reject("a state in colours has its own, so it cannot take ‹colours›");
  return {{}, {}, state, colours};
}

Subject read_typed(const SolveRequest& request, Call& call, const std::string& text) {
  if (looks_like_state(call.puzzle(), text)) return read_state_to_solve(request, call, text);
  const Moves moves = call.read_moves(text);
  if (trim(text).starts_with('(') && lists_pieces(call.puzzle().layout(), split(text, " ()")))
    call.note("warning: this is read as moves; to give the cycles of a state, use ‹state›");
  return {{}, TwistLog{moves, {}}, call.puzzle().effect_of(moves)};
}

Subject read_subject(const SolveRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  if (request.state) return read_state_to_solve(request, call, *request.state);
  if (!request.input) return read_typed(request, call, request.scramble.value_or(""));
  const std::string text = without_fence(read_input(*request.input));
  if (!looks_like_log(text)) {
    ScrambleFile file = read_scramble_file(puzzle, {*request.input, text});
    for (const std::string& remark : file.remarks) call.note(remark);
    return {std::move(file.scrambles), {}, puzzle.identity()};
  }
  const TwistLog log = parse_log(puzzle, {*request.input, text});
  return {{}, log, puzzle.effect_of(log.all())};
}

SolveResult describe_solution(const Call& call, const Solver& solver, const Solution& solution) {
  const Puzzle& puzzle = call.puzzle();
  SolveResult result;
  result.metric = metric_name(call.metric());
  result.solution = format_moves(puzzle, solution.line);
  result.length = puzzle.length_of(solution.line, call.metric());
  result.hold = format_moves(puzzle, solution.hold);
  if (solver.cost().is_ease()) result.cost = solution.cost;
  std::vector<SidedMoves> so_far;
  for (const SolvedStage& solved : solution.stages) {
    SolveResult::Stage stage{solved.name, format_moves(puzzle, solved.moves(puzzle)),
                             {},          solved.on_inverse,
                             {},          solved.spans};
    for (const SolvedStep& step : solved.steps) {
      stage.steps.push_back(
          {step.name, format_moves(puzzle, step.moves), puzzle.length_of(step.moves, call.metric()),
           step.spelling.empty()
               ? ""
               : spelling_to_show(puzzle, step.spelling, parse_stored_moves(puzzle, step.spelling)),
           step.process});
      stage.steps.back().which_case = step.which_case;
      if (solver.method().shows_hold() || solved.insertion) continue;
      so_far.push_back({step.moves, solved.on_inverse});
      const Sides sides = sides_of(so_far);
      const bool is_last = &solved == &solution.stages.back() || (&solved + 1)->insertion;
      stage.steps.back().total = puzzle.length_of(
          is_last ? skeleton_of(puzzle, sides) : both_sides(puzzle, sides), call.metric());
    }
    if (const auto& insertion = solved.insertion)
      stage.insertion = describe_insertion(puzzle, *insertion);
    result.stages.push_back(std::move(stage));
  }
  for (const HoldLength& tried : solution.spread)
    result.holds.push_back({format_moves(puzzle, tried.hold), tried.length});
  return result;
}

std::vector<Word> every_shortest(Call& call, const Method& method, const Effect& state,
                                 const Seconds& time) {
  if (looks_solved(call.puzzle(), state)) return {Word()};
  const Stop stop = call.stop().within(time.value_or(HUGE_VAL));
  const Ways ways =
      find_ways(Plan(method), state, {"", "", 0, call.memory(), call.guidance()}, call, stop);
  if (!ways.complete) fail(ErrorKind::not_found, "stopped before every solution was listed");
  std::vector<Word> solutions;
  for (const Way& way : ways.found) {
    if (!looks_solved(call.puzzle(), state.then(call.puzzle().effect_of(way.moves))))
      throw std::logic_error("a solution does not replay");
    solutions.push_back(Word::of(way.moves));
  }
  return solutions;
}

SolveResult solve_subject(const SolveRequest& request, Call& call, const Subject& subject,
                          const Solver& solver, const Effort& effort) {
  const Puzzle& puzzle = call.puzzle();
  // Solvers spell in htm already.
  const auto respeller =
      call.metric() != Metric::htm ? std::make_unique<Respeller>(puzzle) : nullptr;
  const CaseNames* names = solver.method().is_human() ? &call.case_names() : nullptr;
  const auto solve = [&](const Subject& one) {
    const Effect& state = one.state;
    const ColourScheme colours = read_colours(puzzle, one.colours ? one.colours : request.colours);
    std::vector<Word> all;
    if (request.all) all = every_shortest(call, solver.method(), state, request.time);
    Effort own = effort;
    own.listed = all;
    own.faces = read_faces(request, solver.method(), colours, effort.given);
    Solution solution = solver.solve(state, own, call.stop());
    if (respeller) solution.line = respeller->for_metric(solution.line, call.metric());
    SolveResult result = describe_solution(call, solver, solution);
    result.shows_ids = request.ids;
    if (names != nullptr)
      add_write_up(
          puzzle,
          {solver.method(), state, one.history ? std::optional(one.history->all()) : std::nullopt,
           solution, colours, *names},
          result);
    for (const Word& word : all) result.solutions.push_back(format_moves(puzzle, word.moves()));
    return std::pair(std::move(result), std::move(solution.line));
  };
  if (subject.lines) {
    const LineHandler solve_line = [&](const InputLine& line, size_t) {
      return solve(line.is_cycles ? Subject{{}, {}, parse_cycles(puzzle.layout(), line.text)}
                                  : read_typed(request, call, line.text))
          .first;
    };
    SolveResult result;
    static_cast<Reply&>(result) =
        answer_lines(call, *subject.lines,
                     takes_all_threads(solver.method(), effort) ? nullptr : solve_line, solve_line);
    return result;
  }
  auto [result, line] = solve(subject);
  if (request.write_log && subject.history) {
    TwistLog log = *subject.history;
    log.solving.insert(log.solving.end(), line.begin(), line.end());
    write_output(call, *request.write_log,
                 [&](std::ostream& out) { out << format_log(puzzle, log); });
  }
  return std::move(result);
}

/// Fills only the fields that go with the user's own algorithms.
SolveResult describe_repertoire(const Puzzle& puzzle, const Repertoire& repertoire) {
  SolveResult result;
  for (const Lack& lack : repertoire.lacks()) {
    SolveResult::Lack& listed =
        result.lacking.emplace_back(SolveResult::Lack{lack.stage, lack.cases, {}});
    Texts names;
    for (const Case& one : lack.missing) {
      listed.missing.push_back({one.name, format_cycles(puzzle.layout(), one.state.inverse())});
      if (names.size() < kMostLacksNamed)
        names.push_back(lack.has_names ? one.name : listed.missing.back().cycles);
    }
    std::string remark = fmt::format("{}: you have {} of {} cases", lack.stage,
                                     lack.cases - lack.missing.size(), lack.cases);
    const bool can_list = lack.has_names || names.size() <= kMostLacksSpelt;
    if (!names.empty())
      remark += can_list ? ", and lack " + join(names, ", ") : "; the JSON lists the others";
    result.remarks.push_back(remark);
  }
  result.unused = repertoire.unused();
  if (repertoire.unused() > 0)
    result.remarks.push_back(fmt::format("{} of your algorithms do no step of {}",
                                         repertoire.unused(), repertoire.method().name));
  return result;
}

/// Says too what the user's sheets lack.
SolveResult solve_with_sheets(const SolveRequest& request, Call& call, const Subject& subject,
                              const Repertoire& repertoire, const Solver& solver,
                              const Effort& effort) {
  SolveResult own = describe_repertoire(call.puzzle(), repertoire);
  std::string remarks;
  for (const std::string& remark : own.remarks) remarks += "\n// " + remark;
  if (subject.lines && !remarks.empty()) call.note(remarks.substr(1));
  try {
    SolveResult result = solve_subject(request, call, subject, solver, effort);
    result.lacking = std::move(own.lacking);
    result.unused = own.unused;
    result.remarks = std::move(own.remarks);
    return result;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found) throw;
    fail(error.kind(), "{}{}", error.what(), remarks);
  }
}

SolveResult solve_shortest_with_sheets(const SolveRequest& request, Call& call,
                                       const Subject& subject, const Method& method,
                                       const Effort& effort) {
  if (request.moves)
    reject("‹only› takes your algorithms as they are, so it cannot go with ‹moves›");
  if (request.spans)
    reject("‹only› leaves no room for other processes, so it cannot go with ‹spans›");
  // A person takes the first way that they see, unless more is asked for.
  const bool tries_harder = request.beam || request.time || request.cross;
  const Repertoire repertoire(tries_harder ? method : method.plain(),
                              read_only_sheets(call, request.only));
  if (!request.no_grow)
    grow_starter(call.processes(), repertoire.method(), call.memory(), call, call.stop());
  const std::unique_ptr<Models> models = read_ranking(call, request.rank, request.hands, false);
  Solver::Settings settings = solver_settings(call, models.get(), false);
  settings.repertoire = &repertoire;
  Solver solver(repertoire.method(), &call.processes(), settings, call.stop());
  solver.prepare_for(subject.puzzles(), effort);
  return solve_with_sheets(request, call, subject, repertoire, solver, effort);
}

}  // namespace

void declare(Form& form, SolveRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE");
  form.add("state", &request.state, "STATE",
           "Solve this state: facelets, a Reid string, arrays or cycles");
  declare_face_order(form, request);
  form.add("input", &request.input, "FILE",
           "Scrambles or states, one line each; a timer's export; or an MC4D log; - is standard "
           "input")
      .local();
  form.add("write_log", &request.write_log, "FILE", "Also save the solve as an MC4D log").local();
  form.add("method", &request.method, "NAME|FILE",
           "Default: the puzzle's own, or else a proposed one");
  form.flag("no_grow", request.no_grow, "Use the library as it is");
  form.flag("ids", request.ids, "Show each step's process id, which JSON always has")
      .excludes({"input"});
  form.flag("all", request.all, "With a method of one step, list every shortest solution")
      .excludes({"only", "cross", "after"});
  declare_after(form, request.after);
  form.find("after")->excludes({"input"});
  declare_effort(form, request);
  declare_tables(form, request);
}

SolveResult run(const SolveRequest& request, Call& call) {
  require_one({request.scramble, request.state, request.input}, "solve",
              "SCRAMBLE, ‹state› and ‹input›");
  // Everything that can be refused is read before the library is touched.
  const Subject subject = read_subject(request, call);
  check_face_order(
      call, request,
      subject.lines.value_or(std::vector<InputLine>{{1, request.scramble.value_or("")}}));
  if (request.write_log && (!subject.history || call.puzzle().spec().cells.empty()))
    reject("‹write_log› needs one scramble or log of a four-dimensional puzzle");
  if (request.write_log) check_output(call, *request.write_log);
  const std::string& for_sheets = call.puzzle().spec().sheet_method;
  const bool is_for_sheets = !request.method && !request.only.empty();
  const ChosenMethod chosen =
      choose_method(call,
                    is_for_sheets ? (for_sheets.empty() ? std::string(kProposedMethod) : for_sheets)
                                  : request.method,
                    &request, read_style(request, request.all ? "‹all›" : nullptr));
  Effort effort = read_effort(request, chosen.method());
  effort.given = read_after(call, request.after, chosen.method(),
                            subject.history ? std::optional(subject.history->all()) : std::nullopt);
  if (request.all && (Plan(chosen.method()).points().size() != 1 || call.metric() != Metric::htm))
    reject("‹all› needs a method of one step, such as optimal, and counts in htm");
  starting_state(chosen.method(), chosen.known.legality(), subject.state);
  const Growth growth = request.no_grow ? Growth::none : Growth::starter;
  if (!request.only.empty() && !chosen.method().is_human())
    return solve_shortest_with_sheets(request, call, subject, chosen.method(), effort);
  if (!request.only.empty()) {
    const WarmSolver& warm = human_solver_for(call, chosen, growth, request);
    return solve_with_sheets(request, call, subject, *warm.repertoire, *warm.solver, effort);
  }

  const Solver& solver = solver_for(call, chosen, growth, subject.puzzles(), request);
  SolveResult result = solve_subject(request, call, subject, solver, effort);
  result.method_file = chosen.file;
  return result;
}

void write(const SolveResult::Step& step, Record& record) {
  record.add("name", step.name)
      .add("moves", step.moves)
      .add_some("spelling", step.spelling)
      .add_some("process", step.process)
      .add_some("total", step.total)
      .add_some("case", step.which_case);
}

void write(const SolveResult::Stage& stage, Record& record) {
  Texts processes;
  for (const SolveResult::Step& step : stage.steps) {
    if (step.process) processes.push_back(*step.process);
  }
  record.add("name", stage.name)
      .add("moves", stage.moves)
      .add("processes", processes)
      .add("steps", stage.steps)
      .add_some("spans", stage.spans)
      .add_if(stage.inverse, "inverse", true)
      .add_some("insertion", stage.insertion);
}

void write(const SolveResult::Hold& hold, Record& record) {
  record.add("hold", hold.hold).add("length", hold.length);
}

void write(const SolveResult::Case& one, Record& record) {
  record.add("name", one.name).add("cycles", one.cycles);
}

void write(const SolveResult::Lack& lack, Record& record) {
  record.add("stage", lack.stage).add("cases", lack.cases).add("missing", lack.missing);
}

void write(const SolveResult::Line& line, Record& record) {
  record.add("moves", line.moves)
      .add("label", line.label)
      .add_some("words", line.words)
      .add_some("stage", line.stage)
      .add_some("case", line.which_case)
      .add_some("pieces", line.pieces);
}

void write(const SolveResult& result, Record& record) {
  record.add("solution", result.solution)
      .add("length", result.length)
      .add("hold", result.hold)
      .add("stages", result.stages)
      .as_table()
      .add_some("cost", result.cost)
      .add_if(result.is_human, "write_up", result.write_up)
      .add_some("lines", result.lines)
      .add_some("link", result.link)
      .add_if(result.is_human, "turns", result.turns)
      .add_if(result.is_human, "rotations", result.rotations)
      .add_some("memo", result.memo)
      .add_some("buffers", result.buffers)
      .add_some("holds", result.holds)
      .add_some("solutions", result.solutions)
      .add_some("method_file", result.method_file)
      .add_if(result.unused.has_value(), "lacking", result.lacking)
      .add_some("unused", result.unused);
}

}  // namespace twistbook::service
