#include "macrodb/sqlite.h"

#include <sqlite3.h>

#include <cstring>

#include "puzzle/error.h"

namespace twistbook {
namespace {

constexpr int kBusyMilliseconds = 5000;

/// Every byte is escaped, so that no file name can be read as an option.
std::string file_uri(const std::string& path) {
  std::string uri = "file:";
  for (const char byte : path) uri += fmt::format("%{:02x}", static_cast<uint8_t>(byte));
  return uri;
}

}  // namespace

void skip_sqlite_statistics() { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }

std::string damage_message(const std::string& path, std::string_view detail) {
  return fmt::format("{} is damaged ({}): `twistbook verify --repair` copies what is sound to a new file",
                     path, detail);
}

void report_damage(const std::string& path, std::string_view detail) {
  throw Error(ErrorKind::storage, damage_message(path, detail));
}

Database::Database(std::string path, Mode mode)
    : path_(std::move(path)), connection_(nullptr, sqlite3_close) {
  int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  flags |= mode == Mode::read_only || mode == Mode::immutable ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  flags |= mode == Mode::create ? SQLITE_OPEN_CREATE : 0;
  const std::string name =
      mode == Mode::memory ? ":memory:" : file_uri(path_) + (mode == Mode::immutable ? "?immutable=1" : "");
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &opened, flags, nullptr);
  connection_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, kBusyMilliseconds);
}

Database::~Database() {
  for (const auto& entry : idle_statements_) {
    for (sqlite3_stmt* statement : entry.second) sqlite3_finalize(statement);
  }
}

void Database::report_damage(std::string_view detail) const { twistbook::report_damage(path_, detail); }

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  const char* message = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_MISUSE || status == SQLITE_RANGE ||
      (status == SQLITE_ERROR && std::string_view(message).ends_with("syntax error")))
    throw std::logic_error(fmt::format("SQLite was misused: {}", message));
  // The statements are fixed, so any other that does not compile has met a broken schema.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR) report_damage(message);
  if (status == SQLITE_FULL || sqlite3_extended_errcode(connection_.get()) == SQLITE_IOERR_WRITE) {
    fail(ErrorKind::storage,
         "cannot write to {}: the disk is full, or the file may grow no larger. What was saved is "
         "sound: make room and run the same command again",
         path_);
  }
  const int system_error =
      status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? sqlite3_system_errno(connection_.get()) : 0;
  fail(ErrorKind::storage, "{}: {}{}", path_, message,
       system_error != 0 ? fmt::format(" ({})", std::strerror(system_error)) : "");
}

void Database::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

void Database::transaction(const std::function<void()>& action) {
  if (in_transaction()) return action();
  run("BEGIN");
  try {
    action();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

Query::Query(Database& database, std::string_view sql) : database_(database) {
  auto found = database.idle_statements_.find(sql);
  if (found == database.idle_statements_.end())
    found = database.idle_statements_.try_emplace(std::string(sql)).first;
  idle_ = &found->second;
  if (idle_->empty()) {
    database.check(sqlite3_prepare_v3(database.connection_.get(), sql.data(), static_cast<int>(sql.size()),
                                      SQLITE_PREPARE_PERSISTENT, &statement_, nullptr));
  } else {
    statement_ = idle_->back();
    idle_->pop_back();
  }
}

Query::~Query() {
  sqlite3_reset(statement_);
  idle_->push_back(statement_);
}

bool Query::next() {
  const int status = sqlite3_step(statement_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_.check(status);
  return status == SQLITE_ROW;
}

int64_t Query::run() {
  while (next()) {
  }
  sqlite3_reset(statement_);
  bound_ = 0;
  return sqlite3_changes(database_.connection_.get());
}

void Query::bind_integer(int64_t value) { database_.check(sqlite3_bind_int64(statement_, ++bound_, value)); }
void Query::bind_real(double value) { database_.check(sqlite3_bind_double(statement_, ++bound_, value)); }

// NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT
void Query::bind_text(std::string_view value, bool copy) {
  database_.check(sqlite3_bind_text(statement_, ++bound_, value.empty() ? "" : value.data(),
                                    static_cast<int>(value.size()), copy ? SQLITE_TRANSIENT : SQLITE_STATIC));
}

void Query::bind_blob(std::span<const uint8_t> value, bool copy) {
  database_.check(sqlite3_bind_blob(statement_, ++bound_, value.data(), static_cast<int>(value.size()),
                                    copy ? SQLITE_TRANSIENT : SQLITE_STATIC));
}
// NOLINTEND(performance-no-int-to-ptr)

bool Query::is_null(int column) const { return sqlite3_column_type(statement_, column) == SQLITE_NULL; }
int64_t Query::integer(int column) const { return sqlite3_column_int64(statement_, column); }
double Query::real(int column) const { return sqlite3_column_double(statement_, column); }

std::string_view Query::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes != nullptr ? bytes : "", static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

}  // namespace twistbook
