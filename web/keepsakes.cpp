#include "web/keepsakes.h"

#include "base/text.h"
#include "macrodb/sqlite.h"

namespace twistbook::web {
namespace {

/// The page reads them all as it opens.
constexpr int64_t kMostBytesKept = int64_t{64} << 20;
constexpr const char* kKeepsakeTable =
    "CREATE TABLE IF NOT EXISTS keepsake (name TEXT PRIMARY KEY, text TEXT NOT NULL)";

}  // namespace

std::map<std::string, std::string> Keepsakes::all() {
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::string> texts;
  if (!std::filesystem::exists(path_)) return texts;
  Database file(path_, Database::Mode::create);
  file.run(kKeepsakeTable);
  for (Query row(file, "SELECT name, text FROM keepsake"); row.next();)
    texts.emplace(row.text(0), row.text(1));
  return texts;
}

void Keepsakes::keep(const std::string& name, const std::string& text) {
  if (name.empty()) reject("what is kept needs a ‹name›");
  if (find_invalid_utf8(name) || find_invalid_utf8(text)) reject("only UTF-8 can be kept");
  const std::lock_guard lock(mutex_);
  Database file(path_, Database::Mode::create);
  file.run(kKeepsakeTable);
  if (text.empty()) {
    file.run("DELETE FROM keepsake WHERE name = ?", name);
    return;
  }
  const int64_t others =
      file.integer("SELECT sum(length(name) + length(text)) FROM keepsake WHERE name != ?", name);
  if (others + std::ssize(text) > kMostBytesKept)
    fail(ErrorKind::storage, "{} is at its limit of {} MB", path_, kMostBytesKept >> 20);
  file.run("REPLACE INTO keepsake VALUES (?, ?)", name, text);
}

}  // namespace twistbook::web
