#include "solver/lookup/lookup.h"

#include <algorithm>

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"

namespace twistbook {
namespace {

/// Composing from a library that is ready takes less, so this much is allowed after the search's
/// time.
constexpr double kSecondsToCompose = 0.8;
constexpr double kSecondsAfterComposing = 0.05;

Goal goal_of(const Layout& layout, const LookupSettings& settings) {
  const Goal goal = goal_with_exceptions(layout, settings.ignored, settings.oriented);
  return settings.alike ? goal.with_like_pieces_alike() : goal;
}

}  // namespace

Lookup::Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
               Progress& progress, const Stop& stop)
    : processes_(processes),
      moves_(moves),
      settings_(settings),
      progress_(progress),
      stop_(stop),
      grips_(moves_),
      usual_goal_(goal_of(moves.puzzle().layout(), settings)),
      stored_(processes, moves),
      composition_(processes, moves_, settings.search.memory, settings.keeps_time, progress),
      seconds_setting_up_(settings.keeps_time ? seconds_since(began_) : 0) {}

CaseAnswers Lookup::find(const Asked& asked) {
  const Deadlines time = start_clock();
  const Budget budget(time.outside);
  if (std::optional<CaseAnswers> stored = find_stored(asked)) return std::move(*stored);

  const Goal goal = goal_for(asked);
  const Symmetry& grip = grip_for(asked);
  CaseAnswers found = search(asked, goal, grip, time);
  if (!found.possible) explain_impossible(asked);
  if (found.answers.empty()) found.answers.push_back(compose(found, time.last_moment));

  const Hands* hands = hands_for(asked.effect);
  for (Answer& answer : found.answers) {
    answer = checked(std::move(answer), asked.effect, goal, grip);
    if (hands != nullptr) answer.cost = hands->cost_of(answer.moves);
  }
  if (hands != nullptr) std::ranges::stable_sort(found.answers, {}, &Answer::cost);
  return found;
}

Deadlines Lookup::start_clock() {
  const double seconds = std::max(0.0, settings_.seconds - std::exchange(seconds_setting_up_, 0));
  const Stop asked = stop_.within(seconds);
  if (!settings_.keeps_time) return {asked, asked, stop_, stop_};
  const bool must_prepare =
      !composition_.is_ready() && !moves_.puzzle().spec().default_method.empty();
  const Stop last_moment = stop_.within(seconds + kSecondsToCompose);
  // Composing has had most of the grace already.
  return {asked.sooner_by(must_prepare ? std::min(seconds / 2, kSecondsToCompose) : 0), asked,
          last_moment, last_moment.sooner_by(kSecondsOfGrace - kSecondsAfterComposing)};
}

std::optional<CaseAnswers> Lookup::find_stored(const Asked& asked) {
  const SetSettings& search = settings_.search;
  if (!is_plain(asked) || settings_.speller_for || search.extra) return std::nullopt;
  const Symmetry& grip = grip_for(asked);
  const Effect seen = grip.image(asked.effect);
  const std::vector<const Symmetry*> closings = grips_.closings_of(seen);
  if (closings.empty()) explain_impossible(asked);
  std::vector<StoredAnswers::Known> known;
  CaseAnswers result{{}, kMaxDepth};
  processes_.library().database().transaction([&] {
    for (const Symmetry* closing : closings) {
      known.push_back(stored_.about(seen.then(closing->backward), search.ranking.limit));
      result.lower_bound = std::min(result.lower_bound, known.back().lower_bound);
    }
  });
  for (size_t i = 0; i < closings.size(); ++i) {
    for (const Word& word : known[i].words) {
      result.answers.push_back({word.moves(), moves_.length_of(word),
                                is_proven_shortest(moves_, word, result.lower_bound)});
      result.answers.back().end_with(moves_.puzzle(), closings[i]->notation.value_or(Moves{}));
    }
  }
  if (result.answers.empty()) return std::nullopt;
  if (closings.size() > 1) std::ranges::stable_sort(result.answers, {}, &Answer::length);
  result.answers.resize(std::min(result.answers.size(),
                                 result.answers.front().length == 0 ? 1 : search.ranking.limit));
  const bool wants_more = !result.answers.front().proven_shortest ||
                          (search.fill && result.answers.size() < search.ranking.limit);
  if (wants_more && !search.is_stored_only()) return std::nullopt;
  for (Answer& answer : result.answers)
    answer = checked(std::move(answer), asked.effect, usual_goal_, grip);
  return result;
}

CaseAnswers Lookup::search(const Asked& asked, const Goal& goal, const Symmetry& grip,
                           const Deadlines& time) {
  SetSettings own = settings_.search;
  if (!own.is_patient()) own.patience = SetSettings::Patience::moment;
  if (settings_.speller_for) own.ranking.speller = settings_.speller_for(asked.effect);
  // A stored answer must not be worse than what an empty library would find in the same time.
  if (!settings_.speller_for || settings_.keeps_time)
    own.work_to_improve =
        std::max(own.work_to_improve,
                 kProbesPerSecond * static_cast<double>(worker_count()) * settings_.seconds);
  EffectQuestion question{moves_,         grip.image(asked.effect), goal,
                          settings_.free, is_plain(asked),          own};
  if (settings_.goes_on) {
    question.announce = [&](const Answer& answer, int lower_bound) {
      const Moves whole = checked(answer, asked.effect, goal, grip).whole();
      progress_.note(fmt::format(
          "so far: {}  // {} {}, and none is under {}",
          format_moves(moves_.puzzle(),
                       settings_.any_grip ? with_slices(moves_.puzzle(), whole) : whole),
          answer.length, metric_name(moves_.metric()), lower_bound));
    };
  }
  return EffectSearch(question, processes_, grips_, phases_, progress_).run(time);
}

Answer Lookup::compose(const CaseAnswers& found, const Stop& stop) {
  const std::string known =
      found.lower_bound > 1
          ? fmt::format("it is possible, in no fewer than {} moves", found.lower_bound)
          : "it is possible";
  if (settings_.search.is_stored_only())
    fail(ErrorKind::not_found,
         "the library has no string for this effect ({}): drop ‹stored_only› to search", known);
  if (const std::optional<Completion>& completion = found.completion) {
    if (const auto moves =
            composition_.perform(completion->effect, grips_.legality().group(), stop))
      return answer_by(moves_, *completion, *moves, found.lower_bound, Answer::Source::composed);
  }
  fail(ErrorKind::not_found,
       "no string was found in time ({}): give a longer ‹time› to search on from there{}", known,
       moves_.puzzle().layout().like_pieces().any() && !settings_.alike
           ? ", or ‹alike› if pieces that look alike may trade places"
           : "");
}

Answer Lookup::checked(Answer answer, const Effect& effect, const Goal& goal,
                       const Symmetry& grip) const {
  const Puzzle& puzzle = moves_.puzzle();
  if (grip.number != 0)
    answer.moves = image_of(puzzle, puzzle.symmetries()[grip.inverse], answer.moves);
  if (!goal.met_by(effect.inverse().then(puzzle.effect_of(answer.whole()))))
    throw std::logic_error("an answer does not replay");
  return answer;
}

/// For an effect that group theory has ruled out, with every free turn and closing rotation.
void Lookup::explain_impossible(const Asked& asked) const {
  const Puzzle& puzzle = moves_.puzzle();
  // With no centres, a piece that the chosen moves never touch is more likely a mistake than a
  // rotation.
  const Effect effect = puzzle.spec().frame_is_centres || settings_.any_grip
                            ? without_net_rotation(puzzle, asked.effect)
                            : asked.effect;
  if (is_plain(asked)) grips_.legality().refuse(effect);
  const Legality usual(MoveSet::usual(puzzle));
  // The whole effect would be an answer, so it is impossible too, and its cause is the best clue.
  if (!usual.can_make(effect) &&
      !usual.group().solutions(goal_for(asked), {effect.inverse()}).front())
    usual.refuse(effect, "; and what is left free does not make up for it");
  const PieceSet stuck = puzzle.layout().moved_by(effect) & ~moves_.touched() & ~settings_.ignored;
  fail(ErrorKind::impossible, "impossible: the moves {} {}", moves_.text(),
       stuck.any() ? "never touch " + puzzle.layout().format_pieces(stuck)
                   : "cannot do this, even with what is left free");
}

bool Lookup::is_exact(const Asked& asked) const {
  return settings_.ignored.none() && settings_.oriented.none() && !settings_.alike &&
         !asked.is_state;
}

const Symmetry& Lookup::grip_for(const Asked& asked) const {
  return settings_.any_grip && is_plain(asked) ? grips_.best_for(asked.effect)
                                               : moves_.puzzle().symmetries().front();
}

Goal Lookup::goal_for(const Asked& asked) const {
  if (!asked.is_state) return usual_goal_;
  // The places that may trade their pieces are those that show one colour in the state.
  const Layout& layout = moves_.puzzle().layout();
  return Goal(layout)
      .with_solved(layout.all_pieces())
      .carried_by(asked.effect)
      .ignoring(settings_.ignored | settings_.oriented)
      .with_oriented(settings_.oriented & ~settings_.ignored);
}

const Hands* Lookup::hands_for(const Effect& effect) const {
  return settings_.speller_for ? &settings_.speller_for(effect)->hands() : nullptr;
}

bool Lookup::bounds_image(const Asked& asked, const Symmetry* mirror) const {
  if (mirror != nullptr)
    return moves_.preserved_by(*mirror) || (settings_.any_grip && grips_.are_alike());
  // Backwards, a closing rotation comes first, and so the string is done from another side.
  if (is_plain(asked) && grips_.are_alike()) return true;
  return is_exact(asked) && !grips_.can_rotate() && grips_.legality().can_make(asked.effect) &&
         moves_.contains_all(settings_.free.moves());
}

}  // namespace twistbook
