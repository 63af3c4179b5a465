#include "macrodb/merge.h"

#include <algorithm>

#include "base/error.h"
#include "macrodb/candidates.h"
#include "macrodb/sheet_table.h"
#include "macrodb/verify.h"

namespace twistbook {
namespace {

/// Rows are sorted before they are added, which pays in large batches. These take some 20 MB.
constexpr size_t kRowsAtOnce = 250000;

void copy_processes(ProcessTable& target, ProcessTable& source, const Stop& stop) {
  std::vector<Process> rows;
  Query row(source.library().database(),
            "SELECT effect, id, length, moves FROM process WHERE puzzle = ?", source.puzzle_id());
  while (row.next()) {
    rows.push_back({row.integer(0), row.integer(1), row.small(2), source.read(row.text(3))});
    if (rows.size() < kRowsAtOnce) continue;
    target.add(rows);
    rows.clear();
    if (stop.requested()) return;
  }
  target.add(rows);
}

void copy_search(ProcessTable& target, ProcessTable& source, const SearchRecord& search) {
  Ledger ours(target.library(), target.puzzle());
  Ledger theirs(source.library(), source.puzzle());
  const Request request = search.key.request(target.puzzle());
  int64_t id = 0;
  target.library().write([&] { id = ours.open(search.key, search.depth); });
  CandidateTable our_candidates(target, id, request);
  CandidateTable their_candidates(source, search.id, request);
  const int finished_here = ours.find(search.key).value_or(SearchRecord{}).finished_to;
  for (const LevelRecord& level : theirs.levels(search.id)) {
    target.library().write([&] { ours.open_level(id, level.length, level.units); });
    if (level.length > finished_here) {
      their_candidates.for_each_batch(level.length, [&](std::vector<Candidate>& batch) {
        our_candidates.add(level.length, batch);
      });
    }
    // A finished level has no candidates left to count its effects by, so its totals come with its
    // units.
    target.library().write([&] {
      theirs.for_each_unit(search.id, level.length,
                           [&](const UnitResult& unit) { ours.add_unit(id, level.length, unit); });
      if (level.finished) ours.finish_level(id, level);
    });
  }
  our_candidates.settle();
}

void copy_ledger(ProcessTable& target, ProcessTable& source) {
  Ledger ours(target.library(), target.puzzle());
  Ledger theirs(source.library(), source.puzzle());
  for (const SearchRecord& search : theirs.searches()) copy_search(target, source, search);
  target.library().write([&] {
    for (const GrowthRecord& growth : theirs.growths()) ours.record_growth(growth);
    theirs.for_each_bound([&](const BoundRecord& bound) { ours.raise_bound(bound); });
  });
}

}  // namespace

uint64_t merge(Library& target, Library& source, const Stop& stop) {
  const Library::LongJob writing(target, "merge", stop);
  uint64_t added = 0;
  source.database().transaction([&] {
    if (const Verdict verdict = verify(source, stop); verdict.bad > 0) {
      report_damage(source.path(),
                    fmt::format("{}; none of it was merged", verdict.examples.front()));
    }
    for (const auto& puzzle : source.stored_puzzles()) {
      ProcessTable ours(target, *puzzle);
      ProcessTable theirs(source, *puzzle);
      // Rows before the ledger, so that an interrupted merge never claims what it does not hold.
      if (!stop.requested()) copy_processes(ours, theirs, stop);
      if (!stop.requested()) copy_ledger(ours, theirs);
      std::vector<Algorithm> algorithms;
      for (const auto& sheet : SheetTable(theirs).sheets())
        std::ranges::move(SheetTable(theirs).algorithms(sheet.first),
                          std::back_inserter(algorithms));
      SheetTable(ours).add(algorithms);
      added += ours.gains().added();
    }
  });
  return added;
}

}  // namespace twistbook
