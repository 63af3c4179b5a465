#include "solver/solve/method/case_counter.h"

#include <cmath>

namespace twistbook {

long double CaseCounter::preserving(const Goal& goal) {
  if (const auto found = known_.find(goal); found != known_.end()) return found->second;
  if (!group_) group_.emplace(moves_.puzzle().layout().stickers(), moves_.effects());
  return known_[goal] = group_->stabiliser(goal).vast_order();
}

double CaseCounter::cases(const Goal& before, const Goal& after) {
  return std::round(static_cast<double>(preserving(before) / preserving(after)));
}

}  // namespace twistbook
