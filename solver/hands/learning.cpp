#include "solver/hands/learning.h"

#include <fmt/format.h>
#include "base/budget.h"
#include "base/error.h"
#include "puzzle/canonical.h"
#include "solver/hands/fitting.h"

namespace twistbook {
namespace {

/// The second round's rivals are the strings that the first round's weights wrongly favour.
constexpr int kRounds = 2;
constexpr size_t kRivalsInRound = 25;

}  // namespace

void Agreement::add(const Agreement& other) {
  cases += other.cases;
  favourite_first += other.favourite_first;
  favourite_listed += other.favourite_listed;
  any_first += other.any_first;
  any_listed += other.any_listed;
}

Moves plain_form(const Respeller& respeller, const Likeness& likeness, const Moves& moves) {
  const std::optional<Respeller::Spelling> form = respeller.in_default_moves(moves);
  if (!form || form->turns.size() > Word::kCapacity) return moves;
  const Puzzle& puzzle = likeness.puzzle();
  const Word word =
      canonical_image(puzzle, Word::of(form->turns), puzzle.symmetries().front(), false);
  return likeness.from_any_side(likeness.free().stripped(puzzle, word)).moves();
}

Agreement compare_with_taught(const Puzzle& puzzle, const Topic& topic,
                              const std::vector<std::vector<Moves>>& found) {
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
    for (size_t rank = std::min(Agreement::kListed, found[which].size()); rank-- > 0;) {
      const auto used = shares.find(key_of(found[which][rank]));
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

void Learner::check_stop() const {
  if (stop_.requested()) give_up("fitting the model", stop_);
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
      for (const std::vector<Moves>& rivals : search_(speller, topic.set, kRivalsInRound)) {
        for (const Moves& rival : rivals) choice->try_emplace(rival, 0);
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
    agreement.add(
        compare_with_taught(puzzle_, topic, search_(speller, topic.set, Agreement::kListed)));
  check_stop();
  return agreement;
}

}  // namespace twistbook
