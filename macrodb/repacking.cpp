#include "macrodb/repacking.h"

#include <algorithm>

#include "base/budget.h"
#include "base/parallel.h"
#include "macrodb/candidates.h"
#include "macrodb/pile_merging.h"

namespace twistbook {
namespace {

/// Each step reads through what has been packed, so large ones are quicker. A kill loses one.
constexpr uint64_t kStepsOfRepacking = 32;
constexpr uint64_t kLeastRowsRepackedAtOnce = 64;
constexpr uint64_t kMostRowsRepackedAtOnce = 4000000;
constexpr size_t kMemoryForRepackedRow = 512;

class Repacker {
 public:
  Repacker(Library& library, const Puzzle& puzzle)
      : library_(library),
        database_(library.database()),
        processes_(library, puzzle),
        puzzle_(processes_.puzzle_id()) {
    const auto total = static_cast<uint64_t>(
        database_.integer("SELECT sum(processes) FROM shelf WHERE puzzle = ?", puzzle_));
    at_once_ = std::max(kLeastRowsRepackedAtOnce,
                        std::min<uint64_t>({total / kStepsOfRepacking, kMostRowsRepackedAtOnce,
                                            memory_left() / kMemoryForRepackedRow}));
    auto left = static_cast<double>(total);
    for (const auto& entry : processes_.by_length()) left -= static_cast<double>(entry.second);
    Budget::progress().begin_level("upgrading the processes of the " + puzzle.name(), left, 0);
  }

  void run() {
    while (move_listed()) {
    }
    std::map<int, uint64_t> expected;
    for (Query row(database_, "SELECT length, processes FROM shelf WHERE puzzle = ?", puzzle_);
         row.next();)
      expected[row.small(0)] = row.count(1);
    for (const auto& [length, count] : expected) {
      while (processes_.by_length()[length] < count && move_unlisted(length)) {
      }
    }
    // Each row was vouched for by its id, so with as many as were stored, none is lost.
    if (processes_.by_length() != expected)
      database_.report_damage("some of its processes are missing");
    for (const SearchRecord& search : Ledger(library_, processes_.puzzle()).searches())
      move_candidates(search);
  }

 private:
  /// From the columns moves and id.
  void take(const Query& row, int64_t era) {
    words_.push_back(processes_.read(row.text(0)));
    eras_.push_back(static_cast<uint32_t>(era));
    if (processes_.codec().old_id_of(words_.back()) != row.integer(1))
      database_.report_damage("a stored string has been changed");
    if (words_.size() % kLeastRowsRepackedAtOnce == 0)
      Budget::progress().advance(kLeastRowsRepackedAtOnce);
  }

  /// Adding a row twice is harmless, so how far it has got is written afterwards.
  void store(const std::function<void()>& note_progress) {
    std::vector<Process> packed = processes_.processes_of(words_);
    for (size_t at = 0; at < packed.size(); ++at) packed[at].era = eras_[at];
    words_.clear();
    eras_.clear();
    processes_.add(packed);
    library_.write(note_progress);
    merge_piles(processes_, {});
    heed_budget("upgrading the library");
  }

  /// Only the listings of format 5 say when each row was added. Returns false if none is left.
  bool move_listed() {
    int64_t last = 0;
    for (Query batch(
             database_,
             "SELECT batch.id, length, (SELECT max(first) FROM era WHERE first <= batch.id) "
             "FROM batch CROSS JOIN shape ON shape.id = shape WHERE puzzle = ? ORDER BY 1",
             puzzle_);
         words_.size() < at_once_ && batch.next();) {
      last = batch.integer(0);
      Query row(database_,
                "SELECT moves, process.id FROM listing CROSS JOIN process ON "
                "(puzzle, length, process.effect, process.id) = (?, ?, listing.effect, listing.id) "
                "WHERE batch = ?",
                puzzle_, batch.integer(1), last);
      while (row.next()) take(row, batch.integer(2));
    }
    if (last == 0) return false;
    store([&] {
      database_.run(
          "DELETE FROM batch WHERE id <= ? AND (SELECT puzzle FROM shape WHERE id = shape) = ?",
          last, puzzle_);
    });
    return true;
  }

  bool move_unlisted(int length) {
    Key last = -1;
    for (Query row(database_,
                   "SELECT moves, id, effect FROM process WHERE puzzle = ?1 AND length = ?2 AND "
                   "effect > (SELECT moved_to FROM shelf WHERE puzzle = ?1 AND length = ?2)",
                   puzzle_, length);
         row.next() && (words_.size() < at_once_ || row.integer(2) == last);) {
      take(row, 0);
      last = row.integer(2);
    }
    if (words_.empty()) return false;
    store([&] {
      database_.run("UPDATE shelf SET moved_to = max(moved_to, ?) WHERE puzzle = ? AND length = ?",
                    last, puzzle_, length);
    });
    return true;
  }

  void move_candidates(const SearchRecord& search) {
    std::map<int, int64_t> sums;
    for (Query level(database_,
                     "SELECT length, candidates FROM level WHERE search = ? AND strings IS NULL",
                     search.id);
         level.next();)
      sums[level.small(0)] = level.integer(1);
    for (auto& [length, sum] : sums) {
      CandidateTable table(processes_, search.id, search.key.request(processes_.puzzle()));
      for (Key last = -1;;) {
        std::vector<Candidate> batch;
        for (Query row(database_,
                       "SELECT moves, effect, class FROM candidate WHERE search = ? AND length = ? "
                       "AND effect > ?",
                       search.id, length, last);
             row.next() && (batch.size() < at_once_ || row.integer(1) == last);) {
          batch.push_back(table.candidate_of(processes_.read(row.text(0))));
          const Effect effect = processes_.puzzle().effect_of(batch.back().word);
          last = row.integer(1);
          // As in db/schema/4.sql.
          sum -= processes_.codec().group().classify(effect).key() % INT32_MAX +
                 row.integer(2) % INT32_MAX;
        }
        if (batch.empty()) break;
        table.add(length, batch);
      }
      if (sum != 0) database_.report_damage("strings of an unfinished search are missing");
    }
  }

  Library& library_;
  Database& database_;
  ProcessTable processes_;
  int64_t puzzle_;
  uint64_t at_once_;
  std::vector<Word> words_;
  std::vector<uint32_t> eras_;  ///< of those; 0 where it is not known
};

}  // namespace

bool has_rows_to_repack(Database& database) {
  return database.integer("SELECT 1 FROM sqlite_schema WHERE name = 'process'") != 0;
}

void repack_rows(Library& library) {
  for (const auto& puzzle : library.stored_puzzles()) Repacker(library, *puzzle).run();
}

}  // namespace twistbook
