// The one breadth-first walk, for graphs that are found as they are walked.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/budget.h"

namespace twistbook {

/// Goes out from a start, one level of edges at a time. Of the ways that reach a node with the
/// fewest edges, it keeps the cheapest. The caller numbers the edges, and names each node by a key.
template <class Name>
class BreadthFirst {
 public:
  struct Node {
    Name name;
    size_t parent;
    size_t edge;
    int cost;
  };

  explicit BreadthFirst(const Name& start) : nodes_{{start, 0, 0, 0}}, node_called_{{start, 0}} {}

  const Node& operator[](size_t node) const { return nodes_[node]; }
  size_t size() const { return nodes_.size(); }
  /// The nodes from this one on are the last level.
  size_t frontier() const { return frontier_; }

  /// Calls `expand(node)` for each node of the last level, which calls `reach` for each of its
  /// edges. Returns whether that found a new node.
  template <class Expand>
  bool advance(Expand expand) {
    for (size_t node = std::exchange(frontier_, nodes_.size()); node < frontier_; ++node) {
      heed_budget("going through the cases");
      expand(node);
    }
    return frontier_ < nodes_.size();
  }

  /// Returns whether the node is new.
  bool reach(const Name& name, size_t parent, size_t edge, int edge_cost) {
    const int cost = nodes_[parent].cost + edge_cost;
    const auto [known, is_new] = node_called_.try_emplace(name, nodes_.size());
    if (is_new) {
      nodes_.push_back({name, parent, edge, cost});
    } else if (known->second >= frontier_ && cost < nodes_[known->second].cost) {
      nodes_[known->second] = {name, parent, edge, cost};
    }
    return is_new;
  }

  /// From the start.
  std::vector<size_t> edges_to(size_t node) const {
    std::vector<size_t> edges;
    for (; node != 0; node = nodes_[node].parent) edges.push_back(nodes_[node].edge);
    std::ranges::reverse(edges);
    return edges;
  }

 private:
  std::vector<Node> nodes_;
  std::unordered_map<Name, size_t> node_called_;
  size_t frontier_ = 0;
};

}  // namespace twistbook
