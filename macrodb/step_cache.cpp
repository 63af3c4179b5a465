#include "macrodb/step_cache.h"

#include <algorithm>

#include "base/budget.h"

namespace twistbook {
namespace {

/// Some megabytes in the log.
constexpr size_t kCasesWrittenAtOnce = 100000;

std::vector<Key> changed_cases(const CaseTable& table) {
  std::vector<Key> changed;
  for (const auto& [which_case, entry] : table.entries()) {
    if (entry.changed) changed.push_back(which_case);
  }
  std::ranges::sort(changed);
  return changed;
}

}  // namespace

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
  save_cases(table, changed_cases(table));
  save_summary(table);
}

void StepCache::save_cases(const CaseTable& table, std::span<const Key> cases) {
  for (const Key which_case : cases)
    database().run("INSERT OR REPLACE INTO step_case VALUES (?, ?, ?)", table.step().key,
                   which_case, processes_.format_list(table.entries().at(which_case).strings));
}

void StepCache::save_summary(const CaseTable& table) {
  const Key step = table.step().key;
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

void StepCache::take_in(CaseTable found) {
  const StepClass& step = found.step();
  CaseTable stored(step, summary(step.key).value_or(StepSummary{found.summary().cases}));
  load(stored);
  for (const auto& [which_case, entry] : stored.entries()) {
    for (const Word& word : entry.strings) found.offer(which_case, word, entry.length);
  }
  found.offer(step.after.case_of(processes_.puzzle().identity()), Word(), 0);
  for (auto& entry : found.entries()) entry.second.changed = true;
  found.summary() = stored.summary();
  found.recount();
  // It now has what a first reading of the large piles would be for.
  int64_t& read_to = found.summary().bookmark(Piles::large).addition;
  read_to = std::max<int64_t>(read_to, 1);

  const std::vector<Key> cases = changed_cases(found);
  for (std::span<const Key> left = cases; !left.empty();) {
    const std::span<const Key> some = left.first(std::min(kCasesWrittenAtOnce, left.size()));
    left = left.subspan(some.size());
    processes_.library().write([&] {
      save_cases(found, some);
      if (left.empty()) save_summary(found);
    });
    if (!left.empty()) heed_budget("saving");
  }
}

}  // namespace twistbook
