#include "macrodb/merge.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "macrodb/candidates.h"
#include "macrodb/pile_merging.h"
#include "macrodb/sheet_table.h"
#include "macrodb/step_cache.h"
#include "macrodb/verify.h"

namespace twistbook {
namespace {

/// They take 16 MB.
constexpr size_t kRowsCopiedAtOnce = 250000;

/// Returns whether it copied them all.
bool copy_rows(ProcessTable& target, const Owner& ours, ProcessTable& source, const Owner& theirs,
               const Stop& stop) {
  std::set<Shelf> shelves;
  for (const Pile& pile : source.reader().piles()) {
    if (pile.owner == theirs) shelves.insert(pile.shelf);
  }
  std::vector<Process> rows;
  for (const Shelf& shelf : shelves) {
    Cursor cursor(source.reader(), [&](const Pile& pile) { return pile.is_on(theirs, shelf); });
    for (cursor.seek(Place()); !cursor.is_done(); cursor.next()) {
      rows.push_back(cursor.process());
      rows.back().era = 0;
      if (rows.size() < kRowsCopiedAtOnce) continue;
      target.add(rows, ours);
      rows.clear();
      if (stop.requested()) return false;
    }
  }
  target.add(rows, ours);
  merge_piles(target, stop);
  return true;
}

void copy_search(ProcessTable& target, ProcessTable& source, const SearchRecord& search,
                 const Stop& stop) {
  Ledger ours(target.library(), target.puzzle());
  Ledger theirs(source.library(), source.puzzle());
  const Request request = search.key.request(target.puzzle());
  int64_t id = 0;
  target.library().write([&] { id = ours.open(search.key, search.depth); });
  const int finished_here = ours.find(search.key).value_or(SearchRecord{}).finished_to;
  for (const LevelRecord& level : theirs.levels(search.id)) {
    target.library().write([&] { ours.open_level(id, level.length, level.units); });
    if (level.length > finished_here &&
        !copy_rows(target, {id, level.length}, source, {search.id, level.length}, stop))
      return;
    // A finished level has no candidates left to count its effects by, so its totals come with its
    // units.
    target.library().write([&] {
      theirs.for_each_unit(search.id, level.length,
                           [&](const UnitResult& unit) { ours.add_unit(id, level.length, unit); });
      if (level.finished) ours.finish_level(id, level);
    });
  }
  CandidateTable(target, id, request).settle(stop);
}

void copy_ledger(ProcessTable& target, ProcessTable& source, const Stop& stop) {
  Ledger ours(target.library(), target.puzzle());
  Ledger theirs(source.library(), source.puzzle());
  for (const SearchRecord& search : theirs.searches()) copy_search(target, source, search, stop);
  target.library().write([&] {
    for (const GrowthRecord& growth : theirs.growths()) ours.record_growth(growth);
    theirs.for_each_bound([&](const BoundRecord& bound) { ours.raise_bound(bound); });
    // So that they are indexed now, and not by the first solve.
    for (const DataFile& method : StepCache(source).methods())
      StepCache(target).save_method(method.origin, method.text);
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
      if (!stop.requested() && copy_rows(ours, {}, theirs, {}, stop))
        copy_ledger(ours, theirs, stop);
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
