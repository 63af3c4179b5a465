#include "service/jobs/apply.h"

#include "base/text.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/mc4d_log.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "service/lines.h"
#include "service/parts/answers.h"
#include "service/parts/cases.h"
#include "service/record.h"
#include "solver/lookup/lookup.h"
#include "solver/solve/method/holding.h"

namespace twistbook::service {
namespace {

void describe_string(const Puzzle& puzzle, const Moves& moves, ApplyResult& result) {
  result.moves = format_moves(puzzle, moves);
  result.htm = puzzle.length_of(moves, Metric::htm);
  result.qtm = puzzle.length_of(moves, Metric::qtm);
  result.stm = puzzle.length_of(moves, Metric::stm);
  Moves cancelled;
  append_cancelling(puzzle, cancelled, moves);
  if (cancelled != moves) result.cancelled = format_moves(puzzle, cancelled);
  result.commutator = commutator_form(puzzle, moves);
  result.inverse = format_moves(puzzle, invert(puzzle, moves));
}

void describe_effect(const Puzzle& puzzle, const Effect& effect, ApplyResult& result) {
  result.cycles = format_cycles(puzzle.layout(), effect);
  result.changes = describe_cycles(puzzle.layout(), effect);
  result.order = effect.order();
  result.solved = looks_solved(puzzle, effect);
  if (!puzzle.spec().facelets.empty()) result.facelets = format_facelets(puzzle, effect);
  // A Reid string cannot show moved centres.
  const bool moves_centres = puzzle.spec().frame_is_centres &&
                             (puzzle.layout().moved_by(effect) & puzzle.spec().frame).any();
  if (!puzzle.spec().cubies.empty() && !moves_centres)
    result.cubies = format_cubies(puzzle, effect);
  result.permutation = effect.numbers();
  result.last_layer = describe_last_layer(puzzle, effect);
}

/// Free turns at the string's ends cost nothing, as in a ranked result.
void describe_ease(const ApplyRequest& request, const Call& call, const Models& models,
                   const Moves& moves, ApplyResult& result) {
  const Puzzle& puzzle = call.puzzle();
  const Moves free = read_free_turns(call, request.free).moves();
  const auto is_paid = [&](MoveId move) { return std::ranges::count(free, move) == 0; };
  const auto begin = std::ranges::find_if(moves, is_paid);
  const auto end = std::max(begin, std::find_if(moves.rbegin(), moves.rend(), is_paid).base());
  const Hands& hands = models.hands(
      read_solving(request, !free.empty()).value_or(models.likely_for(puzzle.effect_of(moves))));
  result.cost = hands.cost_of({begin, end});
  result.hands = hands.weights().name;
  for (const size_t place : hands.regrips_in({begin, end}))
    result.regrips.push_back(place + static_cast<size_t>(begin - moves.begin()));
  Texts words;
  for (size_t at = 0; at < moves.size(); ++at) {
    if (std::ranges::binary_search(result.regrips, at)) words.emplace_back("|");
    words.push_back(puzzle.moves()[moves[at]].name);
  }
  result.gripped = join(words, " ");
}

/// What is stored for the effect. A string can be explained without it, so a fault is only a
/// remark.
CaseAnswers stored_equivalents(Call& call, const MoveSet& moves, const Effect& effect) {
  try {
    if (call.library().find_puzzle(call.puzzle()) == 0) return {};
    const LookupSettings settings{.search = {.sources = SetSettings::Sources::stored},
                                  .any_grip = true};
    return Lookup(call.processes(), moves, settings, call, call.stop())
        .find_stored({effect})
        .value_or(CaseAnswers());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage)
      call.note(fmt::format("the library is left out: {}", error.what()));
    return {};
  }
}

ApplyResult explain(const ApplyRequest& request, Call& call, const Models& models,
                    const Moves& moves) {
  const Puzzle& puzzle = call.puzzle();
  const Effect change = puzzle.effect_of(moves);
  const Effect effect = read_start(call, request).then(change);

  ApplyResult result;
  result.metric = metric_name(call.metric());
  result.length = puzzle.length_of(moves, call.metric());
  describe_string(puzzle, moves, result);
  describe_effect(puzzle, effect, result);
  describe_ease(request, call, models, moves, result);
  result.which_case = call.case_names().solved_by(change);
  if (const std::optional<LetterScheme> letters = read_letters(call, request)) {
    result.letters = letters->format(effect);
    result.memo = letters->format(effect.inverse());
  }
  result.picture = call.picture(effect, read_goal(call, {}));

  const MoveSet usual = call.read_move_set({});
  CaseAnswers stored = stored_equivalents(call, usual, change);
  std::erase_if(stored.answers,
                [&](const Answer& answer) { return answer.length >= result.length; });
  result.proven_shortest =
      stored.answers.empty() && is_proven_shortest(usual, moves, stored.lower_bound);
  result.shorter = AnswerWriter(puzzle).describe(stored.answers);
  return result;
}

}  // namespace

void declare(Form& form, ApplyRequest& request) {
  form.subject("moves", &request.moves, "MOVES");
  form.add("log", &request.log, "FILE", "The twists of an MC4D log").local();
  form.add("input", &request.input, "FILE", "Strings, one line each; - is standard input")
      .local()
      .excludes({"log"});
  declare_letters(form, request);
  form.add("state", &request.state, "STATE", "Start from this state, which must be possible");
  declare_face_order(form, request);
  declare_hands(form, request.hands, "gives the cost");
  form.add("free", &request.free, "U", "A turn that costs nothing at either end");
}

ApplyResult run(const ApplyRequest& request, Call& call) {
  if (request.log || request.input ? request.moves.has_value() : !request.moves && !request.state)
    reject("apply needs a string of moves, or else ‹log› or ‹input›");
  check_hands(call, request.hands);
  check_face_order(call, request);
  const Models models(call.puzzle(), request.hands);
  const Puzzle& puzzle = call.puzzle();
  const Moves moves = request.log
                          ? parse_log(puzzle, {*request.log, read_input(*request.log)}).all()
                          : call.read_moves(request.moves.value_or(""));
  if (!request.input) return explain(request, call, models, moves);
  const LineHandler explain_line = [&](const InputLine& line, size_t) {
    return explain(request, call, models, call.read_moves(line.text));
  };
  ApplyResult result;
  static_cast<Reply&>(result) =
      answer_lines(call, input_lines(read_input(*request.input)), nullptr, explain_line);
  return result;
}

void write(const ApplyResult& result, Record& record) {
  record.add("moves", result.moves)
      .add("length", result.length)
      .add_as<std::map<std::string, int>>(
          "lengths", {{"htm", result.htm}, {"qtm", result.qtm}, {"stm", result.stm}})
      .add("cost", result.cost)
      .add("hands", result.hands)
      .add("regrips", result.regrips)
      .add_some("cancelled", result.cancelled)
      .add_some("commutator", result.commutator)
      .add("inverse", result.inverse)
      .add("cycles", result.cycles)
      .add("changes", result.changes)
      .add_some("case", result.which_case)
      .add_some("letters", result.letters)
      .add_some("memo", result.memo)
      .add("order", result.order)
      .add("solved", result.solved)
      .add_some("facelets", result.facelets)
      .add_some("cubies", result.cubies)
      .add("permutation", result.permutation)
      .add_some("last_layer", result.last_layer)
      .add("proven_shortest", result.proven_shortest)
      .add("shorter", result.shorter);
}

}  // namespace twistbook::service
