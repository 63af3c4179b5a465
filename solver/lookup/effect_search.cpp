#include "solver/lookup/effect_search.h"

#include "base/budget.h"

namespace twistbook {
namespace {

/// A search that ends within this is over before the two phases would be ready.
constexpr double kWorkBeforeTwoPhases = 1.5e7;
/// A tenth of a second, which brings nearly any state of the cube to 20 moves.
constexpr double kWorkForFirstString = 5e6;
/// The rest is for the two phases, which gain most in their first moments.
constexpr double kShareForProof = 0.6;

}  // namespace

CaseAnswers EffectSearch::run(const Deadlines& time) {
  const SetSettings& settings = question_.settings;
  // The search by cost has its own share of the time, and is not to be run twice.
  const bool is_ranked = settings.ranking.speller != nullptr;
  CaseAnswers found =
      by_length({kMaxDepth, is_ranked ? HUGE_VAL : kWorkBeforeTwoPhases}, time.searching);
  if (!found.possible || settings.is_stored_only()) return found;

  const bool is_open =
      found.answers.empty() || (!is_ranked && !found.answers.front().proven_shortest);
  if (const std::optional<Completion> completion = found.completion;
      is_open && completion && settings.guidance.store != nullptr) {
    const TwoPhase* search = nullptr;
    finishes_within(time.outside, [&] {
      Phases& phases = phases_ ? *phases_ : phases_.emplace(question_.moves);
      search = phases.search_for(completion->effect, *settings.guidance.store);
    });
    if (search != nullptr) return with_two_phases(*search, *completion, std::move(found), time);
  }
  return !is_ranked && (is_open || settings.wants_more())
             ? resumed(found, kMaxDepth, time.searching)
             : found;
}

/// Where the moves can rotate the puzzle, each closing rotation is another search, so there are two
/// short cuts.
CaseAnswers EffectSearch::by_length(SetSettings::Reach reach, const Stop& stop) {
  const MoveSet& moves = question_.moves;
  const Puzzle& puzzle = moves.puzzle();
  const Effect& effect = question_.effect;
  SetSettings settings = question_.settings;
  settings.reach = reach;
  const auto answer = [&](const MoveSet& with, const Effect& wanted, bool may_end_rotated,
                          const Stop& until) {
    CaseSet set = single_case(puzzle, wanted, question_.goal, question_.free);
    set.may_end_rotated = may_end_rotated;
    return answer_cases(processes_, with, set, settings, progress_, until).front();
  };
  if (!grips_.can_rotate() || !question_.is_plain || settings.is_stored_only())
    return answer(moves, effect, true, stop);
  if (const std::optional<MoveSet> holding = moves_holding_frame(moves)) {
    CaseAnswers result = answer(*holding, effect, true, stop);
    if (!result.answers.empty()) return result;
    // The library may have a string in the other moves.
    CaseAnswers stored = answer(moves, effect, true, stop.within(0));
    stored.lower_bound = std::max(stored.lower_bound, result.lower_bound);
    return stored;
  }
  const std::vector<const Symmetry*> closings = grips_.closings_of(effect);
  if (closings.empty()) return {{}, 0, false};
  // With no deadline the proof will come, and a first guess could take far longer.
  if (std::isinf(stop.seconds_left())) return answer(moves, effect, true, stop);
  // The rotation that leaves most pieces alone is nearly always the best, and its string is then at
  // hand.
  const Symmetry& likeliest = *std::ranges::min(closings, {}, [&](const Symmetry* closing) {
    return puzzle.layout().moved_by(effect.then(closing->backward)).count();
  });
  const CaseAnswers first =
      answer(moves, effect.then(likeliest.backward), false, stop.within(stop.seconds_left() / 2));
  CaseAnswers result = answer(moves, effect, true, stop);
  if (!result.answers.empty()) return result;
  for (Answer one : first.answers) {
    one.proven_shortest = is_proven_shortest(moves, one.moves, result.lower_bound);
    one.end_with(puzzle, likeliest.notation.value_or(Moves{}));
    result.answers.push_back(std::move(one));
  }
  return result;
}

/// What the earlier search found keeps its source, though the library now has it.
CaseAnswers EffectSearch::resumed(const CaseAnswers& earlier, int depth, const Stop& stop) {
  CaseAnswers result;
  if (stop.requested() || !finishes_within(stop, [&] { result = by_length({depth}, stop); }))
    return earlier;
  result.lower_bound = std::max(result.lower_bound, earlier.lower_bound);
  // A library that could not be written has not kept them.
  if (result.answers.empty()) result.answers = earlier.answers;
  std::map<Moves, Answer::Source> sources;
  for (const Answer& answer : earlier.answers) sources.emplace(answer.moves, answer.source);
  for (Answer& answer : result.answers) {
    if (const auto same = sources.find(answer.moves); same != sources.end())
      answer.source = same->second;
  }
  return result;
}

CaseAnswers EffectSearch::with_two_phases(const TwoPhase& search, const Completion& completion,
                                          CaseAnswers found, const Deadlines& time) {
  const MoveSet& moves = question_.moves;
  const SetSettings& settings = question_.settings;
  const bool goes_on = question_.announce != nullptr;
  const auto answer_of = [&](const Word& word) {
    return answer_by(moves, completion, word.moves(), found.lower_bound, Answer::Source::search);
  };
  std::pair<int, int> announced;
  const auto announce = [&](const Answer& answer) {
    const std::pair news(answer.length, found.lower_bound);
    if (std::exchange(announced, news) != news && goes_on && !answer.proven_shortest)
      question_.announce(answer, found.lower_bound);
  };
  Bettering bettering(
      processes_, search, completion.effect,
      found.answers.empty() ? std::nullopt : std::optional(found.answers.front().length));
  const auto best = [&]() -> std::optional<Answer> {
    const std::optional<Word>& word = bettering.best();
    if (word && (found.answers.empty() || moves.length_of(*word) < found.answers.front().length))
      return answer_of(*word);
    return found.answers.empty() ? std::nullopt : std::optional(found.answers.front());
  };

  // A proof with no deadline needs a first string only in case it is interrupted.
  const bool is_endless = std::isinf(time.asked.seconds_left());
  bettering.go_on(kWorkForFirstString / (is_endless ? 10 : 1), found.lower_bound, time.last_moment);
  const std::optional<Answer> first = best();
  if (first) announce(*first);
  if (settings.ranking.speller == nullptr) {
    // Only shorter lengths need be searched, unless more strings are wanted.
    found = resumed(found, first && !settings.wants_more() ? first->length - 1 : kMaxDepth,
                    goes_on && !settings.wants_more()
                        ? time.asked.within(kShareForProof * time.asked.seconds_left())
                        : time.asked);
  }
  std::optional<Answer> answer = best();
  if (answer && !answer->proven_shortest && goes_on && !time.asked.requested()) {
    announce(*answer);
    bettering.go_on(HUGE_VAL, found.lower_bound, time.asked,
                    [&](const Word& word) { announce(answer_of(word)); });
    answer = best();
  }
  if (!answer) return found;
  const bool is_new = found.answers.empty() || answer->length < found.answers.front().length;
  if (is_new || !answer->proven_shortest) bettering.save();
  if (is_new) found.answers.insert(found.answers.begin(), std::move(*answer));
  found.answers.resize(std::min(found.answers.size(), settings.ranking.limit));
  return found;
}

}  // namespace twistbook
