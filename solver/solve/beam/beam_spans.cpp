// How the beam takes spans. A node that has jumped ahead waits there until the others arrive, since
// only nodes at one point can be compared by cost.
#include <algorithm>

#include "solver/solve/beam/beam.h"

namespace twistbook {

void Beam::jump() {
  if (course_.spans_at(nodes_.front().point).empty()) return;
  std::map<size_t, std::vector<Child>> by_point;
  const auto keep_cheapest = [&](auto& list, auto cost) {
    std::ranges::stable_sort(list, {}, cost);
    if (list.size() > rules_.width)
      list.erase(list.begin() + static_cast<ptrdiff_t>(rules_.width), list.end());
  };
  ask_in_blocks({kSpans, nodes_.size(), nullptr}, [&](std::span<Harvest> harvests) {
    for (Harvest& harvest : harvests) {
      for (Child& child : harvest.children) {
        std::vector<Child>& children = by_point[child.taken.exit->choice->to];
        children.push_back(std::move(child));
        if (children.size() > 2 * rules_.width) keep_cheapest(children, &Child::cost);
      }
    }
    return true;
  });
  for (auto& [point, children] : by_point) {
    keep_cheapest(children, &Child::cost);
    admit(children, SIZE_MAX);
    std::vector<Node>& waiting = ahead_[point];
    waiting.insert(waiting.end(), next_.begin(), next_.end());
    keep_cheapest(waiting, &Node::cost);
    next_.clear();
    seen_.clear();
  }
}

void Beam::take_in_waiting() {
  if (ahead_.empty()) return;
  const auto first = ahead_.begin();
  const auto has_arrived = [&](const Node& node) { return node.point >= first->first; };
  if (!next_.empty() && std::ranges::none_of(next_, has_arrived)) return;
  // Of equals, the one that kept its stages apart comes first.
  next_.insert(next_.end(), first->second.begin(), first->second.end());
  ahead_.erase(first);
  std::ranges::stable_sort(next_, {}, &Node::cost);
  seen_.clear();
  std::erase_if(next_, [&](const Node& node) { return !seen_.insert(hash_of(node)).second; });
  was_full_ = was_full_ || next_.size() > room_;
  next_.resize(std::min(next_.size(), room_));
}

}  // namespace twistbook
