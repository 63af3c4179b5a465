#include "base/text.h"
#include "base/text_file.h"
#include "base/units.h"
#include "cli/answer_output.h"
#include "cli/case_options.h"
#include "cli/commands.h"
#include "cli/export.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "sheets/grid.h"
#include "solver/sets/named_sets.h"

namespace twistbook::cli {
namespace {

/// Measured, for a string that is stored, spelt out and printed.
constexpr double kSecondsToReportString = 1.5e-5;

CaseSet described_set(const Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  const PieceSet kept = read_pieces(context, options.keep);
  const PieceSet ignored = read_pieces(context, options.ignore);
  if ((kept & (ignored | read_pieces(context, options.orient))).any())
    reject("a piece of --keep is in --ignore or --orient too");
  CaseSet set{"case", Goal(puzzle.layout()).with_home(kept | (puzzle.spec().frame & ~ignored)),
              read_goal(context), read_free_turns(context)};
  list_cases(puzzle, set);
  return set;
}

std::vector<CaseSet> read_sets(const Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (options.words.size() != (options.keep ? 0 : 1)) {
    reject("generate needs one set ({}{}3-cycles, or a file), or else --keep",
           join(builtin_sets(puzzle), ", "), builtin_sets(puzzle).empty() ? "" : ", ");
  }
  const std::vector<size_t> orbits = orbits_of_cycles(puzzle, context.typed());
  if (orbits.empty() && options.buffer) reject("--buffer is for 3-cycles");
  if (options.keep) return {described_set(context)};
  if (options.ignore || options.orient) reject("--ignore and --orient go with --keep, not with a named set");
  if (orbits.empty()) return {load_set(puzzle, context.typed(), options.free == "none" ? "" : options.free)};
  if (options.free) reject("3-cycles have no free turn");
  const std::optional<LetterScheme> letters = read_letters(context);
  std::vector<CaseSet> sets;
  for (const size_t orbit : orbits) {
    if (!letters || puzzle.layout().pieces()[puzzle.layout().piece_of(letters->buffer())].orbit == orbit)
      sets.push_back(three_cycles(puzzle, orbit, letters ? &*letters : nullptr));
  }
  if (sets.empty()) reject("the buffer is not among the pieces of {}", context.typed());
  return sets;
}

/// Gathers the cases of one or more sets as JSON, as text and as a sheet.
class SetReport {
 public:
  SetReport(Context& context, std::string sheet)
      : context_(context), writer_(context), sheet_(std::move(sheet)) {}

  /// What there is no time to describe is left out, down to the best string of each case.
  void add(const CaseSet& set, std::vector<CaseAnswers> found, const Stop& stop) {
    const auto count_strings = [&](size_t limit) {
      size_t count = 0;
      for (const CaseAnswers& one : found) count += std::min(limit, one.answers.size());
      return static_cast<double>(count);
    };
    const double affordable = (stop.seconds_left() + kSecondsOver) / kSecondsToReportString;
    size_t limit = static_cast<size_t>(context_.options().limit.value_or(1));
    while (limit > 1 && count_strings(limit) > affordable) --limit;
    if (count_strings(limit) < count_strings(SIZE_MAX))
      context_.progress().note(fmt::format(
          "there is time to list only {} for each case: give a longer --time", counted(limit, "string")));
    for (CaseAnswers& one : found) one.answers.resize(std::min(limit, one.answers.size()));
    if (!writer_.prepare(found, stop.sooner_by(count_strings(limit) * kSecondsToReportString - kSecondsOver)))
      context_.progress().note(
          "there was no time to write every string as a commutator: give a longer --time");
    for (size_t which = 0; which < found.size(); ++which) add(set.cases[which], found[which]);
  }

  void add(const Case& one, const CaseAnswers& found) {
    const Options& options = context_.options();
    const std::string cycles = format_cycles(context_.puzzle().layout(), one.state.inverse());
    Json& entry = cases_.emplace_back(Json{{"name", one.name}, {"cycles", cycles}});
    if (options.json) entry["results"] = writer_.json(found.answers);
    entry["lower_bound"] = found.lower_bound;
    for (const Answer& answer : found.answers) {
      if (options.sheet || options.output)
        algorithms_.push_back({sheet_, one.name, writer_.spelling(answer), answer.whole()});
      if (options.json || options.output) continue;
      const bool is_best = &answer == found.answers.data();
      text_ += fmt::format("{}  // {}: {}\n", writer_.spelling(answer), on_one_line(one.name),
                           writer_.remark(answer, is_best ? std::optional(found.lower_bound) : std::nullopt));
    }
    if (!found.answers.empty()) {
      ++lengths_[found.answers.front().length];
      return;
    }
    const std::string reason = found.possible ? fmt::format("none is under {} moves", found.lower_bound)
                                              : "impossible with these moves";
    unsolved_.push_back(
        {{"name", one.name}, {"cycles", cycles}, {"possible", found.possible}, {"message", reason}});
    unsolved_text_ += fmt::format("// unsolved: {}, {}: {}\n", on_one_line(one.name), cycles, reason);
  }

  const std::vector<Algorithm>& algorithms() const { return algorithms_; }
  bool is_complete() const { return unsolved_.empty(); }

  /// For the last use of the report.
  Json take_json() {
    Json lengths = Json::array();
    for (const auto& [length, count] : lengths_) lengths.push_back({{"length", length}, {"cases", count}});
    Json json = {{"count", cases_.size()},
                 {"solved", cases_.size() - unsolved_.size()},
                 {"lengths", lengths},
                 {"unsolved", unsolved_}};
    json["cases"] = std::move(cases_);
    return json;
  }

  std::string text(bool with_cases) const {
    std::vector<std::string> counts;
    counts.reserve(lengths_.size());
    for (const auto& [length, count] : lengths_) counts.push_back(fmt::format("{} of {}", count, length));
    return fmt::format("{}{}// {} of {} cases solved{}{}", with_cases ? text_ : "", unsolved_text_,
                       cases_.size() - unsolved_.size(), cases_.size(),
                       counts.empty() ? "" : ": " + join(counts, ", "),
                       counts.empty() ? "" : fmt::format(" {}", metric_name(context_.metric())));
  }

 private:
  /// So that a search which uses all its time still has a full report.
  static constexpr double kSecondsOver = 0.3;

  Context& context_;
  AnswerWriter writer_;
  std::string sheet_;
  Json cases_ = Json::array();
  Json unsolved_ = Json::array();
  std::map<int, size_t> lengths_;
  std::string text_;
  std::string unsolved_text_;
  std::vector<Algorithm> algorithms_;
};

}  // namespace

ExitCode generate_command(Context& context) {
  const Options& options = context.options();
  if (options.format && !options.output) reject("--format needs --output");
  if (options.sheet && (trim(*options.sheet).empty() || options.sheet->size() > kMaxNameBytes))
    reject("--sheet needs a name of 1 to {} bytes", kMaxNameBytes);
  const SheetFormat format = read_sheet_format(context);
  const Stop stop = options.time ? context.stop().within(parse_seconds(*options.time)) : context.stop();
  const MoveSet moves = context.moves();
  const std::unique_ptr<Hands> hands = read_hands(context);
  SetSettings settings = read_set_settings(context, hands.get(), 1);
  settings.improve = true;
  settings.memory = context.memory();
  const std::vector<CaseSet> sets = read_sets(context);

  SetReport report(context, std::string(trim(on_one_line(options.sheet.value_or(sets.front().name)))));
  for (const CaseSet& set : sets) {
    const double reporting =
        static_cast<double>(set.cases.size() * settings.ranking.limit) * kSecondsToReportString;
    const Stop searching = stop.sooner_by(std::min(reporting, stop.seconds_left() / 3));
    report.add(set, answer_cases(context.processes(), moves, set, settings, context.progress(), searching),
               stop);
  }
  if (options.sheet) {
    const Library::Writing writing(context.library(), "generate", Stop());
    SheetTable(context.processes()).add(report.algorithms());
  }
  if (options.output)
    write_text_file(*options.output, [&](std::ostream& out) {
      write_sheet(context.puzzle(), report.algorithms(), format, context.metric(), sets.front().after, out);
    });
  const std::string text = report.text(!options.output);
  context.print(report.take_json(), text);
  if (context.stop().interrupted()) return kInterrupted;
  return report.is_complete() ? kDone : kNothingFound;
}

}  // namespace twistbook::cli
