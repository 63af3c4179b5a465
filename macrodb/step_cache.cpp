#include "macrodb/step_cache.h"

namespace twistbook {
namespace {

/// A bookmark is a row of its own among the steps.
Key bookmark_key(Key step) { return to_key(mix(~static_cast<uint64_t>(step))); }

}  // namespace

std::optional<StepSummary> StepCache::summary(Key step) {
  Query row(database(), "SELECT cases, filled, longest, addition FROM step WHERE key = ?", step);
  if (!row.next()) return std::nullopt;
  StepSummary summary{row.real(0), row.count(1), row.small(2), row.integer(3)};
  Query mark(database(),
             "SELECT addition, longest, filled FROM step WHERE key = ? AND addition > ?",
             bookmark_key(step), summary.addition);
  if (mark.next()) summary.bookmark = {mark.integer(0), mark.small(1), mark.integer(2)};
  return summary;
}

std::vector<Word> StepCache::strings(Key step, Key which_case) {
  Query row(database(), "SELECT strings FROM step_case WHERE step = ? AND key = ?", step,
            which_case);
  return row.next() ? processes_.read_list(row.text(0)) : std::vector<Word>();
}

void StepCache::for_each_case(Key step, const std::function<void(Key, std::vector<Word>)>& visit) {
  for (Query row(database(), "SELECT key, strings FROM step_case WHERE step = ?", step);
       row.next();) {
    visit(row.integer(0), processes_.read_list(row.text(1)));
  }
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

void StepCache::save_summary(Key step, const StepSummary& summary) {
  database().run("INSERT OR REPLACE INTO step VALUES (?, ?, ?, ?, ?)", step, summary.cases,
                 summary.filled, summary.longest, summary.addition);
  if (const Bookmark& mark = summary.bookmark; mark.addition > 0) {
    database().run("INSERT OR REPLACE INTO step VALUES (?, 0, ?, ?, ?)", bookmark_key(step),
                   mark.effect, mark.shelf, mark.addition);
  } else {
    database().run("DELETE FROM step WHERE key = ?", bookmark_key(step));
  }
}

void StepCache::save_case(Key step, Key which_case, const std::vector<Word>& strings) {
  database().run("INSERT OR REPLACE INTO step_case VALUES (?, ?, ?)", step, which_case,
                 processes_.format_list(strings));
}

}  // namespace twistbook
