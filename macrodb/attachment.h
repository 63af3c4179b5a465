// Whether a connection still shares its files with the other programs that use a library.
//
// SQLite keeps the log from being removed by a lock of the process. That lock is lost when any code
// in the process closes a descriptor of the file, and a forked child does not have it. The next
// program to close the library then removes the log, and what is written to it afterwards is lost.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <functional>
#include <string>

namespace twistbook {

class Attachment {
 public:
  /// For a connection that has just been opened. `let_go` closes it if it is idle, touching no
  /// file, and says whether it did.
  Attachment(std::string path, std::function<bool()> let_go);
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  ~Attachment();

  bool holds() const;
  bool is_inherited() const;

  /// The connections of a process share their index of the log, so one that has come adrift would
  /// take a new one with it. This closes those that came through a fork, and says whether all that
  /// remain on this file hold.
  static bool clear_the_way(const std::string& path);

 private:
  std::string path_;
  std::function<bool()> let_go_;
  pid_t process_;
  ino_t file_;
  mutable std::atomic<ino_t> log_index_ = 0;  ///< 0 until there is one
};

}  // namespace twistbook
