#include "solver/learn/learning.h"

#include "base/budget.h"
#include "base/error.h"
#include "puzzle/canonical.h"
#include "solver/learn/fitting.h"

namespace twistbook {
namespace {

/// The second round's rivals are the strings that the first round's weights wrongly favour.
constexpr int kRounds = 2;
constexpr size_t kRivalsInRound = 25;
/// About a second for a few hundred cases.
constexpr size_t kHalvesForRivals = size_t{1} << 20;

}  // namespace

void Agreement::add(const Agreement& other) {
  cases += other.cases;
  favourite_first += other.favourite_first;
  favourite_listed += other.favourite_listed;
  any_first += other.any_first;
  any_listed += other.any_listed;
}

Moves plain_form(const Respeller& respeller, const Likeness& likeness, const Moves& moves) {
  const std::optional<Respeller::Form> form = respeller.in_default_moves(moves);
  if (!form || form->turns.size() > Word::kCapacity) return moves;
  const Puzzle& puzzle = likeness.puzzle();
  const Word word =
      canonical_image(puzzle, Word::of(form->turns), puzzle.symmetries().front(), false);
  return likeness.from_any_side(likeness.free().stripped(puzzle, word)).moves();
}

Agreement compare_with_taught(const Puzzle& puzzle, const Topic& topic,
                              const std::vector<CaseAnswers>& found) {
  const Respeller respeller(puzzle);
  const Likeness likeness(puzzle, topic.set.free);
  const auto key_of = [&](const Moves& moves) { return plain_form(respeller, likeness, moves); };
  Agreement agreement{found.size()};
  for (size_t which = 0; which < found.size(); ++which) {
    std::map<Moves, double> shares;
    double most = 0;
    for (const Taught& taught : topic.taught[which])
      most = std::max(most, shares[key_of(taught.moves)] += taught.weight);
    size_t favourite = Agreement::kListed;
    size_t any = Agreement::kListed;
    for (size_t rank = std::min(Agreement::kListed, found[which].answers.size()); rank-- > 0;) {
      const auto used = shares.find(key_of(found[which].answers[rank].moves));
      if (used == shares.end()) continue;
      any = rank;
      // Shares are sums of fractions, so a tie may not be exact.
      if (used->second > most - 1e-9) favourite = rank;
    }
    agreement.add({0, favourite == 0 ? 1U : 0U, favourite < Agreement::kListed ? 1U : 0U,
                   any == 0 ? 1U : 0U, any < Agreement::kListed ? 1U : 0U});
  }
  return agreement;
}

Learner::Learner(const Puzzle& puzzle, size_t memory, Progress& progress, const Stop& stop)
    : puzzle_(puzzle),
      memory_(memory),
      progress_(progress),
      stop_(stop),
      scratch_(""),
      processes_(scratch_, puzzle) {}

void Learner::check_stop() const {
  if (stop_.requested()) give_up("fitting the model", stop_);
}

std::vector<CaseAnswers> Learner::search(const Speller& speller, const Topic& topic, size_t limit) {
  const SetSettings settings{.ranking = {&speller, true, limit},
                             .patient = true,
                             .most_halves = kHalvesForRivals,
                             .memory = memory_};
  Progress quiet;
  std::vector<CaseAnswers> found =
      answer_cases(processes_, MoveSet::usual(puzzle_), topic.set, settings, quiet, stop_);
  check_stop();
  return found;
}

Weights Learner::learn(const Weights& base, const std::vector<Topic>& topics) {
  std::vector<Choice> choices;
  for (const Topic& topic : topics) {
    for (const std::vector<Taught>& one : topic.taught) {
      Choice& choice = choices.emplace_back();
      for (const Taught& taught : one) choice[taught.moves] += taught.weight;
    }
  }
  const Hands base_hands(puzzle_, base);
  Weights weights = fit_weights(base_hands, choices, stop_);
  for (int round = 1; round <= kRounds; ++round) {
    const Hands hands(puzzle_, weights);
    const Speller speller(hands);
    auto choice = choices.begin();
    for (const Topic& topic : topics) {
      for (const CaseAnswers& rivals : search(speller, topic, kRivalsInRound)) {
        for (const Answer& rival : rivals.answers) choice->try_emplace(rival.moves, 0);
        ++choice;
      }
    }
    weights = fit_weights(base_hands, choices, stop_);
    check_stop();
    progress_.end_level(fmt::format("round {} of {}", round, kRounds),
                        fmt::format("{} cases fitted", choices.size()));
  }
  return weights;
}

Agreement Learner::judge(const Weights& weights, const std::vector<Topic>& topics) {
  const Hands hands(puzzle_, weights);
  const Speller speller(hands);
  Agreement agreement;
  for (const Topic& topic : topics)
    agreement.add(compare_with_taught(puzzle_, topic, search(speller, topic, Agreement::kListed)));
  return agreement;
}

}  // namespace twistbook
