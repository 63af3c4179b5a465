#include "macrodb/plain_table.h"

#include "base/budget.h"
#include "base/file_writing.h"
#include "base/text.h"
#include "macrodb/process_table.h"

namespace twistbook {

uint64_t for_each_readable_row(Library& library, const Puzzle* puzzle,
                               const std::function<void(const Query&)>& visit) {
  constexpr uint64_t kRowsBetweenReports = 1024;
  double total = 0;
  for (const auto& stored : library.stored_puzzles()) {
    if (puzzle != nullptr && stored->fingerprint() != puzzle->fingerprint()) continue;
    for (const auto& entry : ProcessTable(library, *stored).by_length())
      total += static_cast<double>(entry.second);
  }
  Budget::progress().begin_level("writing the processes out", total, 0);
  Query row(library.database(), puzzle != nullptr
                                    ? "SELECT * FROM readable_process WHERE fingerprint = ?"
                                    : "SELECT * FROM readable_process");
  if (puzzle != nullptr) row.bind(puzzle->fingerprint());
  uint64_t count = 0;
  while (row.next()) {
    visit(row);
    if (++count % kRowsBetweenReports != 0) continue;
    Budget::progress().advance(kRowsBetweenReports);
    heed_budget("writing the processes out");
  }
  return count;
}

std::vector<std::string> readable_columns(Library& library) {
  std::vector<std::string> names;
  for (Query row(library.database(), "PRAGMA table_info(readable_process)"); row.next();)
    names.emplace_back(row.text(1));
  return names;
}

uint64_t write_plain_table(Library& library, const Puzzle* puzzle, const std::string& path) {
  std::vector<std::string> declarations;
  for (Query row(library.database(), "PRAGMA table_info(readable_process)"); row.next();)
    declarations.push_back(fmt::format("{} {}", row.text(1), row.text(2)));
  const std::vector<std::string> places(declarations.size(), "?");
  uint64_t count = 0;
  replace_file_by_name(path, [&](const std::string& draft) {
    Database table(draft, Database::Mode::create);
    table.run_script("PRAGMA journal_mode = MEMORY");
    table.transaction([&] {
      table.run_script(fmt::format("CREATE TABLE readable_process ({})", join(declarations, ", ")));
      Query insert(table,
                   fmt::format("INSERT INTO readable_process VALUES ({})", join(places, ", ")));
      count = for_each_readable_row(library, puzzle,
                                    [&](const Query& row) { insert.bind_row(row).run(); });
    });
  });
  return count;
}

}  // namespace twistbook
