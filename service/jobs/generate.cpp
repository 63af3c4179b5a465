#include "service/jobs/generate.h"

#include "base/text.h"
#include "base/text_file.h"
#include "macrodb/runs.h"
#include "notation/cycles.h"
#include "service/parts/answers.h"
#include "service/parts/cases.h"
#include "service/record.h"
#include "sheets/grid.h"
#include "solver/sets/named_sets.h"

namespace twistbook::service {
namespace {

/// Measured, for a string that is stored, spelt out and printed.
constexpr double kSecondsToReportString = 1.5e-5;
/// So that a search which uses all its time still has a full report.
constexpr double kSecondsOverToReport = 0.3;

CaseSet described_set(const GenerateRequest& request, const Call& call) {
  const Puzzle& puzzle = call.puzzle();
  const PieceSet kept = call.read_pieces(request.keep);
  const PieceSet ignored = call.read_pieces(request.ignore);
  if ((kept & (ignored | call.read_pieces(request.orient))).any())
    reject("a piece of ‹keep› is in ‹ignore› or ‹orient› too");
  CaseSet set{"case", Goal(puzzle.layout()).with_home(kept | (puzzle.spec().frame & ~ignored)),
              read_goal(call, request), read_free_turns(call, request.free)};
  list_cases(puzzle, set);
  return set;
}

std::vector<CaseSet> read_sets(const GenerateRequest& request, const Call& call) {
  const Puzzle& puzzle = call.puzzle();
  if (request.set.has_value() == request.keep.has_value()) {
    reject("generate needs one set ({}{}3-cycles, or a file), or else ‹keep›",
           join(builtin_sets(puzzle), ", "), builtin_sets(puzzle).empty() ? "" : ", ");
  }
  const std::string name = request.set.value_or("");
  const std::vector<size_t> orbits = orbits_of_cycles(puzzle, name);
  if (orbits.empty() && request.buffer) reject("‹buffer› is for 3-cycles");
  if (request.keep) return {described_set(request, call)};
  if (request.ignore || request.orient)
    reject("‹ignore› and ‹orient› go with ‹keep›, not with a named set");
  if (orbits.empty()) return {load_set(puzzle, name, request.free == "none" ? "" : request.free)};
  if (request.free) reject("3-cycles have no free turn");
  const std::optional<LetterScheme> letters = read_letters(call, request);
  std::vector<CaseSet> sets;
  for (const size_t orbit : orbits) {
    if (!letters ||
        puzzle.layout().pieces()[puzzle.layout().piece_of(letters->buffer())].orbit == orbit)
      sets.push_back(three_cycles(puzzle, orbit, letters ? &*letters : nullptr));
  }
  if (sets.empty()) reject("the buffer is not among the pieces of {}", name);
  return sets;
}

/// What there is no time to describe is left out, down to the best string of each case.
void fit_into_time(std::vector<CaseAnswers>& found, size_t limit, AnswerWriter& writer, Call& call,
                   const Stop& stop) {
  const auto count_strings = [&](size_t most) {
    size_t count = 0;
    for (const CaseAnswers& one : found) count += std::min(most, one.answers.size());
    return static_cast<double>(count);
  };
  const double affordable = (stop.seconds_left() + kSecondsOverToReport) / kSecondsToReportString;
  while (limit > 1 && count_strings(limit) > affordable) --limit;
  if (count_strings(limit) < count_strings(SIZE_MAX))
    call.note(fmt::format("there is time to list only {} for each case: give a longer ‹time›",
                          counted(limit, "string")));
  for (CaseAnswers& one : found) one.answers.resize(std::min(limit, one.answers.size()));
  if (!writer.prepare(found, stop.sooner_by(count_strings(limit) * kSecondsToReportString -
                                            kSecondsOverToReport)))
    call.note("there was no time to write every string as a commutator: give a longer ‹time›");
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
  form.subject("set", &request.set, "SET: a built-in one such as pll, or 3-cycles, or a file")
      .single();
  form.add("keep", &request.keep, "PIECES",
           "In place of a SET: these stay, and the rest is to be solved");
  declare_answers(form, request);
  declare_memory(form, request);
  form.number("limit", request.limit, 1, 1000, "Strings for each case (default 1)");
  form.number("depth", request.depth, 0, kMaxDepth - 1, "The longest strings to search");
  form.add("time", &request.time, "5m",
           "Stop after this long; the same command goes on from there");
  form.add("sheet", &request.sheet, "NAME", "Also add the strings to this sheet in the library");
  declare_output(form, request);
  form.find("format")->needs("output");
}

GenerateResult run(const GenerateRequest& request, Call& call) {
  if (request.sheet && (trim(*request.sheet).empty() || request.sheet->size() > kMaxNameBytes))
    reject("‹sheet› needs a name of 1 to {} bytes", kMaxNameBytes);
  const SheetFormat format = read_sheet_format(call, request).value_or(SheetFormat::csv);
  const Stop stop = call.stop_within(request.time);
  const MoveSet moves = call.read_move_set(request.moves);
  const std::unique_ptr<Hands> hands = read_hands(call, request.rank, request.hands);
  SetSettings settings = read_set_settings(call, request, hands.get(), 1);
  settings.improve = true;
  settings.depth = request.depth.value_or(kMaxDepth);
  const std::vector<CaseSet> sets = read_sets(request, call);
  const std::string sheet(trim(on_one_line(request.sheet.value_or(sets.front().name))));

  const Run history(call.library(), "generate");
  GenerateResult result;
  std::vector<Algorithm> algorithms;
  AnswerWriter writer(call.puzzle());
  for (const CaseSet& set : sets) {
    const double reporting =
        static_cast<double>(set.cases.size() * settings.ranking.limit) * kSecondsToReportString;
    const Stop searching = stop.sooner_by(std::min(reporting, stop.seconds_left() / 3));
    std::vector<CaseAnswers> found =
        answer_cases(call.processes(), moves, set, settings, call, searching);
    fit_into_time(found, settings.ranking.limit, writer, call, stop);
    for (size_t which = 0; which < found.size(); ++which) {
      const Case& one = set.cases[which];
      const std::vector<Answer>& answers = found[which].answers;
      std::vector<FoundString> strings = writer.describe(answers);
      for (size_t rank = 0; rank < answers.size() && (request.sheet || request.output); ++rank)
        algorithms.push_back({sheet, one.name, strings[rank].spelling, answers[rank].whole()});
      add_case({one.name, format_cycles(call.puzzle().layout(), one.state.inverse()),
                std::move(strings), found[which].lower_bound},
               found[which].possible, result);
    }
  }
  if (request.sheet) {
    const Library::Writing writing(call.library(), "generate", Stop());
    SheetTable(call.processes()).add(algorithms);
  }
  if (request.output) {
    write_text_file(*request.output, [&](std::ostream& out) {
      write_sheet(call.puzzle(), algorithms, format, call.metric(), sets.front().after, out);
    });
    result.was_written = true;
  }
  return result;
}

void write(const GenerateResult::Case& one, Record& record) {
  record.add("name", one.name)
      .add("cycles", one.cycles)
      .add_list("results", one.results)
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
      .add_table("lengths", result.lengths, "length", "cases")
      .add_list("unsolved", result.unsolved)
      .add_list("cases", result.cases);
}

}  // namespace twistbook::service
