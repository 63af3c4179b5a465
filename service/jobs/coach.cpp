#include "service/jobs/coach.h"

#include "base/parallel.h"
#include "base/text.h"
#include "service/lines.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "service/parts/output_file.h"
#include "service/parts/speed_reviews.h"
#include "service/record.h"
#include "sheets/layouts.h"
#include "sheets/picture.h"
#include "sheets/solve_file.h"
#include "solver/practice/coach.h"
#include "solver/practice/practice.h"
#include "solver/practice/reconstruction.h"
#include "solver/practice/slips.h"

namespace twistbook::service {
namespace {

constexpr size_t kScramblesToDrill = 3;
constexpr uint64_t kDrillSeed = 1;
constexpr size_t kFaultsNamed = 5;

/// The solves of one method: the one that most of the file follows.
struct OwnSolves {
  size_t method = 0;
  std::vector<RecordedSolve> solves;
};

/// Throws, with the cause, unless it is a whole solve.
RecordedSolve read_recorded(const Puzzle& puzzle, const Cutter& cutter, const InputLine& line) {
  if (!line.problem.empty()) reject("{}", line.problem);
  const SpeedSolve solve = read_whole_solve(
      puzzle, line.solve,
      line.text.empty() ? std::nullopt : std::optional(parse_moves(puzzle, line.text)));
  if (!solves_its_scramble(puzzle, solve)) reject("it does not solve its scramble");
  return {solve, cutter.cut(solve)};
}

OwnSolves read_own_solves(Call& call, const DataFile& data,
                          const std::vector<ChosenMethod>& methods, const Cutter& cutter) {
  const ScrambleFile file = read_solve_file(call.puzzle(), data);
  for (const std::string& remark : file.remarks) call.note(remark);
  std::vector<std::optional<RecordedSolve>> read(file.scrambles.size());
  Texts faults(read.size());
  for_each_in_parallel(read.size(), [&](size_t at, size_t) {
    const InputLine& line = file.scrambles[at];
    try {
      read[at] = read_recorded(call.puzzle(), cutter, line);
    } catch (const Error& error) {
      faults[at] = fmt::format("{} {}: {}", line.unit, line.number, error.what());
    }
  });
  std::erase(faults, "");
  if (faults.size() == read.size())
    reject("{} has no whole solve: {}", data.origin, faults.front());
  if (!faults.empty()) {
    const size_t count = faults.size();
    faults.resize(std::min(count, kFaultsNamed));
    call.note(fmt::format("passed over: {}{}\n  {}", counted(count, "solve"),
                          count > faults.size() ? ", among them" : "", join(faults, "\n  ")));
  }

  std::vector<std::vector<RecordedSolve>> by_method(methods.size());
  for (std::optional<RecordedSolve>& one : read) {
    if (one) by_method[one->cut.method].push_back(std::move(*one));
  }
  const auto most = static_cast<size_t>(
      std::ranges::max_element(by_method, {}, &std::vector<RecordedSolve>::size) -
      by_method.begin());
  for (size_t method = 0; method < methods.size(); ++method) {
    if (method != most && !by_method[method].empty())
      call.note(fmt::format("passed over: {} by {}", counted(by_method[method].size(), "solve"),
                            methods[method].name));
  }
  return {most, std::move(by_method[most])};
}

/// The method that has the most of the sheets' algorithms in its stages from memory.
size_t method_of_sheets(Call& call, const std::vector<ChosenMethod>& methods, const Texts& only) {
  const std::vector<Algorithm> own = read_only_sheets(call, only);
  const auto unused_by = [&](const ChosenMethod& chosen) {
    if (chosen.method().explains) return SIZE_MAX;
    return Repertoire(chosen.method(), own, Repertoire::Own::first).unused();
  };
  return static_cast<size_t>(std::ranges::min_element(methods, {}, unused_by) - methods.begin());
}

/// The lessons of one stage, as a set with a case for each.
CaseSet set_for(Call& call, const Stage& stage, const std::vector<const CaseToLearn*>& lessons) {
  const Puzzle& puzzle = call.puzzle();
  CaseSet set = call.case_names()
                    .called(lessons.front()->name, {})
                    .value_or(CaseSet{stage.name(), stage.whole.before, stage.whole.after});
  set.cases.clear();
  for (const CaseToLearn* lesson : lessons)
    set.cases.push_back(
        {lesson->name,
         without_net_rotation(puzzle, puzzle.effect_of(lesson->algorithm)).inverse()});
  return set;
}

/// Adds each lesson to the result, and returns what its card on a sheet shows.
std::vector<CaseCard> describe_lessons(Call& call, const Method& method,
                                       const std::vector<CaseToLearn>& lessons,
                                       CoachResult& result) {
  const Puzzle& puzzle = call.puzzle();
  std::vector<CaseCard> cards(lessons.size(), {read_goal(call, {}), {}});
  result.learn.resize(lessons.size());
  for (size_t stage = 0; stage < method.stages.size(); ++stage) {
    std::vector<const CaseToLearn*> own;
    for (const CaseToLearn& lesson : lessons) {
      if (lesson.stage == stage) own.push_back(&lesson);
    }
    if (own.empty()) continue;
    const CaseSet set = set_for(call, method.stages[stage], own);
    const std::vector<PracticeScramble> scrambles =
        practice_scrambles(puzzle, set, kDrillSeed, kScramblesToDrill * own.size(), call.guidance(),
                           call.stop(), true);
    for (size_t which = 0; which < own.size(); ++which) {
      const CaseToLearn& lesson = *own[which];
      const auto place = static_cast<size_t>(&lesson - lessons.data());
      Texts drills;
      for (const PracticeScramble& scramble : scrambles) {
        if (scramble.which == which) drills.push_back(format_moves(puzzle, scramble.moves));
      }
      const Effect& state = set.cases[which].state;
      cards[place] = {set.after, drills};
      result.learn[place] = {lesson.name,
                             format_as_written(puzzle, lesson.algorithm),
                             lesson.share,
                             lesson.saves(),
                             lesson.turns_now,
                             lesson.turns_after,
                             result.solves ? std::optional(lesson.seen) : std::nullopt,
                             drills,
                             svg_picture(puzzle, state, set.after),
                             call.picture(state, set.after)};
    }
  }
  return cards;
}

void save_lessons(const CoachRequest& request, Call& call, SheetStyle style,
                  const std::vector<CaseToLearn>& lessons, CoachResult& result) {
  const std::string sheet(trim(on_one_line(request.sheet.value_or("To learn"))));
  std::vector<Algorithm> algorithms;
  algorithms.reserve(lessons.size());
  for (size_t at = 0; at < lessons.size(); ++at)
    algorithms.push_back({sheet, lessons[at].name, result.learn[at].moves, lessons[at].algorithm});
  const UnderBudget saving(nullptr);
  if (request.sheet) {
    const Library::Writing writing(call.library(), "coach", Stop());
    SheetTable(call.processes()).add(algorithms);
  }
  if (!request.output) return;
  style.layout = SheetLayout::list;
  write_output(call, *request.output, [&](std::ostream& out) {
    write_sheet(call.puzzle(), algorithms, style, read_goal(call, {}), out);
  });
  result.output = *request.output;
}

}  // namespace

void declare(Form& form, CoachRequest& request) {
  form.add("only", &request.only, "SHEET",
           "You know the algorithms of this sheet; repeat it for more (default: all of yours)");
  form.add("input", &request.input, "FILE",
           "Your solves: csTimer's or Cubeast's export, or reconstructions; - is standard input")
      .local();
  form.add("solves", &request.solves, "TEXT", "The same, as text").excludes({"input"});
  form.add("method", &request.method, "NAME|FILE", "Default: told from the sheets or the solves");
  declare_hands(form, request.hands, "chooses the steps");
  form.number("limit", request.limit, 1, 100000, "The most cases to give (default: all)");
  form.add("sheet", &request.sheet, "NAME", "Also add them to this sheet in the library");
  form.add("output", &request.output, "FILE", "Write them as a sheet here").local();
  form.add("format", &request.format, "csv|json|html|xlsx",
           "Default: as the file's name ends, else csv")
      .local()
      .needs("output");
  declare_tables(form, request);
}

CoachResult run(const CoachRequest& request, Call& call) {
  check_sheet_name(request.sheet);
  SheetStyle style = read_sheet_style(call, request);
  const std::vector<ChosenMethod> methods =
      request.method ? std::vector{choose_method(call, request.method, nullptr, Style::human)}
                     : methods_with(human_methods(call), Eyes::open);
  const Cutter cutter = cutter_for(call, methods);
  const bool has_solves = request.input || request.solves;
  EffortFields fields = request;
  if (!has_solves && fields.only.empty()) {
    for (const auto& sheet : SheetTable(call.processes()).sheets())
      fields.only.push_back(sheet.first);
    if (fields.only.empty())
      reject("coach needs your sheets, as in ‹only› two-look-oll,two-look-pll, or your solves");
  }
  const OwnSolves own =
      request.input
          ? read_own_solves(call, {*request.input, without_fence(read_input(*request.input))},
                            methods, cutter)
      : request.solves ? read_own_solves(call, {"‹solves›", *request.solves}, methods, cutter)
                       : OwnSolves{method_of_sheets(call, methods, fields.only), {}};

  const ChosenMethod& chosen = methods[own.method];
  const WarmSolver& warm = human_solver_for(
      call, chosen, has_solves && chosen.method().uses_library() ? Growth::starter : Growth::none,
      fields);
  const StandardWays standard(chosen.method(), warm.person->is_one_handed(), warm.solver->cost());
  // To a person a slice is one turn.
  const Coach coach(*warm.solver, standard, request.metric ? call.metric() : Metric::stm,
                    call.stop());
  std::vector<CaseToLearn> lessons =
      has_solves ? coach.from_solves(own.solves) : coach.from_repertoire();
  lessons.resize(std::min(lessons.size(), static_cast<size_t>(request.limit.value_or(INT32_MAX))));

  CoachResult result;
  result.method = chosen.method().name;
  if (has_solves) {
    result.solves = own.solves.size();
    for (const StageMeans& stage : coach.means_of(own.solves))
      result.stages.push_back({stage.name, stage.own, stage.solver, stage.seconds});
  }
  if (call.stop().requested()) give_up("coaching", call.stop());
  style.cards = describe_lessons(call, chosen.method(), lessons, result);
  save_lessons(request, call, std::move(style), lessons, result);
  return result;
}

void write(const CoachResult::Lesson& lesson, Record& record) {
  record.add("case", lesson.which_case)
      .add("moves", lesson.moves)
      .add("share", lesson.share)
      .add("saves", lesson.saves)
      .add("turns_now", lesson.turns_now)
      .add("turns", lesson.turns)
      .add_some("seen", lesson.seen)
      .add("scrambles", lesson.scrambles)
      .add("picture", lesson.picture);
}

void write(const CoachResult::Stage& stage, Record& record) {
  record.add("name", stage.name)
      .add("yours", stage.yours)
      .add("solver", stage.solver)
      .add_some("seconds", stage.seconds);
}

void write(const CoachResult& result, Record& record) {
  record.add("method", result.method)
      .add("learn", result.learn)
      .as_table()
      .add_some("solves", result.solves)
      .add_some("stages", result.stages)
      .add_some("output", result.output);
}

}  // namespace twistbook::service
