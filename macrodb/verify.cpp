#include "macrodb/verify.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "macrodb/candidates.h"
#include "macrodb/listing.h"
#include "macrodb/sheet_table.h"

namespace twistbook {
namespace {

/// About a millisecond's work, beside which starting a task is nothing.
constexpr size_t kRowsPerTask = 1024;
constexpr size_t kRowsVerifiedAtOnce = 32 * kRowsPerTask;

struct StoredRow {
  int length = 0;
  Key effect = 0;
  int64_t id = 0;
  ProcessColumns columns;
  bool sound = false;
};

void replay_rows(const ProcessCodec& codec, std::span<StoredRow> rows, Verdict& verdict) {
  for_each_in_parallel((rows.size() + kRowsPerTask - 1) / kRowsPerTask, [&](size_t task, size_t) {
    ProcessColumns expected;
    for (StoredRow& row : rows.subspan(task * kRowsPerTask,
                                       std::min(kRowsPerTask, rows.size() - task * kRowsPerTask))) {
      const Process process = codec.process_of(codec.read(row.columns.moves).value_or(Word()));
      codec.describe(process, expected);
      row.sound = expected == row.columns && process.length == row.length &&
                  process.effect == row.effect && process.id == row.id;
    }
  });
  verdict.checked += rows.size();
  for (const StoredRow& row : rows) {
    if (!row.sound)
      verdict.add_fault(fmt::format("process {} of length {} does not replay as its row says",
                                    row.id, row.length));
  }
}

void check_processes(ProcessTable& processes, Verdict& verdict, const Stop& stop) {
  std::map<int, uint64_t> counted;
  std::vector<StoredRow> rows(kRowsVerifiedAtOnce);
  size_t held = 0;
  Query query(processes.library().database(),
              "SELECT length, effect, id, moves, qtm, stm, layers, rotation, moved FROM process "
              "WHERE puzzle = ?",
              processes.puzzle_id());
  while (query.next()) {
    StoredRow& row = rows[held++];
    row.length = query.small(0);
    row.effect = query.integer(1);
    row.id = query.integer(2);
    row.columns.moves = query.text(3);
    row.columns.qtm = query.small(4);
    row.columns.stm = query.small(5);
    row.columns.layers = query.integer(6);
    row.columns.rotation = query.text(7);
    const std::string_view moved = query.text(8);
    row.columns.moved.assign(moved.begin(), moved.end());
    ++counted[row.length];
    if (held < rows.size()) continue;
    replay_rows(processes.codec(), rows, verdict);
    held = 0;
    if (stop.requested()) return;
  }
  replay_rows(processes.codec(), std::span(rows).first(held), verdict);
  std::map<int, uint64_t> expected = processes.shelves();
  for (const auto& entry : counted) expected.try_emplace(entry.first, 0);
  for (const auto& [length, count] : expected) {
    if (counted[length] != count)
      verdict.add_fault(fmt::format("length {} has {} processes, but {} were stored", length,
                                    counted[length], count));
  }
}

void check_search(ProcessTable& processes, const SearchRecord& search, Verdict& verdict) {
  Ledger ledger(processes.library(), processes.puzzle());
  const Request request = search.key.request(processes.puzzle());
  CandidateTable candidates(processes, search.id, request);
  for (const LevelRecord& level : ledger.levels(search.id)) {
    uint64_t units = 0;
    uint64_t strings = 0;
    ledger.for_each_unit(search.id, level.length, [&](const UnitResult& unit) {
      units += unit.unit < level.units ? 1 : 0;
      strings += unit.strings;
    });
    if (units != level.units_done || strings != level.strings ||
        level.finished != (level.length <= search.finished_to)) {
      verdict.add_fault(fmt::format("the ledger of search '{}' does not add up at length {}",
                                    search.key.filter, level.length));
    }
    candidates.check_none_lost(level.length);
    candidates.for_each_batch(level.length, [&](const std::vector<Candidate>& batch) {
      verdict.checked += batch.size();
      for (const Candidate& stored : batch) {
        const Candidate replayed = candidates.candidate_of(stored.word);
        const MoveSet& moves = request.filter.moves();
        if (replayed.effect == stored.effect && replayed.effect_class == stored.effect_class &&
            moves.contains_all(stored.word) && moves.length_of(stored.word) == level.length &&
            request.filter.passes(processes.puzzle().effect_of(stored.word))) {
          continue;
        }
        verdict.add_fault(
            fmt::format("a candidate of length {} does not replay as its row says", level.length));
      }
    });
  }
}

void check_seals(ProcessTable& processes) {
  Library& library = processes.library();
  ShelfChecker checker;
  for (int length = 0; length <= 2 * static_cast<int>(Word::kCapacity); ++length)
    checker.check_shelf(library.database(), processes.puzzle_id(), length);
}

/// Damage that ends one check is a fault, and the other checks go on.
void note_damage(Verdict& verdict, const std::function<void()>& check) {
  try {
    check();
  } catch (const Damage& damage) {
    verdict.add_fault(damage.detail());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
    verdict.add_fault(error.what());
  }
}

}  // namespace

void Verdict::add_fault(const std::string& fault) {
  if (bad++ < kExamples) examples.push_back(fault);
}

Verdict verify(Library& library, const Stop& stop) {
  Verdict verdict;
  library.database().transaction([&] {
    for (const auto& puzzle : library.stored_puzzles()) {
      ProcessTable processes(library, *puzzle);
      check_processes(processes, verdict, stop);
      verdict.checked +=
          SheetTable(processes).check([&](const std::string& fault) { verdict.add_fault(fault); });
      // A row that is known to be wrong would only break its seal as well.
      if (verdict.bad == 0 && !stop.requested())
        note_damage(verdict, [&] { check_seals(processes); });
      if (verdict.bad == 0 && !stop.requested())
        note_damage(verdict, [&] { Listings(processes).check(); });
      Ledger ledger(library, *puzzle);
      note_damage(verdict, [&] {
        for (const SearchRecord& search : ledger.searches())
          note_damage(verdict, [&] { check_search(processes, search, verdict); });
      });
      note_damage(verdict, [&] { ledger.growths(); });
      note_damage(verdict, [&] { ledger.for_each_bound([](const BoundRecord&) {}); });
    }
    if (stop.requested()) return;
    if (library.database().integer(
            "SELECT count(*) FROM shelf WHERE puzzle NOT IN (SELECT id FROM puzzle)") > 0) {
      verdict.add_fault("some processes belong to no puzzle");
    }
    for (Query row(library.database(), "PRAGMA integrity_check(20)"); row.next();) {
      if (row.text(0) != "ok") verdict.add_fault(std::string(row.text(0)));
    }
  });
  return verdict;
}

}  // namespace twistbook
