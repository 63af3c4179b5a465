#include <deque>

#include "base/parallel.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/answer_output.h"
#include "cli/batch.h"
#include "cli/case_options.h"
#include "cli/commands.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "solver/lookup/lookup.h"

namespace twistbook::cli {
namespace {

/// Replaying a row takes about as long as a third of a query.
constexpr uint64_t kRowsWorthReadingForLine = 3;

LookupSettings read_settings(const Context& context, const Hands* hands) {
  const Options& options = context.options();
  LookupSettings settings{read_set_settings(context, hands, kDefaultLimit)};
  if (options.time) settings.seconds = parse_seconds(*options.time);
  settings.keeps_time = options.time.has_value();
  settings.any_grip = !options.moves;
  settings.ignored = read_pieces(context, options.ignore);
  settings.oriented = read_pieces(context, options.orient);
  settings.free = read_free_turns(context);
  return settings;
}

Effect read_line(const Context& context, const std::string& text) {
  return looks_like_state(context.puzzle(), text) ? context.read_state(text)
                                                  : parse_cycles(context.puzzle().layout(), text);
}

/// Says what a lookup found. For one thread.
class Reporter {
 public:
  Reporter(const Context& context, ProcessTable& processes, const Lookup& lookup, const Hands* hands)
      : context_(context),
        lookup_(lookup),
        puzzle_(context.puzzle()),
        hands_(hands),
        letters_(read_letters(context)),
        writer_(context),
        sheets_(processes),
        has_sheets_(sheets_.has_any()) {
    const auto mirror = std::ranges::find(puzzle_.symmetries(), true, &Symmetry::mirror);
    if (context.options().with_mirror && mirror == puzzle_.symmetries().end())
      reject("the {} has no mirror image", puzzle_.name());
    if (context.options().with_mirror) mirror_ = &*mirror;
  }

  const std::optional<LetterScheme>& letters() const { return letters_; }

  std::string report(const Effect& effect, const CaseAnswers& found, bool in_brief) {
    const bool as_json = context_.options().json;
    Json json;
    std::vector<std::string> lines;
    if (!as_json && in_brief) return line_for(found.answers.front(), found.lower_bound);
    as_json ? add_fields(effect, found, json) : add_lines(effect, found, letters_ ? "" : nullptr, lines);
    for (const auto& [name, symmetry] :
         {std::pair{"inverse", static_cast<const Symmetry*>(nullptr)}, {"mirror", mirror_}}) {
      if (std::string_view(name) == "inverse" ? !context_.options().with_inverse : symmetry == nullptr)
        continue;
      const Effect image = symmetry != nullptr ? symmetry->image(effect) : effect.inverse();
      const CaseAnswers images = images_of(found, symmetry, lookup_.bounds_image(effect, symmetry));
      if (as_json) json[name]["cycles"] = format_cycles(puzzle_.layout(), image);
      as_json ? add_fields(image, images, json[name]) : add_lines(image, images, name, lines);
    }
    return as_json ? json_text(json) : join(lines, "\n");
  }

 private:
  /// Through a mirror, or with null backwards.
  CaseAnswers images_of(CaseAnswers found, const Symmetry* mirror, bool keeps_proof) const {
    if (!keeps_proof) found.lower_bound = 0;
    for (Answer& answer : found.answers) {
      const Effect effect = puzzle_.effect_of(answer.whole());
      if (mirror == nullptr) std::swap(answer.first, answer.last);
      for (Moves* part : {&answer.first, &answer.moves, &answer.last})
        *part = mirror != nullptr ? image_of(puzzle_, *mirror, *part) : invert(puzzle_, *part);
      if (puzzle_.effect_of(answer.whole()) != (mirror != nullptr ? mirror->image(effect) : effect.inverse()))
        throw std::logic_error("an answer's image does not replay");
      answer.proven_shortest = answer.proven_shortest && keeps_proof;
      if (hands_ != nullptr) answer.cost = hands_->cost_of(answer.moves);
    }
    if (hands_ != nullptr) std::ranges::stable_sort(found.answers, {}, &Answer::cost);
    return found;
  }

  std::vector<Algorithm> own_algorithms(const Effect& effect) {
    return has_sheets_ ? sheets_.performing(effect) : std::vector<Algorithm>();
  }

  void add_fields(const Effect& effect, const CaseAnswers& found, Json& json) {
    if (json.is_null()) json = Json::object();
    json.get_ref<Json::object_t&>().reserve(8);
    json["results"] = writer_.json(found.answers);
    json["lower_bound"] = found.lower_bound;
    if (letters_) json["letters"] = letters_->format(effect);
    for (const Algorithm& own : own_algorithms(effect))
      json["yours"].push_back({{"sheet", own.sheet}, {"name", own.name}, {"spelling", own.spelling}});
  }

  std::string line_for(const Answer& answer, std::optional<int> lower_bound) {
    return writer_.spelling(answer) + "  // " + writer_.remark(answer, lower_bound);
  }

  void add_lines(const Effect& effect, const CaseAnswers& found, const char* heading,
                 std::vector<std::string>& lines) {
    if (heading != nullptr) {
      lines.push_back(fmt::format("{}// {}{}{}{}", lines.empty() ? "" : "\n", heading,
                                  *heading == '\0' ? "" : ": ", format_cycles(puzzle_.layout(), effect),
                                  letters_ ? ", letters " + letters_->format(effect) : ""));
    }
    for (const Answer& answer : found.answers)
      lines.push_back(line_for(
          answer, &answer == found.answers.data() ? std::optional(found.lower_bound) : std::nullopt));
    for (const Algorithm& own : own_algorithms(effect))
      lines.push_back(fmt::format("{}  // yours: {}{}{}", on_one_line(own.spelling), own.sheet,
                                  own.name.empty() ? "" : ", ", own.name));
  }

  const Context& context_;
  const Lookup& lookup_;
  const Puzzle& puzzle_;
  const Hands* hands_;
  const Symmetry* mirror_ = nullptr;
  std::optional<LetterScheme> letters_;
  AnswerWriter writer_;
  SheetTable sheets_;
  bool has_sheets_;
};

/// One thread's own connection to the library, for stored answers.
struct StoredReader {
  StoredReader(Context& context, const LookupSettings& settings)
      : library(context.library().path()),
        processes(library, context.puzzle()),
        lookup(processes, context.moves(), settings, context.progress(), context.stop()),
        reporter(context, processes, lookup, settings.search.ranking.hands) {}

  Library library;
  ProcessTable processes;
  Lookup lookup;
  Reporter reporter;
};

ExitCode look_up_lines(Context& context, const std::vector<InputLine>& lines, const LookupSettings& settings,
                       Lookup& lookup, Reporter& reporter) {
  // The readers take in the ledger before the rows, so that they never prove more than their rows can bear
  // out.
  std::deque<StoredReader> readers;
  for (size_t worker = 0; worker < worker_count(); ++worker) readers.emplace_back(context, settings);
  const auto snapshot = context.processes().take_snapshot(kRowsWorthReadingForLine * lines.size());
  for (StoredReader& reader : readers) reader.processes.read_from(snapshot);
  return answer_lines(
      context, lines,
      [&](const InputLine& line, size_t worker) -> std::optional<std::string> {
        const Effect effect = read_line(context, line.text);
        const std::optional<CaseAnswers> found = readers[worker].lookup.find_quickly(effect);
        return found ? std::optional(readers[worker].reporter.report(effect, *found, true)) : std::nullopt;
      },
      [&](const InputLine& line) {
        const Effect effect = read_line(context, line.text);
        return reporter.report(effect, lookup.find(effect), true);
      });
}

Effect read_effect(Context& context, const std::optional<LetterScheme>& letters) {
  const Options& options = context.options();
  if (options.like) return context.puzzle().effect_of(context.read_moves(*options.like));
  if (options.state) return context.read_state(*options.state);
  if (!options.letters) return read_line(context, context.typed());
  if (!letters) reject("--letters needs --buffer, as in --buffer UF or --buffer UFR");
  return letters->parse(*options.letters);
}

}  // namespace

ExitCode lookup_command(Context& context) {
  context.require_one_subject("CYCLES, --like, --state, --letters and --input");
  const std::unique_ptr<Hands> hands = read_hands(context);
  const LookupSettings settings = read_settings(context, hands.get());
  Lookup lookup(context.processes(), context.moves(), settings, context.progress(), context.stop());
  Reporter reporter(context, context.processes(), lookup, hands.get());
  if (const std::optional<std::string>& input = context.options().input; input)
    return look_up_lines(context, input_lines(read_input(*input)), settings, lookup, reporter);
  const Effect effect = read_effect(context, reporter.letters());
  const std::string report = reporter.report(effect, lookup.find(effect), false);
  context.print_text((context.options().json
                          ? ""
                          : picture_for_terminal(context.puzzle(), effect.inverse(), lookup.goal())) +
                     report);
  return context.stop().interrupted() ? kInterrupted : kDone;
}

}  // namespace twistbook::cli
