#pragma once

#include <string>

#include "search/stop.h"

namespace twistbook {

/// The right to write to a library, held by one process at a time and freed when it ends, however it ends.
/// SQLite's own locks last one transaction, and before 3.51.3 two connections that write and checkpoint at
/// once can corrupt a file.
class WriterLock {
 public:
  /// Waits until `patience` runs out, then throws a `storage` error that names the holder.
  WriterLock(const std::string& library_path, const std::string& purpose, const Stop& patience);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

 private:
  bool try_lock(const std::string& library_path);

  std::string path_;
  int file_ = -1;
};

}  // namespace twistbook
