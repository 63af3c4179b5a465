// Lets programs take turns at one library.
#pragma once

#include <string>

namespace twistbook {

/// A right that one process holds at a time, and loses when it ends, however it ends. It is a lock
/// on a file beside the library, which says who holds it.
class WriterLock {
 public:
  explicit WriterLock(std::string path) : path_(std::move(path)) {}
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock() { unlock(); }

  bool try_lock(const std::string& purpose);
  void unlock();
  /// As in "search, process id 123".
  std::string holder() const;

 private:
  std::string path_;
  int file_ = -1;
};

}  // namespace twistbook
