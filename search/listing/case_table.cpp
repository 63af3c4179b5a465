#include "search/listing/case_table.h"

#include <algorithm>

#include "puzzle/canonical.h"

namespace twistbook {

bool CaseTable::wants(Key which_case, int length) const {
  const auto found = entries_.find(which_case);
  return found == entries_.end() || length <= found->second.length;
}

void CaseTable::offer(Key which_case, const Word& word, int length) {
  Entry& entry = entries_[which_case];
  if (entry.strings.empty() || length < entry.length) {
    entry = {{word}, length, true};
    return;
  }
  if (length > entry.length || word.empty()) return;
  const auto rival =
      std::ranges::find_if(entry.strings, [&](const Word& other) { return other[0] == word[0]; });
  if (rival == entry.strings.end()) {
    entry.strings.push_back(word);
  } else if (word < *rival) {
    *rival = word;
  } else {
    return;
  }
  std::sort(entry.strings.begin(), entry.strings.end());
  entry.changed = true;
}

void CaseTable::recount() {
  summary_.filled = entries_.size();
  summary_.longest = 0;
  for (const auto& entry : entries_)
    summary_.longest = std::max(summary_.longest, entry.second.length);
}

void CaseTable::forget_changes() {
  for (auto& entry : entries_) entry.second.changed = false;
}

bool offer_image(const Puzzle& puzzle, const Word& word, const Symmetry& symmetry,
                 const Effect& image, std::span<CaseTable* const> tables) {
  const Metric metric = tables.empty() ? Metric::htm : tables.front()->step().metric;
  const int length = puzzle.length_of(word, metric);
  bool wanted = metric != Metric::htm;
  for (const bool inverted : {false, true}) {
    const Effect effect = inverted ? image.inverse() : image;
    std::optional<Word> spelt;
    for (CaseTable* table : tables) {
      const Key which_case = table->step().after.case_solved_by(effect);
      if (!table->wants(which_case, length)) continue;
      if (!spelt) spelt = canonical_image(puzzle, word, symmetry, inverted);
      table->offer(which_case, *spelt, length);
      wanted = true;
    }
  }
  return wanted;
}

}  // namespace twistbook
