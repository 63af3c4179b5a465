// How the writers of a library take turns.
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <thread>

#include "base/disk.h"
#include "base/text_file.h"
#include "macrodb/library.h"

namespace twistbook {
namespace {

constexpr std::chrono::milliseconds kBetweenAttempts{1};
/// After a turn this long, a long job pauses for a few attempts, or a waiting writer would never
/// get in.
constexpr double kLongTurnSeconds = 0.1;
/// Even an interrupted writer waits this long, since it has work to save.
constexpr double kLeastWaitSeconds = 2;
constexpr double kSecondsForOtherJob = 10;
/// With less free, a write that a job can do without is not begun.
constexpr uint64_t kLeastFreeToTry = uint64_t{1} << 20;

void require_writable(const std::string& path) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  if (file_bytes(path) > 0 && access(path.c_str(), W_OK) != 0)
    fail(ErrorKind::storage, "{} is read-only", path);
}

}  // namespace

/// With no `lock`, it is SQLite's own that is awaited.
void Library::wait_for(const Writer& writer, const std::function<bool()>& attempt,
                       const WriterLock* lock) const {
  const auto start = Clock::now();
  for (bool told = false; !attempt(); std::this_thread::sleep_for(kBetweenAttempts)) {
    const double waited = seconds_since(start);
    const bool gives_up = waited >= writer.patience_seconds ||
                          (waited >= kLeastWaitSeconds && writer.stop.requested());
    if (!gives_up && (waited < kLeastWaitSeconds || std::exchange(told, true))) continue;
    const std::string holder = lock != nullptr ? lock->holder() : "not twistbook";
    if (gives_up) {
      fail(ErrorKind::storage,
           "{} is being written by another process ({}): wait for it, or write to another ‹db› and "
           "merge "
           "later",
           path_, holder);
    }
    notify_(fmt::format("waiting for another process ({}) to finish writing {}", holder, path_));
  }
}

Library::Writing::Writing(Library& library, const std::string& purpose, const Stop& stop,
                          double patience_seconds)
    : library_(library) {
  if (library.writers_ == 0 && !library.path_.empty()) {
    if (!library.is_prepared_) require_writable(library.path_);
    library.writer_ = {purpose, stop, patience_seconds};
    library.wait_for(
        library.writer_, [&] { return library.turn_.try_lock(purpose); }, &library.turn_);
    try {
      library.prepare_for_writing();
    } catch (...) {
      library.turn_.unlock();
      throw;
    }
  }
  ++library.writers_;
}

Library::Writing::~Writing() {
  if (--library_.writers_ > 0) return;
  library_.turn_.unlock();
  library_.is_search_turn_ = false;
}

Library::LongJob::LongJob(Library& library, const std::string& purpose, const Stop& stop)
    : library_(library),
      is_outermost_(library.writers_ == 0 && !library.long_job_),
      lock_(library.path_ + "-job") {
  if (!is_outermost_) return;
  if (!library.path_.empty()) {
    require_writable(library.path_);
    library.wait_for(
        {purpose, stop, kSecondsForOtherJob}, [&] { return lock_.try_lock(purpose); }, &lock_);
  }
  const Writing first_turn(library, purpose, stop);
  library.long_job_ = {purpose, stop, HUGE_VAL};
}

Library::LongJob::~LongJob() {
  if (is_outermost_) library_.long_job_.reset();
}

std::unique_ptr<Library::Writing> Library::try_writing(const std::string& purpose,
                                                       std::string& refusal,
                                                       double patience_seconds, const Stop& stop) {
  if (!path_.empty() && free_disk(path_) < kLeastFreeToTry) {
    refusal = fmt::format("the disk of {} is full", path_);
    return nullptr;
  }
  try {
    return std::make_unique<Writing>(*this, purpose, stop, patience_seconds);
  } catch (const Damage&) {
    throw;
  } catch (const Error& error) {
    if (!database_) throw;
    refusal = error.what();
    return nullptr;
  }
}

void Library::write(const std::function<void()>& action) {
  if (writers_ > 0) return commit(action);
  if (!long_job_) throw std::logic_error("a library is written out of turn");
  const auto start = Clock::now();
  {
    const Writing turn(*this, long_job_->purpose, long_job_->stop, long_job_->patience_seconds);
    is_search_turn_ = true;
    commit(action);
  }
  if (on_disk_ && seconds_since(start) > kLongTurnSeconds)
    std::this_thread::sleep_for(3 * kBetweenAttempts);
}

void Library::commit(const std::function<void()>& action) {
  if (!on_disk_ || database_->in_transaction()) {
    database_->try_writing(action);
    return;
  }
  require_attached();
  const auto within_limit = [&] {
    const uint64_t allowed = room();
    if (allowed == 0 && is_search_turn_) report_full();
    const uint64_t most = pages_bytes() + allowed;
    // The log is kept small beside the library.
    database_->checkpoint_every(std::min(kLibraryLogBytes / 2, most / 8) / kLibraryPageBytes + 1);
    action();
    if (pages_bytes() > most) report_full();
  };
  wait_for(
      writer_, [&] { return database_->try_writing(within_limit); }, nullptr);
  require_attached();
  trim_log();
}

void Library::require_attached() const {
  if (database_->is_attached()) return;
  fail(ErrorKind::storage,
       "{} or its side files were removed while it was open, so this write cannot be kept: try "
       "again",
       path_);
}

/// The log cannot restart while anyone reads an old state, so past the limit the writer waits for
/// them.
void Library::trim_log() {
  for (bool told = false;
       file_bytes(path_ + "-wal") > kLibraryLogBytes && !writer_.stop.requested(); told = true) {
    if (database_->try_checkpoint()) return;
    if (!told)
      notify_(fmt::format("waiting for another program to end its long read of {}", path_));
  }
}

}  // namespace twistbook
