#include "solver/practice/standard_ways.h"

namespace twistbook {

StandardWays::StandardWays(const Method& method, bool is_one_handed, const Cost& cost)
    : repertoire_(method, {}, Repertoire::Own::first, is_one_handed),
      plan_(repertoire_.method()),
      cost_(cost) {
  for (size_t at = 0; at < plan_.points().size(); ++at) {
    const Plan::Point& point = plan_.points()[at];
    if (point.stage->habits.is_from_memory() && point.stage->at_a_time == 0)
      sources_.try_emplace(at, repertoire_, *point.stage, point.choices.front().step, 1);
  }
}

std::optional<HumanWay> StandardWays::from(const Start& start) const {
  const auto source = sources_.find(start.point);
  if (source == sources_.end()) return std::nullopt;
  const std::vector<HumanWay> ways = human_ways(
      source->second, plan_.points()[start.point].choices.front(), cost_, {start, 1, false}, {});
  const auto easiest = std::ranges::min_element(ways, {}, &HumanWay::cost);
  if (easiest == ways.end() || easiest->which_case.empty()) return std::nullopt;
  return *easiest;
}

}  // namespace twistbook
