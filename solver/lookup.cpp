#include "solver/lookup.h"

#include <algorithm>

#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "solver/grow.h"
#include "solver/layered.h"

namespace twistbook {
namespace {

/// The puzzle's default method, with its own moves if they are allowed and otherwise with those that are.
Method method_within(const MoveSet& moves) {
  Method method = load_method(moves.puzzle(), "");
  if (moves.contains_all(method.moves.moves())) return method;
  return load_method(moves.puzzle(), "", moves.text());
}

}  // namespace

struct Lookup::Composer {
  Method method;
  std::optional<MethodIndex> index = std::nullopt;
  std::unique_ptr<LayeredSolver> solver = nullptr;
};

Lookup::Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
               SearchObserver& observer, const Stop& stop)
    : processes_(processes),
      moves_(moves),
      settings_(settings),
      observer_(observer),
      stop_(stop),
      legality_(moves),
      goal_(goal_with_exceptions(moves.puzzle().layout(), settings.ignored, settings.oriented)),
      stored_(processes, moves) {}

Lookup::~Lookup() = default;

Lookup::Target Lookup::reachable_form(const Effect& effect) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Symmetry* const none = &puzzle.symmetries().front();
  if (legality_.can_make(effect)) return {effect, none, none};
  for (const Symmetry& grip : puzzle.symmetries()) {
    if (settings_.any_grip && !grip.mirror && legality_.can_make(grip.image(effect)))
      return {grip.image(effect), &grip, none};
  }
  const Symmetry* rotation = puzzle.net_rotation(effect);
  const Effect unrotated = rotation != nullptr ? effect.then(rotation->backward) : effect;
  // On a puzzle with no centres, a piece that the chosen moves never touch is a mistake and not a rotation.
  const bool may_rotate = puzzle.spec().frame_is_centres || settings_.any_grip;
  legality_.require(may_rotate ? unrotated : effect);
  return {unrotated, none, rotation};
}

/// With pieces ignored the effect need not be possible by itself, so only moved centres mean a rotation.
Lookup::Target Lookup::loose_form(const Effect& effect) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Symmetry* const none = &puzzle.symmetries().front();
  const Symmetry* rotation = puzzle.net_rotation(effect);
  const bool is_stuck =
      (puzzle.layout().moved_by(effect) & puzzle.spec().frame & ~moves_.touched() & ~settings_.ignored).any();
  if (rotation == nullptr || !is_stuck || goal_.image(*rotation) != goal_ || !settings_.free.moves().empty())
    return {effect, none, none};
  return {effect.then(rotation->backward), none, rotation};
}

std::optional<CaseAnswers> Lookup::find_quickly(const Effect& effect) {
  const SetSettings& search = settings_.search;
  if (!is_plain() || search.ranking.hands != nullptr || search.extra) return std::nullopt;
  const Target target = reachable_form(effect);
  StoredAnswers::Known known;
  processes_.library().database().transaction(
      [&] { known = stored_.about(target.effect, search.ranking.limit); });
  if (known.words.empty()) return std::nullopt;
  const bool wants_more = (search.improve && known.lower_bound < moves_.length_of(known.words.front())) ||
                          (search.fill && known.words.size() < search.ranking.limit);
  if (wants_more && !search.stored_only) return std::nullopt;
  CaseAnswers result{{}, known.lower_bound};
  for (const Word& word : known.words) {
    const int length = moves_.length_of(word);
    result.answers.push_back({word.moves(), length, length <= known.lower_bound});
  }
  present(effect, target, result);
  return result;
}

CaseAnswers Lookup::find(const Effect& effect) {
  if (std::optional<CaseAnswers> quick = find_quickly(effect)) return std::move(*quick);
  const Target target = is_plain() ? reachable_form(effect) : loose_form(effect);
  const CaseSet set = single_case(moves_.puzzle(), target.effect, goal_, settings_.free);
  CaseAnswers result =
      answer_cases(processes_, moves_, set, settings_.search, observer_, stop_.within(settings_.seconds))
          .front();
  if (!result.possible) explain_impossible(target.effect);
  if (result.answers.empty()) result.answers.push_back(compose(set, result.lower_bound));
  present(effect, target, result);
  return result;
}

void Lookup::explain_impossible(const Effect& effect) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Legality usual(MoveSet(puzzle, ""));
  if (!usual.group().solutions(goal_, {effect.inverse()}).front()) {
    // The whole effect would be an answer, so it is impossible too, and its cause is the best clue.
    try {
      usual.require(effect);
    } catch (const Error& error) {
      fail(ErrorKind::impossible, "{}; and what is left free does not make up for it", error.what());
    }
  }
  const PieceSet stuck = puzzle.layout().moved_by(effect) & ~moves_.touched() & ~settings_.ignored;
  fail(ErrorKind::impossible, "impossible: the moves {} {}", moves_.text(),
       stuck.any() ? "never touch " + puzzle.layout().format_pieces(stuck)
                   : "cannot do this, even with what is left free");
}

Answer Lookup::compose(const CaseSet& set, int lower_bound) {
  const std::string known = lower_bound > 1
                                ? fmt::format("it is possible, in no fewer than {} moves", lower_bound)
                                : "it is possible";
  if (settings_.search.stored_only)
    fail(ErrorKind::not_found, "the library has no string for this effect ({}): drop --stored-only to search",
         known);
  // Methods solve relative to the centres, so they cannot compose an effect that moves them.
  const Puzzle& puzzle = moves_.puzzle();
  const std::optional<Effect> completed =
      legality_.group().solutions(goal_, {set.cases.front().state}).front();
  const Effect effect = completed.value_or(puzzle.identity());
  const bool has_method = completed && (!puzzle.spec().frame_is_centres ||
                                        (puzzle.layout().moved_by(effect) & puzzle.spec().frame).none());
  try {
    if (has_method && !composer_ && !stop_.interrupted()) {
      auto composer = std::unique_ptr<Composer>(new Composer{method_within(moves_)});
      grow_starter(processes_, composer->method, settings_.search.memory, observer_, stop_);
      composer->solver =
          std::make_unique<LayeredSolver>(composer->index.emplace(processes_, composer->method, stop_));
      composer_ = std::move(composer);
    }
    if (has_method && composer_) {
      const Moves moves = composer_->solver->compose(effect);
      const int length = moves_.length_of(moves);
      return {moves, length, length <= lower_bound, Answer::Source::composed};
    }
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
  }
  fail(ErrorKind::not_found, "no string was found in time ({}): give a longer --time to search on from there",
       known);
}

void Lookup::present(const Effect& effect, const Target& target, CaseAnswers& result) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Symmetry& back = puzzle.symmetries()[target.grip->inverse];
  const Effect state = effect.inverse();
  for (Answer& answer : result.answers) {
    if (back.number != 0) answer.moves = image_of(puzzle, back, answer.moves);
    for (const MoveId move : target.rotation->notation.value_or(Moves{})) answer.moves.push_back(move);
    if (const Hands* hands = settings_.search.ranking.hands) answer.cost = hands->cost_of(answer.moves);
    if (!goal_.met_by(state.then(puzzle.effect_of(answer.whole()))))
      throw std::logic_error("an answer does not replay");
  }
  if (settings_.search.ranking.hands != nullptr) std::ranges::stable_sort(result.answers, {}, &Answer::cost);
}

}  // namespace twistbook
