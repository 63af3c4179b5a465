#include "macrodb/writer_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <thread>

#include "puzzle/error.h"

namespace twistbook {

WriterLock::WriterLock(const std::string& library_path, const std::string& purpose, const Stop& patience)
    : path_(library_path + "-lock") {
  while (!try_lock(library_path)) {
    if (patience.requested()) {
      std::string holder;
      std::getline(std::ifstream(path_), holder);
      fail(ErrorKind::storage,
           "{} is being written by another process ({}): wait for it, or write to another --db and merge "
           "later",
           library_path, holder);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  std::ofstream(path_) << purpose << ", process id " << getpid() << '\n';
}

bool WriterLock::try_lock(const std::string& library_path) {
  file_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) fail(ErrorKind::storage, "cannot write beside {}: {}", library_path, std::strerror(errno));
  const int refusal = flock(file_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  // The last holder removes the file, so a lock on one that has lost its name is worth nothing.
  struct stat held {};
  struct stat named {};
  if (refusal == 0 && fstat(file_, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
      held.st_ino == named.st_ino)
    return true;
  close(file_);
  if (refusal != 0 && refusal != EWOULDBLOCK)
    fail(ErrorKind::storage, "cannot lock {}: {}", path_, std::strerror(refusal));
  return false;
}

WriterLock::~WriterLock() {
  unlink(path_.c_str());
  close(file_);
}

}  // namespace twistbook
