#include "macrodb/draft_table.h"

#include <algorithm>

namespace twistbook {

DraftProgress DraftTable::read(Key step, const std::function<void(const Word&)>& visit) {
  DraftProgress progress;
  for (Query row(database(),
                 "SELECT next_length, joining, radius, part, blocks, fruitful, filled, strings "
                 "FROM draft "
                 "WHERE step = ? ORDER BY rowid",
                 step);
       row.next();) {
    progress = {row.small(0),
                row.integer(1) != 0,
                {row.small(2), row.small(3), row.count(4), row.count(5)},
                row.count(6)};
    for (const Word& word : processes_.read_list(row.text(7))) visit(word);
  }
  return progress;
}

void DraftTable::add(Key step, const DraftProgress& progress, std::span<const Word> words) {
  // Strings in a row of the table, which then takes a few hundred kilobytes.
  constexpr size_t kInRow = 10000;
  // There is a row even with no words, for the progress.
  for (size_t first = 0; first <= words.size(); first += kInRow) {
    const std::string text =
        processes_.format_list(words.subspan(first, std::min(kInRow, words.size() - first)));
    database().run("INSERT INTO draft VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", step,
                   progress.next_length, progress.joining, progress.within.radius,
                   progress.within.part, progress.within.blocks, progress.within.fruitful,
                   progress.filled, text);
  }
}

void DraftTable::drop(Key step) { database().run("DELETE FROM draft WHERE step = ?", step); }

}  // namespace twistbook
