#include "solver/grow/best_finds.h"

#include <algorithm>
#include <utility>

namespace twistbook {
namespace {

/// A node of the map with its vector; and a word with room to grow, and its copy when it is saved.
constexpr size_t kBytesPerClass = 96;
constexpr size_t kBytesPerWord = 2 * sizeof(Word) + sizeof(Candidate);

}  // namespace

Key BestFinds::offer(const Word& word) {
  const Effect effect = codec_.puzzle().effect_of(word);
  const EffectClass effect_class = group_.classify(effect);
  const Key key = effect_class.key();
  const uint64_t witness = effect_class.witness();
  Shard& shard = shards_[static_cast<size_t>(key) % shards_.size()];
  const std::lock_guard lock(shard.mutex);
  auto [entry, end] = shard.classes.equal_range(key);
  while (entry != end && entry->second.witness != witness) ++entry;
  if (entry == end) {
    entry = shard.classes.emplace(key, Class{codec_.group().classify(effect).key(), witness, {}});
    bytes_ += kBytesPerClass;
  }
  Class& found = entry->second;
  if (found.best.size() < quota_) {
    bytes_ += kBytesPerWord;
  } else if (word < found.best.back()) {
    found.best.pop_back();
  } else {
    return found.effect;
  }
  found.best.insert(std::upper_bound(found.best.begin(), found.best.end(), word), word);
  return found.effect;
}

size_t BestFinds::size() const { return bytes() / kBytesPerWord; }

std::vector<Candidate> BestFinds::take() {
  std::vector<Candidate> candidates;
  candidates.reserve(bytes() / kBytesPerWord);
  for (Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    for (const auto& [key, found] : std::exchange(shard.classes, {})) {
      for (const Word& word : found.best) candidates.push_back({found.effect, key, word});
      bytes_ -= kBytesPerClass + found.best.size() * kBytesPerWord;
    }
  }
  return candidates;
}

}  // namespace twistbook
