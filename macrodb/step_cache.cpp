#include "macrodb/step_cache.h"

#include <algorithm>

namespace twistbook {

std::optional<StepSummary> StepCache::summary(Key step) {
  Query row(database(), "SELECT cases, filled, longest FROM step WHERE key = ?", step);
  if (!row.next()) return std::nullopt;
  StepSummary summary{row.real(0), row.count(1), row.small(2)};
  Query mark(database(),
             "SELECT large, addition, target, length, family, spot, rows FROM bookmark "
             "WHERE step = ?",
             step);
  while (mark.next())
    summary.bookmark(mark.integer(0) != 0 ? Piles::large : Piles::small) = {
        mark.integer(1), mark.integer(2), mark.small(3),
        mark.count(4),   mark.count(5),   mark.count(6)};
  return summary;
}

void StepCache::load(CaseTable& table) {
  Query row(database(), "SELECT key, strings FROM step_case WHERE step = ?", table.step().key);
  while (row.next()) {
    std::vector<Word> strings = processes_.read_list(row.text(1));
    const int length = processes_.puzzle().length_of(strings.front(), table.step().metric);
    table.entries()[row.integer(0)] = {std::move(strings), length, false};
  }
}

std::vector<Word> StepCache::strings(Key step, Key which_case) {
  Query row(database(), "SELECT strings FROM step_case WHERE step = ? AND key = ?", step,
            which_case);
  return row.next() ? processes_.read_list(row.text(0)) : std::vector<Word>();
}

std::vector<DataFile> StepCache::methods() {
  std::vector<DataFile> files;
  Query row(database(), "SELECT name, definition FROM method WHERE puzzle = ?",
            processes_.puzzle_id());
  while (row.next()) files.push_back({std::string(row.text(0)), std::string(row.text(1))});
  return files;
}

void StepCache::save_method(const std::string& name, const std::string& definition) {
  database().run("INSERT OR REPLACE INTO method VALUES (?, ?, ?)",
                 processes_.library().add_puzzle(processes_.puzzle()), name, definition);
}

void StepCache::save(const CaseTable& table) {
  const Key step = table.step().key;
  std::vector<Key> changed;
  for (const auto& [which_case, entry] : table.entries()) {
    if (entry.changed) changed.push_back(which_case);
  }
  std::ranges::sort(changed);
  for (const Key which_case : changed)
    database().run("INSERT OR REPLACE INTO step_case VALUES (?, ?, ?)", step, which_case,
                   processes_.format_list(table.entries().at(which_case).strings));
  const StepSummary& summary = table.summary();
  database().run("INSERT OR REPLACE INTO step VALUES (?, ?, ?, ?)", step, summary.cases,
                 summary.filled, summary.longest);
  for (const Piles piles : {Piles::small, Piles::large}) {
    const Bookmark& mark = summary.bookmark(piles);
    database().run("INSERT OR REPLACE INTO bookmark VALUES (?, ?, ?, ?, ?, ?, ?, ?)", step,
                   piles == Piles::large, mark.addition, mark.target, mark.length, mark.family,
                   mark.spot, mark.rows);
  }
}

void StepCache::take_in(const CaseTable& found) {
  CaseTable table(found.step(),
                  summary(found.step().key).value_or(StepSummary{found.summary().cases}));
  load(table);
  table.offer(found.step().after.case_of(processes_.puzzle().identity()), Word(), 0);
  for (const auto& [which_case, entry] : found.entries()) {
    for (const Word& word : entry.strings) table.offer(which_case, word, entry.length);
  }
  table.recount();
  // It now has what a first reading of the large piles would be for.
  int64_t& read_to = table.summary().bookmark(Piles::large).addition;
  read_to = std::max<int64_t>(read_to, 1);
  save(table);
}

}  // namespace twistbook
