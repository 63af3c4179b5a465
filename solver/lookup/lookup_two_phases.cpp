// How a lookup shares its time between proving that no string is shorter and finding one that is.
#include "notation/move_text.h"
#include "solver/lookup/bettering.h"
#include "solver/lookup/lookup.h"

namespace twistbook {
namespace {

/// A tenth of a second, which brings nearly any state of the cube to 20 moves.
constexpr double kWorkForFirstString = 5e6;
/// The rest is for the two phases, which gain most in their first moments.
constexpr double kShareForProof = 0.6;
/// A smaller puzzle is searched whole in moments.
constexpr double kLeastEffectsForTwoPhases = 1e10;

}  // namespace

bool Lookup::may_use_two_phases(const CaseAnswers& found) {
  const Puzzle& puzzle = moves_.puzzle();
  if (settings_.search.stored_only || settings_.search.guidance.store == nullptr ||
      !found.completion)
    return false;
  if (!phases_) {
    Moves turns = moves_.moves();
    std::erase_if(turns, [&](MoveId move) {
      return (puzzle.layout().moved_by(puzzle.moves()[move].effect) & moves_.touched_centres())
          .any();
    });
    if (turns.empty()) return false;
    const MoveSet moves(puzzle, turns, moves_.metric());
    const Group group(puzzle.layout().stickers(), moves.effects());
    phases_ = {
        moves, group,
        group.order() > kLeastEffectsForTwoPhases ? TwoPhase::split_of(moves) : std::nullopt};
  }
  Phases& phases = *phases_;
  if (!phases.split || !phases.group.contains(found.completion->effect)) return false;
  if (!phases.search)
    phases.search.emplace(phases.moves, *phases.split, *settings_.search.guidance.store);
  return true;
}

CaseAnswers Lookup::search_beside_two_phases(const Effect& effect, const Symmetry& grip,
                                             CaseAnswers found, const Stop& deadline,
                                             const Stop& last_moment) {
  if (!phases_ || !phases_->search || !found.completion) return found;
  const Puzzle& puzzle = moves_.puzzle();
  const Completion completion = *found.completion;
  const auto answer_of = [&](const Word& word) {
    return answer_by(completion, word.moves(), found.lower_bound, Answer::Source::search);
  };
  std::pair<int, int> announced;
  const auto announce = [&](const Answer& answer) {
    const std::pair news(answer.length, found.lower_bound);
    if (std::exchange(announced, news) == news) return;
    const Moves moves = image_of(puzzle, puzzle.symmetries()[grip.inverse], answer.whole());
    if (!settings_.goes_on || answer.proven_shortest) return;
    if (!goal_.met_by(puzzle.symmetries()[grip.inverse].image(effect).inverse().then(
            puzzle.effect_of(moves))))
      throw std::logic_error("an answer does not replay");
    progress_.note(fmt::format("so far: {}  // {} {}, and none is under {}",
                               format_moves(puzzle, moves), answer.length,
                               metric_name(moves_.metric()), found.lower_bound));
  };
  Bettering bettering(
      processes_, *phases_->search, completion.effect,
      found.answers.empty() ? std::nullopt : std::optional(found.answers.front().length));
  const auto best = [&]() -> std::optional<Answer> {
    const std::optional<Word>& word = bettering.best();
    if (word && (found.answers.empty() || moves_.length_of(*word) < found.answers.front().length))
      return answer_of(*word);
    return found.answers.empty() ? std::nullopt : std::optional(found.answers.front());
  };

  bettering.go_on(kWorkForFirstString, found.lower_bound, last_moment);
  const std::optional<Answer> first = best();
  if (first) announce(*first);
  if (!settings_.speller_for) {
    // Only shorter lengths need be searched, unless more strings are wanted.
    const bool wants_more = settings_.search.fill || settings_.search.extra;
    found = search_again(effect, found, first && !wants_more ? first->length - 1 : kMaxDepth,
                         settings_.goes_on && !wants_more
                             ? deadline.within(kShareForProof * deadline.seconds_left())
                             : deadline);
  }
  std::optional<Answer> answer = best();
  if (answer && !answer->proven_shortest && settings_.goes_on && !deadline.requested()) {
    announce(*answer);
    bettering.go_on(HUGE_VAL, found.lower_bound, deadline,
                    [&](const Word& word) { announce(answer_of(word)); });
    answer = best();
  }
  if (!answer) return found;
  const bool is_new = found.answers.empty() || answer->length < found.answers.front().length;
  if (is_new || !answer->proven_shortest) bettering.save();
  if (is_new) found.answers.insert(found.answers.begin(), std::move(*answer));
  found.answers.resize(std::min(found.answers.size(), settings_.search.ranking.limit));
  return found;
}

}  // namespace twistbook
