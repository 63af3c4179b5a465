// The writing half of ProcessTable.
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>

#include <set>
#include "base/budget.h"
#include "base/parallel.h"
#include "macrodb/listing.h"
#include "macrodb/process_table.h"
#include "macrodb/runs.h"

namespace twistbook {
namespace {

/// A transaction rewrites every page that it touches, and the log must hold them all.
constexpr uint64_t kRowsRewrittenAtOnce = 250000;
constexpr uint64_t kRowsInPage = 100;
/// Near its limit a library is written in smaller steps, so that the one that fails loses little.
constexpr uint64_t kRoomForRow = 1024;
constexpr uint64_t kLeastRowsAtOnce = 256;
/// One statement for many rows keeps its place in the table, where one for each row seeks from the
/// root.
constexpr size_t kRowsPerStatement = 64;
constexpr size_t kRowsSpeltAtOnce = 64 * kRowsPerStatement;

std::string insert_statement(size_t rows) {
  std::string sql = "INSERT INTO process VALUES ";
  for (size_t row = 0; row < rows; ++row)
    sql += row == 0 ? "(?,?,?,?,?,?,?,?,?,?)" : ",(?,?,?,?,?,?,?,?,?,?)";
  // This changes nothing, and tells which rows the library had already.
  return sql +
         " ON CONFLICT DO UPDATE SET qtm = qtm WHERE note(excluded.effect, excluded.id, "
         "excluded.layers)";
}

/// Returns how many were new, and adds those to `sums` and `listing`.
int64_t insert_rows(Database& database, int64_t puzzle, std::span<const Process> processes,
                    std::span<const ProcessColumns> columns, ShelfSums& sums,
                    ListingWriter& listing) {
  int64_t added = 0;
  size_t done = 0;
  for (const size_t rows : {kRowsPerStatement, size_t{1}}) {
    if (processes.size() - done < rows) continue;
    Query statement(database, insert_statement(rows));
    while (processes.size() - done >= rows) {
      for (const size_t end = done + rows; done < end; ++done) {
        const Process& process = processes[done];
        const ProcessColumns& row = columns[done];
        statement.bind(puzzle, process.length, process.effect, process.id, row.moves, row.qtm,
                       row.stm, row.layers, row.rotation, row.moved);
        sums.add(process.effect, process.id, row.layers);
      }
      added += statement.run();
    }
  }
  const std::vector<int64_t> held = database.take_noted();
  std::set<std::pair<Key, int64_t>> old;
  for (size_t at = 0; at < held.size(); at += 3) {
    sums.add(held[at], held[at + 1], held[at + 2], -1);
    old.emplace(held[at], held[at + 1]);
  }
  for (size_t i = 0; i < processes.size(); ++i) {
    if (!old.contains({processes[i].effect, processes[i].id}))
      listing.add(processes[i], columns[i]);
  }
  return added;
}

}  // namespace

uint64_t Gains::added() const {
  uint64_t total = 0;
  for (const auto& entry : added_by_length) total += entry.second;
  return total;
}

void ProcessTable::add(std::span<Process> processes) {
  if (!std::is_sorted(processes.begin(), processes.end()))
    run_to_the_end([&] { tbb::parallel_sort(processes.begin(), processes.end()); });
  // A repeat would be taken for a row that the library had.
  processes = processes.first(
      static_cast<size_t>(std::unique(processes.begin(), processes.end()) - processes.begin()));
  while (!processes.empty()) {
    const int length = processes.front().length;
    const auto shelf = processes.first(static_cast<size_t>(
        std::ranges::upper_bound(processes, length, {}, &Process::length) - processes.begin()));
    processes = processes.subspan(shelf.size());
    // Keys are uniform, so this many old rows lie between two new ones.
    const double share =
        static_cast<double>(shelf.back().effect - shelf.front().effect + 1) / 0x1p63;
    const auto between =
        static_cast<uint64_t>(share * static_cast<double>(shelves()[length])) / shelf.size();
    const size_t step = kRowsRewrittenAtOnce / (1 + std::min(between, kRowsInPage));
    for (std::span<Process> rest = shelf; !rest.empty();) {
      // Only what would take a second more to save is ever given up.
      if (rest.size() + processes.size() > step) heed_budget("saving");
      const size_t fitting = kLeastRowsAtOnce + library_.room() / kRoomForRow;
      const auto some = rest.first(std::min({step, fitting, rest.size()}));
      rest = rest.subspan(some.size());
      const Gains before = gains_;
      try {
        library_.write([&] {
          note_shortened(some);
          insert(some);
        });
      } catch (...) {
        gains_ = before;
        throw;
      }
    }
  }
}

void ProcessTable::add_words(std::span<const Word> words) {
  const UnderBudget saving(nullptr);
  std::vector<Word> classes(words.size());
  std::vector<Process> rows;
  run_to_the_end([&] {
    tbb::parallel_for(size_t{0}, words.size(),
                      [&](size_t i) { classes[i] = codec_.group().least(words[i]); });
    tbb::parallel_sort(classes.begin(), classes.end());
    classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
    rows.resize(classes.size());
    tbb::parallel_for(size_t{0}, rows.size(),
                      [&](size_t i) { rows[i] = codec_.process_of_least(classes[i]); });
  });
  add(rows);
}

void ProcessTable::note_shortened(std::span<const Process> shelf) {
  const int length = shelf.front().length;
  Cursor longer(*this, length + 1, INT32_MAX);
  Cursor no_longer(*this, 0, length);
  for (size_t i = 0; i < shelf.size(); ++i) {
    if (i > 0 && shelf[i].effect == shelf[i - 1].effect) continue;
    const std::optional<int> was = longer.find(shelf[i].effect);
    if (!was || no_longer.find(shelf[i].effect)) continue;
    if (gains_.shortened++ < Gains::kExamples)
      gains_.examples.push_back({shelf[i].word, *was, length});
  }
}

void ProcessTable::insert(std::span<const Process> shelf) {
  Database& database = library_.database();
  const int64_t id = library_.add_puzzle(puzzle());
  // SQLite's share of the work is serial, so the next rows are spelt out on another thread
  // meanwhile.
  std::vector<ProcessColumns> now(std::min(kRowsSpeltAtOnce, shelf.size()));
  std::vector<ProcessColumns> next(now.size());
  const auto part_at = [&](size_t first) {
    return shelf.subspan(first, std::min(kRowsSpeltAtOnce, shelf.size() - first));
  };
  const auto spell = [&](std::span<const Process> part) {
    for (size_t i = 0; i < part.size(); ++i) codec_.describe(part[i], next[i]);
  };
  int64_t added = 0;
  ShelfSums sums;
  ListingWriter listing(puzzle());
  database.take_noted();  // of a write that failed
  spell(part_at(0));
  for (size_t first = 0; first < shelf.size(); first += kRowsSpeltAtOnce) {
    now.swap(next);
    const std::span<const Process> part = part_at(first);
    const std::array<std::function<void()>, 2> tasks = {
        [&] { added += insert_rows(database, id, part, now, sums, listing); },
        [&] { spell(part_at(first + part.size())); }};
    for_each_in_parallel(first + part.size() < shelf.size() ? 2 : 1,
                         [&](size_t task, size_t) { tasks.at(task)(); });
  }
  if (added == 0) return;
  const int length = shelf.front().length;
  sums.add_to_library(database, id, length);
  database.run(
      "INSERT INTO shelf VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET processes = processes + ?3",
      id, length, added);
  database.run("INSERT INTO addition VALUES (NULL, ?, ?, ?, ?)", id, length, shelf.front().effect,
               shelf.back().effect);
  Run* run = library_.run();
  listing.save(database, id, length, run != nullptr ? run->id() : 0);
  if (run != nullptr) run->count_added(added);
  gains_.added_by_length[length] += static_cast<uint64_t>(added);
}

}  // namespace twistbook
