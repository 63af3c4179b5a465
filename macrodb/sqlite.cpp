#include "macrodb/sqlite.h"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

#include "base/budget.h"
#include "base/error.h"
#include "base/hash.h"
#include "macrodb/readable_process.h"

namespace twistbook {
namespace {

/// A reader waits only while a log is recovered or moved into the file, which on a slow disk may
/// take this long.
constexpr int kBusyMilliseconds = 60000;
constexpr int kCheckpointMilliseconds = 5000;
/// Some hundreds of rows.
constexpr int kStepsBetweenHeeds = 4000;

/// Why SQLite was told to end a statement on this thread.
thread_local std::exception_ptr reason_to_end;
/// Of the query that is running. SQLite counts a statement's steps over all its uses, so only a
/// second call in one use shows that it is long. A short one is never ended.
thread_local bool* query_is_long = nullptr;

/// So every long statement keeps the job's budget, whoever reads its rows.
int heed_budget_in_sql(void* /*unused*/) {
  if (query_is_long != nullptr && !std::exchange(*query_is_long, true)) return 0;
  try {
    heed_budget("reading the library");
    return 0;
  } catch (...) {
    reason_to_end = std::current_exception();
    return 1;
  }
}

/// Every byte is escaped, so that no file name can be read as an option.
std::string file_uri(const std::string& path) {
  std::string uri = "file:";
  for (const char byte : path) uri += fmt::format("%{:02x}", static_cast<uint8_t>(byte));
  return uri;
}

std::filesystem::file_time_type time_written(const std::string& path) {
  std::error_code gone;
  return std::filesystem::last_write_time(path, gone);
}

void seal_in_sql(sqlite3_context* context, int count, sqlite3_value** values) {
  uint64_t hash = 0;
  for (sqlite3_value* value : std::span(values, static_cast<size_t>(count))) {
    const int type = sqlite3_value_type(value);
    hash = mix(hash + static_cast<uint64_t>(type));
    if (type == SQLITE_INTEGER) {
      hash = mix(hash ^ static_cast<uint64_t>(sqlite3_value_int64(value)));
    } else {
      const auto* bytes = static_cast<const uint8_t*>(sqlite3_value_blob(value));
      hash = hash_bytes({bytes, static_cast<size_t>(sqlite3_value_bytes(value))}, hash);
    }
  }
  sqlite3_result_int64(context, to_key(hash));
}

}  // namespace

void skip_sqlite_statistics() { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }

std::string damage_message(const std::string& path, std::string_view detail) {
  return fmt::format("{} is damaged ({}): «verify ‹repair›» copies what is sound to a new file",
                     path, detail);
}

void report_damage(const std::string& path, std::string_view detail) { throw Damage(path, detail); }

Database::Database(std::string path, Mode mode) : path_(std::move(path)) {
  int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  const bool is_unlocked = mode == Mode::read_unlocked;
  const bool only_reads = is_unlocked || mode == Mode::read_beside_writer || mode == Mode::bytes;
  flags |= only_reads ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  flags |= mode == Mode::create || mode == Mode::temporary ? SQLITE_OPEN_CREATE : 0;
  std::string name = mode == Mode::memory      ? ":memory:"
                     : mode == Mode::temporary ? ""
                                               : file_uri(path_);
  if (mode == Mode::read_beside_writer) name += "?readonly_shm=1";
  // An immutable file's log is ignored. A connection that takes no locks can index one in its own
  // memory.
  const bool has_log = is_unlocked && std::filesystem::exists(path_ + "-wal");
  if (is_unlocked) {
    unlocked_since_ = time_written(path_);
    name += has_log ? "?vfs=unix-none" : "?immutable=1";
  }
  try {
    connection_ = std::make_unique<SQLite::Database>(name.c_str(), flags, kBusyMilliseconds);
  } catch (const SQLite::Exception& failure) {
    report(failure);
  }
  sqlite3_progress_handler(handle(), kStepsBetweenHeeds, heed_budget_in_sql, nullptr);
  connection_->createFunction("seal", -1, true, nullptr, seal_in_sql);
  check(add_readable_process(handle()));
  if (mode == Mode::read_write || mode == Mode::read_beside_writer)
    attachment_.emplace(path_, [this] { return close(false); });
  if (!has_log) return;
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  run_script("PRAGMA locking_mode = EXCLUSIVE");
}

Database::~Database() {
  const bool may_tidy_up = is_attached();
  attachment_.reset();
  if (!close(may_tidy_up)) std::ignore = connection_.release();
}

/// Tidying up moves the log into the file and removes it, which only a connection that still holds
/// the files may do. Nor may any other roll back, so in a transaction it stays open.
bool Database::close(bool may_tidy_up) {
  if (!connection_) return true;
  if (!may_tidy_up) {
    if (sqlite3_txn_state(handle(), nullptr) != SQLITE_TXN_NONE) return false;
    sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  }
  for (auto& entry : idle_statements_) entry.second.clear();
  connection_.reset();
  return true;
}

std::string Database::file_part(uint64_t offset, size_t size) const {
  sqlite3_file* file = nullptr;
  check(
      sqlite3_file_control(handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)));
  std::string bytes(size, '\0');
  // A page that cannot be read is as good as lost, and what is made of the zeros says so.
  file->pMethods->xRead(file, bytes.data(), static_cast<int>(size),
                        static_cast<sqlite3_int64>(offset));
  return bytes;
}

bool is_database(const std::string& path) {
  constexpr std::string_view kSignature = "SQLite format 3";
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && access(path.c_str(), R_OK) == 0 &&
         Database(path, Database::Mode::bytes).file_part(0, kSignature.size()) == kSignature;
}

void Database::require_unchanged() const {
  if (unlocked_since_ && *unlocked_since_ != time_written(path_))
    fail(ErrorKind::storage,
         "{} is in use: its owner wrote to it while it was being read, so try again", path_);
}

void Database::report_damage(std::string_view detail) const {
  require_unchanged();
  twistbook::report_damage(path_, detail);
}

void Database::check(int status) const {
  if (status != SQLITE_OK) report(SQLite::Exception(handle(), status));
}

void Database::report(const SQLite::Exception& failure) const {
  const int status = failure.getErrorCode();
  if (status == SQLITE_INTERRUPT && reason_to_end)
    std::rethrow_exception(std::exchange(reason_to_end, nullptr));
  const char* message = failure.what();
  if (status == SQLITE_MISUSE || status == SQLITE_RANGE ||
      (status == SQLITE_ERROR && std::string_view(message).ends_with("syntax error")))
    throw std::logic_error(fmt::format("SQLite was misused: {}", message));
  // The statements are fixed, so any other that does not compile has met a broken schema.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
    report_damage(message);
  if (status == SQLITE_BUSY)
    fail(ErrorKind::storage, "{} is in use: another program keeps it to itself, so close that one",
         path_);
  const bool is_from_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  const int system_error = !is_from_system ? 0
                           : connection_   ? sqlite3_system_errno(handle())
                                           : errno;
  const int detail = failure.getExtendedErrorCode();
  if (status == SQLITE_FULL || detail == SQLITE_IOERR_WRITE || detail == SQLITE_IOERR_SHMSIZE ||
      detail == SQLITE_IOERR_SHMOPEN || system_error == ENOSPC || system_error == EDQUOT) {
    throw NoRoom(fmt::format(
        "cannot write to {}: the disk is full, or the file may grow no larger. What was saved is "
        "sound: make room and run the same command again",
        path_));
  }
  fail(ErrorKind::storage, "{}: {}{}", path_, message,
       system_error != 0 ? fmt::format(" ({})", std::strerror(system_error)) : "");
}

void Database::copy_from(Database& source) {
  try {
    SQLite::Backup copying(*connection_, *source.connection_);
    if (copying.executeStep() != SQLITE_DONE) throw SQLite::Exception("it is locked", SQLITE_BUSY);
  } catch (const SQLite::Exception& failure) {
    report(failure);
  }
  source.require_unchanged();
}

void Database::run_script(const std::string& sql) { check(connection_->tryExec(sql)); }

bool Database::in_transaction() const { return sqlite3_get_autocommit(handle()) == 0; }

void Database::transaction(const std::function<void()>& action) {
  if (in_transaction()) return action();
  run("BEGIN");
  finish_transaction(action);
}

// SQLite cannot wait for the right to write once a transaction has read, so it is asked for first.
bool Database::try_writing(const std::function<void()>& action) {
  const UnderBudget saving(nullptr);
  if (in_transaction()) {
    action();
    return true;
  }
  connection_->setBusyTimeout(0);
  const int status = connection_->tryExec("BEGIN IMMEDIATE");
  connection_->setBusyTimeout(kBusyMilliseconds);
  if (status == SQLITE_BUSY) return false;
  check(status);
  finish_transaction(action);
  return true;
}

bool Database::try_checkpoint() {
  connection_->setBusyTimeout(kCheckpointMilliseconds);
  const int status =
      sqlite3_wal_checkpoint_v2(handle(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  connection_->setBusyTimeout(kBusyMilliseconds);
  if (status != SQLITE_BUSY) check(status);
  return status == SQLITE_OK;
}

void Database::checkpoint_every(uint64_t pages) {
  sqlite3_wal_autocheckpoint(handle(), static_cast<int>(pages));
}

void Database::finish_transaction(const std::function<void()>& action) {
  try {
    action();
    run("COMMIT");
  } catch (...) {
    connection_->tryExec("ROLLBACK");
    throw;
  }
}

Query::Query(Database& database, std::string_view sql) : database_(database) {
  auto found = database.idle_statements_.find(sql);
  if (found == database.idle_statements_.end())
    found = database.idle_statements_.try_emplace(std::string(sql)).first;
  idle_ = &found->second;
  if (!idle_->empty()) {
    statement_ = std::move(idle_->back());
    idle_->pop_back();
    return;
  }
  try {
    statement_ = std::make_unique<SQLite::Statement>(*database.connection_, found->first);
  } catch (const SQLite::Exception& failure) {
    database.report(failure);
  }
}

Query::~Query() {
  statement_->tryReset();
  idle_->push_back(std::move(statement_));
}

Query& Query::bind_row(const Query& row) {
  for (int column = 0; column < row.columns(); ++column) {
    if (row.is_null(column)) {
      statement_->bind(++bound_);
    } else if (row.is_text(column)) {
      bind(row.text(column));
    } else {
      bind(row.integer(column));
    }
  }
  return *this;
}

bool Query::next() {
  query_is_long = &is_long_;
  const int status = statement_->tryExecuteStep();
  query_is_long = nullptr;
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_.check(status);
  if (!std::exchange(has_stepped_, true) || status == SQLITE_DONE) database_.require_unchanged();
  return status == SQLITE_ROW;
}

int64_t Query::run() {
  while (next()) {
  }
  statement_->tryReset();
  bound_ = 0;
  return database_.connection_->getChanges();
}

std::string_view Query::text(int column) const {
  const SQLite::Column value = statement_->getColumn(column);
  const auto* bytes = static_cast<const char*>(value.getBlob());
  return {bytes != nullptr ? bytes : "", static_cast<size_t>(value.getBytes())};
}

}  // namespace twistbook
