#include "solver/tables/chain.h"

#include <algorithm>

namespace twistbook {
namespace {

constexpr size_t kMostNodes = 2000000;
constexpr size_t kMostTrials = 100000000;

}  // namespace

struct Chainer::Node {
  Key which_case;
  size_t parent;
  size_t link;
  int length;
};

Chainer::Chainer(const Puzzle& puzzle, const CaseTable& table) : puzzle_(puzzle), table_(table) {
  for (const auto& entry : table.entries()) {
    if (entry.second.length > 0) links_.push_back({&entry.second.strings.front(), entry.second.length});
  }
  std::ranges::sort(links_, [](const Link& a, const Link& b) { return *a.word < *b.word; });
  for (const Link& link : links_) {
    const Effect inverse = puzzle.effect_of(*link.word).inverse();
    link_inverses_.insert(link_inverses_.end(), inverse.data(), inverse.data() + puzzle.width());
  }
}

std::vector<Word> Chainer::unwind(const std::vector<Node>& nodes, size_t last) const {
  std::vector<Word> chain;
  for (; last != 0; last = nodes[last].parent) chain.insert(chain.begin(), *links_[nodes[last].link].word);
  return chain;
}

Effect Chainer::still_needed(const std::vector<Node>& nodes, size_t node, const Effect& state) const {
  Effect reached = state;
  for (const Word& word : unwind(nodes, node)) reached = reached.then(puzzle_.effect_of(word));
  return reached.inverse();
}

std::optional<std::vector<Word>> Chainer::find(const Effect& state) const {
  const Goal& goal = table_.step().after;
  std::vector<Node> nodes = {{goal.case_of(state), 0, 0, 0}};
  std::unordered_map<Key, size_t> node_of = {{nodes[0].which_case, 0}};
  Effect next = puzzle_.identity();
  for (size_t first = 0, end = 1; first < end; first = end, end = nodes.size()) {
    const CaseTable::Entry* ending = nullptr;
    size_t best = 0;
    for (size_t node = first; node < end; ++node) {
      const auto found = table_.entries().find(nodes[node].which_case);
      if (found == table_.entries().end()) continue;
      if (ending != nullptr &&
          nodes[node].length + found->second.length >= nodes[best].length + ending->length)
        continue;
      ending = &found->second;
      best = node;
    }
    if (ending != nullptr) {
      std::vector<Word> chain = unwind(nodes, best);
      chain.push_back(ending->strings.front());
      return chain;
    }
    for (size_t node = first; node < end && nodes.size() < kMostNodes && node * links_.size() < kMostTrials;
         ++node) {
      const Effect needed = still_needed(nodes, node, state);
      for (size_t link = 0; link < links_.size(); ++link) {
        puzzle_.kernels().gather(needed.data(), &link_inverses_[link * puzzle_.width()], next.data());
        const Node reached{goal.case_solved_by(next), node, link, nodes[node].length + links_[link].length};
        const auto [known, added] = node_of.try_emplace(reached.which_case, nodes.size());
        if (added) nodes.push_back(reached);
        if (known->second >= end && reached.length < nodes[known->second].length)
          nodes[known->second] = reached;
      }
    }
  }
  return std::nullopt;
}

}  // namespace twistbook
