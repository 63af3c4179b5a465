#include "solver/solve/tables/chain.h"
#include "base/breadth_first.h"

#include <algorithm>

namespace twistbook {
namespace {

/// A chain is given up after about 200 MB, or some seconds.
constexpr size_t kMostNodes = 2000000;
constexpr size_t kMostTrials = 100000000;
/// In a well filled table, the shortest pair nearly always begins with one of so many shortest
/// strings.
constexpr size_t kLinksTriedForPair = 2048;

}  // namespace

Chainer::Chainer(const Puzzle& puzzle, const CaseTable& table) : puzzle_(puzzle), table_(table) {
  for (const auto& entry : table.entries()) {
    if (entry.second.length > 0)
      links_.push_back({&entry.second.strings.front(), entry.second.length});
  }
  std::ranges::sort(links_, [](const Link& a, const Link& b) { return *a.word < *b.word; });
  for (const Link& link : links_) {
    const Effect inverse = puzzle.effect_of(*link.word).inverse();
    link_inverses_.insert(link_inverses_.end(), inverse.data(), inverse.data() + puzzle.width());
  }
}

std::optional<std::vector<Word>> Chainer::find_pair(const Effect& state) const {
  const Effect needed = state.inverse();
  Effect next = puzzle_.identity();
  std::optional<std::vector<Word>> best;
  int least = INT32_MAX;
  for (size_t link = 0; link < links_.size() && (!best || link < kLinksTriedForPair); ++link) {
    puzzle_.kernels().gather(needed.data(), &link_inverses_[link * puzzle_.width()], next.data());
    const auto ending = table_.entries().find(table_.step().after.case_solved_by(next));
    if (ending == table_.entries().end() || links_[link].length + ending->second.length >= least)
      continue;
    least = links_[link].length + ending->second.length;
    best = {*links_[link].word, ending->second.strings.front()};
  }
  return best;
}

std::optional<std::vector<Word>> Chainer::find(const Effect& state) const {
  const Goal& goal = table_.step().after;
  if (!table_.entries().contains(goal.case_of(state))) {
    if (auto pair = find_pair(state)) return pair;
  }
  BreadthFirst<Key> walk(goal.case_of(state));
  const auto expand = [&](size_t node) {
    if (walk.size() >= kMostNodes || node * links_.size() >= kMostTrials) return;
    Effect reached = state;
    for (const size_t link : walk.edges_to(node))
      reached = reached.then(puzzle_.effect_of(*links_[link].word));
    const Effect needed = reached.inverse();
    Effect next = puzzle_.identity();
    for (size_t link = 0; link < links_.size(); ++link) {
      puzzle_.kernels().gather(needed.data(), &link_inverses_[link * puzzle_.width()], next.data());
      walk.reach(goal.case_solved_by(next), node, link, links_[link].length);
    }
  };
  do {
    const CaseTable::Entry* ending = nullptr;
    size_t best = 0;
    for (size_t node = walk.frontier(); node < walk.size(); ++node) {
      const auto found = table_.entries().find(walk[node].name);
      if (found == table_.entries().end()) continue;
      if (ending != nullptr &&
          walk[node].cost + found->second.length >= walk[best].cost + ending->length)
        continue;
      ending = &found->second;
      best = node;
    }
    if (ending == nullptr) continue;
    std::vector<Word> chain;
    for (const size_t link : walk.edges_to(best)) chain.push_back(*links_[link].word);
    chain.push_back(ending->strings.front());
    return chain;
  } while (walk.advance(expand));
  return std::nullopt;
}

}  // namespace twistbook
