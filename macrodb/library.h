#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "macrodb/sqlite.h"
#include "macrodb/writer_lock.h"
#include "puzzle/error.h"
#include "puzzle/puzzle.h"

namespace twistbook {

constexpr uint64_t kLibraryPageBytes = 8192;

/// The newest format that this program reads, and the one it writes.
int library_format();

/// The file is sound as far as anyone knows, but a later release wrote it.
class NewerFormat : public Error {
 public:
  explicit NewerFormat(const std::string& message) : Error(ErrorKind::storage, message) {}
};

/// Receives remarks that are not errors.
using Notify = std::function<void(const std::string&)>;

/// A library file. One that does not exist yet reads as empty, and is created by the first write.
/// For one thread at a time.
class Library {
 public:
  /// While this lives, its library may be written.
  class Writing {
   public:
    Writing(Library& library, const std::string& purpose, const Stop& stop, double patience_seconds = 10);
    Writing(const Writing&) = delete;
    Writing& operator=(const Writing&) = delete;
    ~Writing();

   private:
    Library& library_;
  };

  /// An empty `path` gives a library in memory.
  explicit Library(
      const std::string& path, Notify notify = [](const std::string&) {});

  const std::string& path() const { return path_; }
  Database& database() { return *database_; }
  uint64_t bytes() const;
  /// An older file is read as it is, and migrated when it is first written.
  int format() { return static_cast<int>(database_->integer("PRAGMA user_version")); }
  void notify(const std::string& remark) const { notify_(remark); }

  /// Starts writing if that needs no more than a short wait; otherwise says in `refusal` why not.
  std::unique_ptr<Writing> try_writing(const std::string& purpose, std::string& refusal,
                                       double patience_seconds = 0);
  /// Commits `action` as one transaction, and keeps the write-ahead log short. Needs a `Writing`.
  void write(const std::function<void()>& action);

  /// The puzzle's row number, or 0 if the library has nothing for it.
  int64_t find_puzzle(const Puzzle& puzzle);
  /// The same, adding it if need be. Call it inside `write`.
  int64_t add_puzzle(const Puzzle& puzzle);
  std::vector<std::shared_ptr<const Puzzle>> stored_puzzles();

 private:
  void open();
  void create();
  void trim_log();

  std::string path_;
  Notify notify_;
  std::shared_ptr<void> in_use_;  ///< outlives the connection
  std::unique_ptr<Database> database_;
  bool on_disk_ = false;
  std::optional<WriterLock> lock_;
  int writers_ = 0;
  Stop stop_;
};

}  // namespace twistbook
