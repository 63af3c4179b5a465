#include "service/jobs/generate.h"

#include "base/text.h"
#include "macrodb/runs.h"
#include "notation/cycles.h"
#include "puzzle/moves.h"
#include "service/parts/answers.h"
#include "service/parts/cases.h"
#include "service/parts/output_file.h"
#include "service/parts/set_choice.h"
#include "service/record.h"

namespace twistbook::service {
namespace {

/// Gives each 3-cycle the inverses of its own inverse's strings, so that a pair is learnt as one.
/// Of the two lists, the one that starts better is kept.
void pair_inverses(const Puzzle& puzzle, const CaseSet& set, const Hands* hands,
                   std::vector<CaseAnswers>& found) {
  std::map<Effect, size_t> earlier;
  const auto rank_of = [&](size_t which) {
    const std::vector<Answer>& answers = found[which].answers;
    return answers.empty() ? INT32_MAX : answers[0].cost.value_or(answers[0].length);
  };
  for (size_t which = 0; which < found.size(); ++which) {
    earlier.emplace(set.cases[which].state, which);
    const auto other = earlier.find(set.cases[which].state.inverse());
    if (other == earlier.end()) continue;
    const auto [from, to] = rank_of(which) < rank_of(other->second)
                                ? std::pair(which, other->second)
                                : std::pair(other->second, which);
    found[to] = found[from];
    for (Answer& answer : found[to].answers) {
      answer.moves = invert(puzzle, answer.moves);
      if (hands != nullptr) answer.cost = hands->cost_of(answer.moves);
      if (!set.after.met_by(set.cases[to].state.then(puzzle.effect_of(answer.whole()))))
        throw std::logic_error("an answer's inverse does not replay");
    }
  }
}

/// Blindfold solvers write a commutator as one, where there is such a form.
std::vector<Algorithm> as_commutators(std::vector<Algorithm> algorithms) {
  for (Algorithm& algorithm : algorithms) {
    const std::string form = algorithm.commutator.value_or("");
    if (!form.empty()) algorithm.spelling = form;
  }
  return algorithms;
}

void add_case(GenerateResult::Case one, bool is_possible, GenerateResult& result) {
  if (one.results.empty()) {
    const std::string reason = is_possible ? fmt::format("none is under {} moves", one.lower_bound)
                                           : "impossible with these moves";
    result.unsolved.push_back({one.name, one.cycles, is_possible, reason});
    result.outcome = Outcome::partial;
  } else {
    ++result.lengths[one.results.front().length];
  }
  result.cases.push_back(std::move(one));
}

}  // namespace

void declare(Form& form, GenerateRequest& request) {
  form.subject("set", &request.set,
               "SET or SET/CASE: a built-in set such as pll or 3-cycles, or a file")
      .single();
  form.add("keep", &request.keep, "PIECES",
           "In place of a SET: these stay, and the rest is to be solved");
  form.add("method", &request.method, "NAME|FILE", "In place of a SET: a stage of this method")
      .needs("stage");
  form.add("stage", &request.stage, "NAME", "That stage")
      .needs("method")
      .excludes({"keep", "free"});
  declare_answers(form, request);
  form.add("within", &request.within, "PIECES", "Only the cases that change no other pieces");
  form.add("swap", &request.swap, "UF,UR", "The two other pieces that parity swaps");
  declare_tables(form, request);
  form.number("limit", request.limit, 1, 1000, "Strings for each case (default 1)");
  form.number("depth", request.depth, 0, kMaxDepth - 1, "The longest strings to search");
  form.add("time", &request.time, "5m",
           "Stop after this long; the same command goes on from there");
  form.add("sheet", &request.sheet, "NAME", "Also add the strings to this sheet in the library");
  declare_output(form, request);
  form.find("format")->needs("output");
  form.find("layout")->needs("output");
}

GenerateResult run(const GenerateRequest& request, Call& call) {
  check_sheet_name(request.sheet);
  SheetStyle style = read_sheet_style(call, request);
  const Stop stop = call.stop_within(request.time);
  const Budget budget(stop);
  const SetChoice choice = read_set_choice(request, call);
  const std::vector<CaseSet>& sets = choice.sets;
  if (style.layout == SheetLayout::grid && !choice.is_buffer_cycles)
    reject("a grid is for the 3-cycles of one ‹buffer›");
  const bool is_grid = choice.is_buffer_cycles && style.prefers_grid();
  style.layout = is_grid ? SheetLayout::grid : SheetLayout::list;
  const std::string& own_moves = sets.front().moves;
  const MoveSet moves =
      call.read_move_set(request.moves || own_moves.empty() ? request.moves : own_moves);
  const std::unique_ptr<Models> models =
      read_ranking(call, request.rank, request.hands, is_grid || request.each_turn);
  SetSettings settings = read_set_settings(call, request, 1);
  if (models) settings.ranking.speller = &models->speller(choice.solving);
  if (!own_moves.empty()) settings.ranking.may_respell = false;
  // The easiest strings do not wait for the shortest to be proven.
  if (!models) settings.work_to_improve = HUGE_VAL;
  settings.reach.depth = request.depth.value_or(kMaxDepth);
  const bool is_for_learning = choice.is_buffer_cycles && (models || is_grid);
  const std::string sheet(trim(on_one_line(request.sheet.value_or(sets.front().name))));

  size_t cases = 0;
  for (const CaseSet& set : sets)
    cases += set.cases.size() * (request.each_turn ? set.free.choices().size() : 1);
  const size_t wanted = settings.ranking.limit;
  settings.ranking.limit = limit_in_memory(wanted, cases, call);

  const Run history(call.library(), "generate");
  GenerateResult result;
  std::vector<Algorithm> algorithms;
  AnswerWriter writer(call.puzzle(), request);
  for (const CaseSet& set : sets) {
    const double reporting = seconds_to_report(set.cases.size() * settings.ranking.limit);
    // The first kind of piece must not take the time of the others.
    const double share = stop.seconds_left() / static_cast<double>(&sets.back() - &set + 1);
    const Stop searching = (std::isfinite(share) ? stop.within(share) : stop)
                               .sooner_by(std::min(reporting, share / 3));
    std::vector<CaseAnswers> found(set.cases.size());
    const auto answer = [&] {
      found = answer_cases(call.processes(), moves, set, settings, call, searching);
    };
    if (!finishes_within(stop, answer) && result.cases.empty())
      give_up("preparing the search", stop);
    if (is_for_learning) pair_inverses(call.puzzle(), set, settings.ranking.hands(), found);
    remark_on_memory(found, settings.ranking.limit, wanted, call);
    fit_into_time(found, writer, call, stop);
    for (size_t which = 0; which < found.size(); ++which) {
      heed_budget("listing the strings");
      const Case& one = set.cases[which];
      const std::vector<Answer>& answers = found[which].answers;
      std::vector<FoundString> strings = writer.describe(answers);
      for (size_t rank = 0; rank < answers.size() && (request.sheet || request.output); ++rank)
        algorithms.push_back(
            {sheet, one.name, strings[rank].spelling, answers[rank].whole(),
             answers[rank].whole() == answers[rank].moves ? strings[rank].commutator : ""});
      add_case({one.name, format_cycles(call.puzzle().layout(), one.state.inverse()),
                std::move(strings), found[which].lower_bound},
               found[which].possible, result);
    }
  }
  const UnderBudget saving(nullptr);
  if (request.sheet) {
    const Library::Writing writing(call.library(), "generate", Stop());
    SheetTable(call.processes()).add(is_for_learning ? as_commutators(algorithms) : algorithms);
  }
  if (request.output) {
    write_output(call, *request.output, [&](std::ostream& out) {
      write_sheet(call.puzzle(), is_grid ? as_commutators(algorithms) : algorithms, style,
                  sets.front().after, out);
    });
    result.was_written = true;
  }
  return result;
}

void write(const GenerateResult::Case& one, Record& record) {
  record.add("name", one.name)
      .add("cycles", one.cycles)
      .add("results", one.results)
      .as_table()
      .add("lower_bound", one.lower_bound);
}

void write(const GenerateResult::Unsolved& one, Record& record) {
  record.add("name", one.name)
      .add("cycles", one.cycles)
      .add("possible", one.possible)
      .add("message", one.message);
}

void write(const GenerateResult& result, Record& record) {
  record.add("count", result.cases.size())
      .add("solved", result.cases.size() - result.unsolved.size())
      .add_pairs("lengths", result.lengths, "length", "cases")
      .add("unsolved", result.unsolved)
      .add("cases", result.cases)
      .as_table();
}

}  // namespace twistbook::service
