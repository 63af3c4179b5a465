// Steps from the algorithms of a repertoire.
#pragma once

#include "solver/solve/steps/repertoire.h"
#include "solver/solve/steps/step_source.h"

namespace twistbook {

/// Four looks solve a last layer with one algorithm for each.
constexpr size_t kMostAlgorithmsInRow = 4;

/// The cheapest way with the fewest algorithms. One turn that keeps the step's start may come
/// before each, and one after the last.
class SheetSource : public StepSource {
 public:
  SheetSource(const Repertoire& repertoire, const Stage& stage, const Step& step,
              size_t most_algorithms);

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  double work(int /*most*/) const override {
    return static_cast<double>(turns_.size() * std::max<size_t>(1, uses_.size()));
  }
  std::string lack(const Effect& state) const override;

 private:
  // An edge of the walk over the step's cases is a turn and then an algorithm.
  const Moves& turn_of(size_t edge) const { return turns_[edge / uses_.size()]; }
  const Repertoire::Use& use_of(size_t edge) const { return *uses_[edge % uses_.size()]; }
  Effect state_after(Effect state, const std::vector<size_t>& edges) const;
  Route route_of(const std::vector<size_t>& edges, const Moves& last_turn) const;
  // In human style.
  Offer as_made(const Question& question, const std::vector<size_t>& edges,
                const Moves& last_turn) const;
  Moves alignment(const Symmetry& from, const Symmetry& to, const Moves& turn) const;
  bool keeps_grip(const Symmetry* grip) const;

  const Puzzle& puzzle_;
  const Stage& stage_;
  const Step& step_;
  size_t most_algorithms_;
  std::vector<const Repertoire::Use*> uses_;
  std::vector<Moves> turns_;  ///< the first is no turn
};

}  // namespace twistbook
