#include "solver/hands/fitting.h"

#include <cmath>
#include <set>

#include "base/budget.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

// The first four were chosen by cross-validation on the 3-cycles of the less common buffers.

/// How much foretelling each next move counts beside ranking whole strings. It is what makes the
/// start of a good string cheap, so that the search can find it.
constexpr double kWeightOfNextMoves = 0.07;
/// Draws each weight back towards the base's, in nats.
constexpr double kStiffness = 1.5;
constexpr double kStiffnessOfThrees = 3.5;
/// Shares are raised to this power for ranking, since the favourite is what should come first.
constexpr double kSharpness = 2;
/// A run of three that fewer cases have would be a piece of an algorithm, and no habit.
constexpr int kLeastSightings = 3;
/// Smaller changes to runs of three would double the file and change no ranking.
constexpr int kLeastChangeOfThrees = 2;
constexpr int kIterations = 200;
constexpr double kFirstStride = 0.15;

using HandPlace = Hands::Place;
/// Two places, and the one that follows them.
using Triple = std::array<HandPlace, 3>;

/// The loss is convex in the changes to the base's weights, which Adam's method then finds.
class Fitter {
 public:
  Fitter(const Hands& base, const std::vector<Choice>& choices)
      : base_(base), puzzle_(base.puzzle()) {
    const double weight = base.weights().reversible ? 0.5 : 1;
    std::vector<Choice> all = choices;
    for (size_t i = 0; i < choices.size() && base.weights().reversible; ++i) {
      Choice& backwards = all.emplace_back();
      for (const auto& [moves, share] : choices[i]) backwards[invert(puzzle_, moves)] = share;
    }
    for (const Choice& choice : all) count_taught(choice, weight);
    for (const auto& [context, count] : contexts_) add_context(context, count);
    for (const Choice& choice : all) {
      heed_budget("fitting the model");
      add_choice(choice, weight);
    }
  }

  Weights fit(const Stop& stop) {
    constexpr double kMeanDecay = 0.9;
    constexpr double kSquareDecay = 0.99;
    std::vector<double> changes(features_.size());
    std::vector<double> means(changes.size());
    std::vector<double> squares(changes.size());
    for (int done = 0; done < kIterations && !stop.requested(); ++done) {
      const std::vector<double> slopes = slopes_at(changes);
      const double stride = kFirstStride * (1 - static_cast<double>(done) / kIterations) *
                            std::sqrt(1 - std::pow(kSquareDecay, done + 1)) /
                            (1 - std::pow(kMeanDecay, done + 1));
      for (size_t i = 0; i < changes.size(); ++i) {
        means[i] = std::lerp(slopes[i], means[i], kMeanDecay);
        squares[i] = std::lerp(slopes[i] * slopes[i], squares[i], kSquareDecay);
        changes[i] -= stride * means[i] / (std::sqrt(squares[i]) + 1e-9);
      }
    }
    return weights_with(changes);
  }

 private:
  /// Features that always count together: those of one step, or a single trait.
  using Term = std::vector<uint32_t>;
  /// A move that may come next after two others.
  struct NextMove {
    uint32_t term;
    double base;
    double chances;
    double taken;
  };
  struct Rival {
    std::vector<std::pair<uint32_t, float>> terms;
    double base;
    double share;
  };

  static bool is_of_three(const Feature& feature) {
    return feature.kind == Feature::Kind::run && feature.tokens[0] != kAbsent;
  }

  template <class Visit>
  void for_each_step(const Moves& moves, Visit visit) const {
    Triple step = {base_.edge(), base_.edge(), base_.edge()};
    for (size_t at = 0; at <= moves.size(); ++at) {
      step = {step[1], step[2], at < moves.size() ? moves[at] : base_.edge()};
      visit(step);
    }
  }

  /// Calls `visit(run, is_general)`. A general run gets a weight even if nobody uses it.
  template <class Visit>
  void for_each_run(const Triple& step, Visit visit) const {
    std::array<Token, 3> exact{};
    std::array<Token, 3> layer{};
    for (size_t at = 0; at < 3; ++at) {
      const bool is_move = step.at(at) < base_.edge();
      exact.at(at) = is_move ? static_cast<Token>(step.at(at)) : kEdge;
      layer.at(at) = is_move ? layer_token(puzzle_, static_cast<MoveId>(step.at(at))) : kEdge;
    }
    visit(Feature::run(exact[2]), true);
    if (exact[2] != kEdge) {
      visit(Feature::run(layer[2]), true);
      visit(Feature::run(kAnyMove), true);
    }
    if (step[1] == base_.unknown() || (exact[1] == kEdge && exact[2] == kEdge)) return;
    visit(Feature::run(layer[1], layer[2]), true);
    visit(Feature::run(exact[1], exact[2]), false);
    if (step[0] == base_.unknown() || exact[1] == kEdge) return;
    visit(Feature::run(layer[0], layer[1], layer[2]), false);
    visit(Feature::run(exact[0], exact[1], exact[2]), false);
    if (exact[0] == kEdge || exact[2] == kEdge) return;
    visit(Feature::run(exact[0], kAnyMove, exact[2]), false);
    visit(Feature::run(exact[0], layer[1], exact[2]), false);
  }

  /// Each step also counts with less of what came before it, as the start of a half does.
  void count_taught(const Choice& choice, double weight) {
    std::set<Feature> seen;
    for (const auto& entry : choice) {
      if (entry.second == 0) continue;
      for_each_step(entry.first, [&](Triple step) {
        for_each_run(step, [&](const Feature& run, bool) { seen.insert(run); });
        for (size_t forgotten = 0; forgotten < 3; ++forgotten) {
          contexts_[{step[0], step[1]}] += weight * entry.second;
          taken_[step] += weight * entry.second;
          step.at(forgotten) = base_.unknown();
        }
      });
    }
    for (const Feature& run : seen) ++sightings_[run];
  }

  uint32_t number_of(const Feature& feature) {
    const auto [entry, is_new] = numbers_.try_emplace(feature, features_.size());
    if (is_new) features_.push_back(feature);
    return entry->second;
  }

  uint32_t term_of(const Triple& step) {
    const auto [entry, is_new] = step_terms_.try_emplace(step, terms_.size());
    if (!is_new) return entry->second;
    Term term;
    for_each_run(step, [&](const Feature& run, bool is_general) {
      const auto seen = sightings_.find(run);
      const int least = is_of_three(run) ? kLeastSightings : 1;
      if (is_general || (seen != sightings_.end() && seen->second >= least))
        term.push_back(number_of(run));
    });
    terms_.push_back(term);
    return entry->second;
  }

  uint32_t term_of(const Feature& trait) {
    const auto [entry, is_new] = trait_terms_.try_emplace(trait, terms_.size());
    if (is_new) terms_.push_back({number_of(trait)});
    return entry->second;
  }

  void add_context(const std::array<HandPlace, 2>& context, double count) {
    for (HandPlace next = 0; next <= base_.edge(); ++next) {
      const Triple step = {context[0], context[1], next};
      const auto taken = taken_.find(step);
      next_moves_.push_back({term_of(step), base_.step(step[0], step[1], next) / kCostPerNat, count,
                             taken != taken_.end() ? taken->second : 0});
    }
  }

  void add_choice(const Choice& choice, double weight) {
    if (choice.size() < 2) return;
    std::vector<Rival>& rivals = choices_.emplace_back();
    double total = 0;
    double people = 0;
    for (const auto& entry : choice) {
      total += std::pow(entry.second, kSharpness);
      people += weight * entry.second;
    }
    for (const auto& [moves, share] : choice) {
      Rival rival{
          {}, base_.weight_of(moves) / kCostPerNat, people * std::pow(share, kSharpness) / total};
      for_each_step(moves, [&](const Triple& step) { rival.terms.emplace_back(term_of(step), 1); });
      base_.for_each_trait(moves, [&](const Feature& trait, double count) {
        rival.terms.emplace_back(term_of(trait), count);
      });
      rivals.push_back(std::move(rival));
    }
  }

  /// Under a softmax, each string pulls by its share of people less its chance of being chosen.
  static void add_slopes(const std::vector<Rival>& rivals, const std::vector<double>& values,
                         std::vector<double>& slopes) {
    std::vector<double> chances;
    double people = 0;
    for (const Rival& rival : rivals) {
      double cost = rival.base;
      for (const auto& [term, count] : rival.terms) cost += values[term] * count;
      chances.push_back(cost);
      people += rival.share;
    }
    const double least = std::ranges::min(chances);
    double sum = 0;
    for (double& chance : chances) sum += chance = std::exp(least - chance);
    for (size_t i = 0; i < rivals.size(); ++i) {
      const double pull = rivals[i].share - people * chances[i] / sum;
      for (const auto& [term, count] : rivals[i].terms) slopes[term] += pull * count;
    }
  }

  std::vector<double> slopes_at(const std::vector<double>& changes) const {
    std::vector<double> values(terms_.size());
    for (size_t term = 0; term < terms_.size(); ++term) {
      for (const uint32_t feature : terms_[term]) values[term] += changes[feature];
    }
    std::vector<double> by_term(terms_.size());
    for (const std::vector<Rival>& rivals : choices_) add_slopes(rivals, values, by_term);
    // As a Poisson count, so that a step's cost is minus the log of its chance with no other term.
    constexpr double kLikeliest = 3;
    for (const NextMove& next : next_moves_) {
      const double chance = std::exp(std::min(kLikeliest, -next.base - values[next.term]));
      by_term[next.term] += kWeightOfNextMoves * (next.taken - next.chances * chance);
    }
    std::vector<double> slopes(changes.size());
    for (size_t i = 0; i < changes.size(); ++i)
      slopes[i] = changes[i] * (is_of_three(features_[i]) ? kStiffnessOfThrees : kStiffness);
    for (size_t term = 0; term < terms_.size(); ++term) {
      for (const uint32_t feature : terms_[term]) slopes[feature] += by_term[term];
    }
    return slopes;
  }

  Weights weights_with(const std::vector<double>& changes) const {
    Weights weights = base_.weights();
    for (size_t i = 0; i < changes.size(); ++i) {
      const auto change = static_cast<int>(std::lround(changes[i] * kCostPerNat));
      if (is_of_three(features_[i]) && std::abs(change) < kLeastChangeOfThrees) continue;
      int& weight = weights.values[features_[i]];
      const int lowest = features_[i].kind == Feature::Kind::regrip ? 0 : -kHeaviestWeight;
      weight = std::clamp(weight + change, lowest, kHeaviestWeight);
    }
    return weights;
  }

  const Hands& base_;
  const Puzzle& puzzle_;
  std::map<Feature, int> sightings_;  ///< in how many cases' algorithms
  std::map<std::array<HandPlace, 2>, double> contexts_;
  std::map<Triple, double> taken_;
  std::vector<Feature> features_;
  std::map<Feature, uint32_t> numbers_;
  std::vector<Term> terms_;
  std::map<Triple, uint32_t> step_terms_;
  std::map<Feature, uint32_t> trait_terms_;
  std::vector<NextMove> next_moves_;
  std::vector<std::vector<Rival>> choices_;
};

}  // namespace

Weights fit_weights(const Hands& base, const std::vector<Choice>& choices, const Stop& stop) {
  return Fitter(base, choices).fit(stop);
}

}  // namespace twistbook
