#include "base/text.h"
#include "cli/answer_output.h"
#include "cli/batch.h"
#include "cli/case_options.h"
#include "cli/commands.h"
#include "cli/state_text.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/mc4d_log.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "solver/lookup/lookup.h"
#include "solver/method/holding.h"

namespace twistbook::cli {
namespace {

Json describe_string(const Context& context, const Moves& moves, const Effect& effect) {
  const Puzzle& puzzle = context.puzzle();
  Json json = {{"moves", format_moves(puzzle, moves)}, {"length", puzzle.length_of(moves, context.metric())}};
  for (const Metric metric : {Metric::htm, Metric::qtm, Metric::stm})
    json["lengths"][metric_name(metric)] = puzzle.length_of(moves, metric);
  Moves cancelled;
  append_cancelling(puzzle, cancelled, moves);
  if (cancelled != moves) json["cancelled"] = format_moves(puzzle, cancelled);
  if (const std::string form = commutator_form(puzzle, moves); !form.empty()) json["commutator"] = form;
  json.update({{"inverse", format_moves(puzzle, invert(puzzle, moves))},
               {"cycles", format_cycles(puzzle.layout(), effect)},
               {"changes", describe_cycles(puzzle.layout(), effect)}});
  if (const std::optional<LetterScheme> letters = read_letters(context))
    json["letters"] = letters->format(effect);
  json.update({{"order", effect.order()}, {"solved", looks_solved(puzzle, effect)}});
  if (!puzzle.spec().facelets.empty()) json["facelets"] = format_facelets(puzzle, effect);
  // A Reid string cannot show moved centres.
  if (!puzzle.spec().cubies.empty() &&
      (!puzzle.spec().frame_is_centres || (puzzle.layout().moved_by(effect) & puzzle.spec().frame).none()))
    json["cubies"] = format_cubies(puzzle, effect);
  return json;
}

/// What is stored for the effect. A string can be explained without it, so a fault is only a remark.
CaseAnswers stored_equivalents(Context& context, const Effect& effect) {
  try {
    if (context.library().find_puzzle(context.puzzle()) == 0) return {};
    LookupSettings settings{{.stored_only = true}};
    settings.any_grip = true;
    return Lookup(context.processes(), context.moves(), settings, context.progress(), context.stop())
        .find_quickly(effect)
        .value_or(CaseAnswers());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage)
      context.progress().note(fmt::format("the library is left out: {}", error.what()));
    return {};
  }
}

std::string labelled(const std::string& label, const std::string& value) {
  return fmt::format("{:11} {}", label, value);
}

}  // namespace

ExitCode apply_command(Context& context) {
  const Options& options = context.options();
  const std::optional<std::string>& log = options.log;
  if (log ? !options.words.empty() : options.words.empty() && !options.state)
    reject("apply needs a string of moves, or else --log");
  const Puzzle& puzzle = context.puzzle();
  const Moves moves =
      log ? parse_log(puzzle, {*log, read_input(*log)}).all() : context.read_moves(context.typed());
  const Effect change = puzzle.effect_of(moves);
  const Effect effect = read_start(context).then(change);
  Json json = describe_string(context, moves, effect);
  std::vector<std::string> lines;
  for (const auto& field : json.items()) {
    const Json& value = field.value();
    if (field.key() == "lengths") {
      lines.back() = labelled("length", fmt::format("{} htm, {} qtm, {} stm", value["htm"].dump(),
                                                    value["qtm"].dump(), value["stm"].dump()));
    } else {
      lines.push_back(labelled(field.key(), value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }

  CaseAnswers stored = stored_equivalents(context, change);
  const int length = puzzle.length_of(moves, context.metric());
  std::erase_if(stored.answers, [&](const Answer& answer) { return answer.length >= length; });
  const bool is_proven =
      stored.answers.empty() && is_proven_shortest(context.moves(), moves, stored.lower_bound);
  AnswerWriter writer(context);
  if (options.json) {
    json["permutation"] = std::vector<int>(effect.data(), effect.data() + effect.size());
    if (const std::string layer = describe_last_layer(puzzle, effect); !layer.empty())
      json["last_layer"] = layer;
  }
  json.update({{"proven_shortest", is_proven}, {"shorter", writer.json(stored.answers)}});
  for (const Answer& answer : stored.answers)
    lines.push_back(labelled(&answer == stored.answers.data() ? "shorter" : "",
                             writer.spelling(answer) + "  // " + writer.remark(answer, {})));
  if (stored.answers.empty())
    lines.push_back(labelled(
        "shorter", is_proven ? "none: it is proven shortest" : "none stored; `lookup --like` searches"));
  context.print(json, picture_for_terminal(puzzle, effect, read_goal(context)) + join(lines, "\n"));
  return kDone;
}

}  // namespace twistbook::cli
