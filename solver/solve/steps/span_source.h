// One stored process for all that is left of a solve.
#pragma once

#include "solver/solve/steps/stored_source.h"

namespace twistbook {

/// It looks the effect up, so whatever the library holds is used, with no index.
class SpanSource : public TableSource {
 public:
  SpanSource(MethodIndex& index, const Stage& stage, const Step& step);

  void offer(const Question& question, std::vector<Offer>& offers) const override;

 private:
  void offer_between(const Setup& first, const Setup& last, const Question& question,
                     std::vector<Offer>& offers) const;

  const Step& step_;
  std::vector<Setup> free_turns_;  ///< no turn first
};

}  // namespace twistbook
