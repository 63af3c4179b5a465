// A stage in several smaller steps, where it cannot be taken as its method would like.
#pragma once

#include "solver/solve/steps/step_source.h"

namespace twistbook {

/// Takes the cheapest offer of each of some sources in turn.
class FallbackSource : public StepSource {
 public:
  struct Leg {
    std::string name;
    std::unique_ptr<const StepSource> source;
  };

  explicit FallbackSource(std::vector<Leg> legs) : legs_(std::move(legs)) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  std::string lack(const Effect& state) const override { return legs_.front().source->lack(state); }
  [[noreturn]] void report_wrong_offer() const override;

 private:
  std::vector<Leg> legs_;
};

}  // namespace twistbook
