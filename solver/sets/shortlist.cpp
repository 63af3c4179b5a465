#include "solver/sets/shortlist.h"

#include <algorithm>
#include <set>

#include "puzzle/canonical.h"

namespace twistbook {

void Shortlist::offer(const Candidacy& candidacy) {
  entries_.push_back(candidacy);
  shortest_ = std::min(shortest_, candidacy.length);
  if (entries_.size() > 4 * (limit_ + kShortestKept)) prune();
}

void Shortlist::prune() {
  std::sort(entries_.begin(), entries_.end(), [](const Candidacy& a, const Candidacy& b) {
    return std::tie(a.cost, a.length, a.ends_rotated, a.word, b.stored) <
           std::tie(b.cost, b.length, b.ends_rotated, b.word, a.stored);
  });
  std::set<Word> seen;
  std::vector<Candidacy> kept;
  size_t shortest_kept = 0;
  for (const Candidacy& entry : entries_) {
    const bool is_spare = entry.length == shortest_ && shortest_kept < kShortestKept;
    if (kept.size() >= limit_ && !is_spare) continue;
    Word least = entry.word;
    for (const Symmetry* twin : *twins_)
      least = std::min(least, canonical_image(*puzzle_, entry.word, *twin, false));
    if (!seen.insert(least).second) continue;
    kept.push_back(entry);
    shortest_kept += is_spare ? 1 : 0;
  }
  entries_ = std::move(kept);
}

std::vector<Candidacy> Shortlist::best() {
  prune();
  return {entries_.begin(),
          entries_.begin() + static_cast<ptrdiff_t>(std::min(limit_, entries_.size()))};
}

std::vector<Word> Shortlist::unstored() {
  prune();
  std::vector<Word> words;
  for (const Candidacy& entry : entries_) {
    if (!entry.stored) words.push_back(entry.word);
  }
  return words;
}

}  // namespace twistbook
