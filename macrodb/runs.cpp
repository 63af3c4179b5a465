#include "macrodb/runs.h"

namespace twistbook {

std::vector<RunRecord> read_runs(Library& library) {
  std::vector<RunRecord> runs;
  Database& database = library.database();
  for (Query row(database,
                 "SELECT id, started, job, seconds, added, last_addition FROM run ORDER BY id");
       row.next();) {
    runs.push_back({row.integer(0),
                    std::string(row.text(1)),
                    std::string(row.text(2)),
                    row.real(3),
                    row.count(4),
                    row.integer(5),
                    {}});
    Query mean(database,
               "SELECT puzzle, method, mean_before, mean_after FROM run_mean WHERE run = ?",
               row.integer(0));
    while (mean.next())
      runs.back().means.push_back(
          {std::string(mean.text(0)), std::string(mean.text(1)), mean.real(2), mean.real(3)});
  }
  return runs;
}

Addition begin_addition(Library& library) {
  Database& database = library.database();
  const int64_t number = latest_addition(library) + 1;
  const int64_t run = library.run() != nullptr ? library.run()->id() : 0;
  const int64_t ongoing = database.integer(
      "SELECT first FROM era WHERE first = (SELECT max(first) FROM era) AND run = ?", run);
  const int64_t era = ongoing != 0 ? ongoing : number;
  database.run("INSERT OR REPLACE INTO era VALUES (?, ?, nullif(?, 0))", era, number, run);
  return {number, static_cast<uint32_t>(era)};
}

int64_t latest_addition(Library& library) {
  return library.database().integer("SELECT last FROM era ORDER BY first DESC LIMIT 1");
}

int64_t first_era_after(Library& library, int64_t addition) {
  return library.database().integer("SELECT max(first) FROM era WHERE first <= ?", addition + 1);
}

Run::Run(Library& library, std::string job) : library_(library), job_(std::move(job)) {
  library.set_run(this);
}

int64_t Run::id() {
  // The write that added its row may have been undone.
  if (library_.database().integer("SELECT 1 FROM run WHERE id = ? AND job = ?", id_, job_) == 0) {
    id_ = library_.database().integer(
        "INSERT INTO run VALUES (NULL, strftime('%Y-%m-%dT%H:%M:%SZ', 'now', ?), ?, 0, 0, 0) "
        "RETURNING id",
        fmt::format("-{:.3f} seconds", seconds_since(start_)), job_);
  }
  return id_;
}

void Run::count_added(int64_t processes) {
  library_.database().run(
      "UPDATE run SET seconds = ?, added = added + ?, "
      "last_addition = ? WHERE id = ?",
      seconds_since(start_), processes, latest_addition(library_), id());
}

void Run::add_mean(const RunMean& mean) {
  count_added(0);
  library_.database().run("INSERT INTO run_mean VALUES (?, ?, ?, ?, ?)", id(), mean.puzzle,
                          mean.method, mean.before, mean.after);
}

}  // namespace twistbook
