// A connection to a library's file, on SQLiteCpp: it keeps its statements and the job's budget, and
// its failures are errors of ours.
#pragma once

#include <SQLiteCpp/Database.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/error.h"
#include "macrodb/attachment.h"

namespace twistbook {

class Database;

/// Bytes that are no text.
struct Blob {
  std::string_view bytes;
};

/// One use of a prepared statement. A std::string or a blob given to `bind` is not copied, so it
/// must outlive the run.
class Query {
 public:
  Query(Database& database, std::string_view sql);
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  template <class... Values>
  Query(Database& database, std::string_view sql, const Values&... values) : Query(database, sql) {
    (bind_next(values, true), ...);
  }
  ~Query();

  /// Binds the next parameters.
  template <class... Values>
  Query& bind(const Values&... values) {
    (bind_next(values, false), ...);
    return *this;
  }
  /// Binds the next parameters to copies of another query's columns.
  Query& bind_row(const Query& row);
  /// Moves to the next row, if there is one.
  bool next();
  /// The first column of the next row; empty if there is none.
  std::string first_text() { return std::string(next() ? text(0) : ""); }
  /// Runs to the end, readies the statement for new parameters, and returns how many rows it
  /// changed.
  int64_t run();

  int columns() const { return statement_->getColumnCount(); }
  bool is_text(int column) const { return statement_->getColumn(column).isText(); }
  bool is_null(int column) const { return statement_->isColumnNull(column); }
  int64_t integer(int column) const { return statement_->getColumn(column).getInt64(); }
  int small(int column) const { return static_cast<int>(integer(column)); }
  uint64_t count(int column) const { return static_cast<uint64_t>(integer(column)); }
  double real(int column) const { return statement_->getColumn(column).getDouble(); }
  /// A text or blob column, valid until the next row.
  std::string_view text(int column) const;

 private:
  template <class Value>
  void bind_next(const Value& value, bool copy) {
    ++bound_;
    if constexpr (std::is_integral_v<Value>) {
      statement_->bind(bound_, static_cast<int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      statement_->bind(bound_, value);
    } else if constexpr (std::is_same_v<Value, Blob>) {
      const void* bytes = value.bytes.data();
      const auto size = static_cast<int>(value.bytes.size());
      copy ? statement_->bind(bound_, bytes, size) : statement_->bindNoCopy(bound_, bytes, size);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      copy ? statement_->bind(bound_, value) : statement_->bindNoCopy(bound_, value);
    } else {
      statement_->bind(bound_, std::string(value));
    }
  }

  Database& database_;
  std::vector<std::unique_ptr<SQLite::Statement>>* idle_;
  std::unique_ptr<SQLite::Statement> statement_;
  int bound_ = 0;
  bool has_stepped_ = false;
  bool is_long_ = false;
};

/// A SQLite connection, for one thread at a time. Every failure is a `storage` error that names the
/// file. Its SQL has `readable_process`, and the function `seal(...)`, a hash of its arguments.
class Database {
 public:
  enum class Mode {
    memory,
    temporary,  ///< in a file of the system's, which goes when it is closed
    create,
    read_write,
    read_beside_writer,  ///< through the side files that a writer keeps
    read_unlocked,       ///< with no side file made, and so unseen by any writer
    bytes,               ///< for `file_part` alone
  };

  Database(std::string path, Mode mode);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  void copy_from(Database& source);
  void run_script(const std::string& sql);
  template <class... Values>
  int64_t run(std::string_view sql, const Values&... values) {
    return Query(*this, sql, values...).run();
  }
  /// The first column of the first row; 0 if there is none, or it is NULL.
  template <class... Values>
  int64_t integer(std::string_view sql, const Values&... values) {
    Query query(*this, sql, values...);
    return query.next() ? query.integer(0) : 0;
  }

  /// Runs `action` on one state of the file, and undoes its writes if it throws. May be nested.
  void transaction(const std::function<void()>& action);
  /// The same for a writer. Returns false, having done nothing, while another connection is
  /// writing.
  bool try_writing(const std::function<void()>& action);
  bool in_transaction() const;
  /// Moves the whole log into the file, unless readers keep it from that for some seconds.
  bool try_checkpoint();
  /// A commit that leaves so many pages in the log moves them into the file.
  void checkpoint_every(uint64_t pages);

  /// With zeros past the end of the file. Only SQLite may open a library, since it alone knows when
  /// a descriptor can be closed without dropping the process's locks.
  std::string file_part(uint64_t offset, size_t size) const;
  /// Whether other programs would still see what this connection writes.
  bool is_attached() const { return !attachment_ || attachment_->holds(); }

  [[noreturn]] void report_damage(std::string_view detail) const;

 private:
  friend class Query;
  sqlite3* handle() const { return connection_->getHandle(); }
  void check(int status) const;
  [[noreturn]] void report(const SQLite::Exception& failure) const;
  void finish_transaction(const std::function<void()>& action);
  void require_unchanged() const;
  bool close(bool may_tidy_up);

  std::string path_;
  std::optional<std::filesystem::file_time_type>
      unlocked_since_;  ///< the file's time, if it is read unlocked
  std::unique_ptr<SQLite::Database> connection_;
  std::map<std::string, std::vector<std::unique_ptr<SQLite::Statement>>, std::less<>>
      idle_statements_;
  std::optional<Attachment> attachment_;
};

/// Whether this is a file of SQLite's, a library or not.
bool is_database(const std::string& path);

/// Saves a global lock at each allocation. It is for the whole process, and only before any thread
/// uses SQLite.
void skip_sqlite_statistics();

std::string damage_message(const std::string& path, std::string_view detail);

/// The disk is full, or the library is as large as it may be. What was saved before is sound.
class NoRoom : public Error {
 public:
  explicit NoRoom(const std::string& message) : Error(ErrorKind::storage, message) {}
};

class Damage : public Error {
 public:
  Damage(const std::string& path, std::string_view detail)
      : Error(ErrorKind::storage, damage_message(path, detail)), detail_(std::string(detail)) {}
  /// What is wrong, without the file's name or the advice.
  const char* detail() const { return detail_.what(); }

 private:
  std::runtime_error detail_;  // a text that is copied without throwing
};

[[noreturn]] void report_damage(const std::string& path, std::string_view detail);

}  // namespace twistbook
