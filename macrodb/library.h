// Opens, creates and migrates a library file, and takes turns at writing it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/error.h"
#include "base/stop.h"
#include "macrodb/sqlite.h"
#include "macrodb/writer_lock.h"
#include "puzzle/puzzle.h"

namespace twistbook {

constexpr uint64_t kLibraryPageBytes = 8192;
/// Past this the write-ahead log is folded into the file, so that readers stay quick.
constexpr uint64_t kLibraryLogBytes = uint64_t{64} << 20;

/// The newest format that this program reads, and the one it writes.
int library_format();

/// The file is sound as far as anyone knows, but a later release wrote it.
class NewerFormat : public Error {
 public:
  explicit NewerFormat(const std::string& message) : Error(ErrorKind::storage, message) {}
};

/// How large one job may make a library.
struct DiskLimit {
  uint64_t most = UINT64_MAX;  ///< as the user gave it
  uint64_t shards = 1;         ///< that will share the disk, and then be merged on it
  bool is_forced = false;      ///< whether the rule of base/disk.h is set aside
};

/// A write was undone, since it would have passed the library's `DiskLimit`.
class LibraryFull : public NoRoom {
 public:
  using NoRoom::NoRoom;
};

class Run;

/// Receives remarks that are not errors.
using Notify = std::function<void(const std::string&)>;

/// A library file. One that does not exist yet reads as empty, and is created by the first write.
/// For one thread at a time.
class Library {
 public:
  /// While this lives, its library may be written, and other programs wait for their turn.
  class Writing {
   public:
    Writing(Library& library, const std::string& purpose, const Stop& stop,
            double patience_seconds = 60);
    Writing(const Writing&) = delete;
    Writing& operator=(const Writing&) = delete;
    ~Writing();

   private:
    Library& library_;
  };

  /// The same for work of minutes or hours. Each `write` takes a turn of its own, so that others
  /// get in between. Only a second such job is refused.
  class LongJob {
   public:
    LongJob(Library& library, const std::string& purpose, const Stop& stop);
    LongJob(const LongJob&) = delete;
    LongJob& operator=(const LongJob&) = delete;
    ~LongJob();

   private:
    Library& library_;
    bool is_outermost_;
    WriterLock lock_;
  };

  /// What becomes of a file of an older format.
  enum class Older {
    migrated,  ///< or, if it cannot be written, read through a migrated copy
    copied,    ///< read through such a copy in any case
    left,      ///< only its `stored_puzzles` may be read
  };

  /// An empty `path` gives a library in memory.
  explicit Library(
      const std::string& path, Notify notify = [](const std::string&) {},
      Older older = Older::migrated);

  const std::string& path() const { return path_; }
  Database& database() { return *database_; }
  uint64_t bytes() const;
  void limit_disk(const DiskLimit& limit) { disk_limit_ = limit; }
  /// How much more the job in hand may add. `is_search` asks on behalf of a `LongJob` to come.
  uint64_t room(bool is_search = false);
  /// Whether it must be opened again before it can be relied on or written: after a fork, or once
  /// the disk has been full.
  bool is_stale() const {
    return !database_ || !why_unwritable_.empty() || !database_->is_attached();
  }
  int format() { return static_cast<int>(database_->integer("PRAGMA user_version")); }
  void notify(const std::string& remark) const { notify_(remark); }

  /// Starts writing if that needs no more than a short wait; otherwise says in `refusal` why not.
  std::unique_ptr<Writing> try_writing(const std::string& purpose, std::string& refusal,
                                       double patience_seconds = 0, const Stop& stop = {});
  /// Commits `action` as one transaction, and keeps the write-ahead log short. Needs a `Writing` or
  /// a `LongJob`.
  void write(const std::function<void()>& action);

  /// The run that new processes belong to, or null.
  Run* run() const { return run_; }
  void set_run(Run* run) { run_ = run; }

  /// The puzzle's row number, or 0 if the library has nothing for it.
  int64_t find_puzzle(const Puzzle& puzzle);
  /// The same, adding it if need be. Call it inside `write`.
  int64_t add_puzzle(const Puzzle& puzzle);
  std::vector<std::shared_ptr<const Puzzle>> stored_puzzles();

 private:
  /// Who is writing, and how long they wait for others.
  struct Writer {
    std::string purpose;
    Stop stop;
    double patience_seconds = 0;
  };

  void open();
  void connect(Database::Mode mode);
  void create();
  bool is_up_to_date();
  bool migrate_in_place();
  void migrate();
  void give_back_free_pages();
  void migrate_copy();
  void prepare_for_writing();
  void wait_for(const Writer& writer, const std::function<bool()>& attempt,
                const WriterLock* lock) const;
  void commit(const std::function<void()>& action);
  void require_attached() const;
  uint64_t pages_bytes();
  [[noreturn]] void report_full() const;
  void trim_log();

  std::string path_;
  Notify notify_;
  std::unique_ptr<Database> database_;
  bool on_disk_ = false;
  bool is_prepared_ = false;
  std::string why_unwritable_;  ///< if it had to be opened without locks
  DiskLimit disk_limit_;
  bool is_search_turn_ = false;
  /// SQLite's own locks are not enough: before 3.51.3, two connections that write and checkpoint at
  /// once can corrupt a file.
  WriterLock turn_;
  int writers_ = 0;
  Writer writer_;
  std::optional<Writer> long_job_;
  Run* run_ = nullptr;
};

}  // namespace twistbook
