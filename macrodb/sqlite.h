// SQLite's connections and statements as objects, and its failures as errors of ours.
#pragma once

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

struct sqlite3;
struct sqlite3_stmt;

namespace twistbook {

class Database;

/// One use of a prepared statement. Text and blobs given to `bind` are not copied, so they must
/// outlive the run.
class Query {
 public:
  Query(Database& database, std::string_view sql);
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  template <class... Values>
  Query(Database& database, std::string_view sql, const Values&... values) : Query(database, sql) {
    (bind_copy(values), ...);
  }
  ~Query();

  /// Binds the next parameters.
  template <class... Values>
  Query& bind(const Values&... values) {
    (bind_next(values, false), ...);
    return *this;
  }
  /// Moves to the next row, if there is one.
  bool next();
  /// Runs to the end, readies the statement for new parameters, and returns how many rows it
  /// changed.
  int64_t run();

  bool is_null(int column) const;
  int64_t integer(int column) const;
  int small(int column) const { return static_cast<int>(integer(column)); }
  uint64_t count(int column) const { return static_cast<uint64_t>(integer(column)); }
  double real(int column) const;
  /// A text or blob column, valid until the next row.
  std::string_view text(int column) const;

 private:
  template <class Value>
  void bind_copy(const Value& value) {
    bind_next(value, true);
  }
  template <class Value>
  void bind_next(const Value& value, bool copy) {
    if constexpr (std::is_integral_v<Value>) {
      bind_integer(static_cast<int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      bind_real(value);
    } else if constexpr (std::is_convertible_v<Value, std::span<const uint8_t>>) {
      bind_blob(value, copy);
    } else {
      bind_text(value, copy);
    }
  }
  void bind_integer(int64_t value);
  void bind_real(double value);
  void bind_text(std::string_view value, bool copy);
  void bind_blob(std::span<const uint8_t> value, bool copy);

  Database& database_;
  std::vector<sqlite3_stmt*>* idle_;
  sqlite3_stmt* statement_ = nullptr;
  int bound_ = 0;
  bool has_stepped_ = false;
};

/// A SQLite connection, for one thread at a time. Every failure is a `storage` error that names the
/// file. Its SQL has two more functions: `seal(...)`, a hash of its arguments, and `note(...)`,
/// which is false, and keeps its arguments for `take_noted`.
class Database {
 public:
  enum class Mode {
    memory,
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
  std::vector<int64_t> take_noted() { return std::exchange(noted_, {}); }

  /// With zeros past the end of the file. Only SQLite may open a library, since it alone knows when
  /// a descriptor can be closed without dropping the process's locks.
  std::string file_part(uint64_t offset, size_t size) const;
  /// Whether other programs would still see what this connection writes.
  bool is_attached() const { return !attachment_ || attachment_->holds(); }

  [[noreturn]] void report_damage(std::string_view detail) const;

 private:
  friend class Query;
  void check(int status) const;
  void finish_transaction(const std::function<void()>& action);
  void require_unchanged() const;
  bool close(bool may_tidy_up);

  std::string path_;
  std::optional<std::filesystem::file_time_type>
      unlocked_since_;  ///< the file's time, if it is read unlocked
  std::vector<int64_t> noted_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::string, std::vector<sqlite3_stmt*>, std::less<>> idle_statements_;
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
