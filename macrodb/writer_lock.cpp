#include "macrodb/writer_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/error.h"

namespace twistbook {

bool WriterLock::try_lock(const std::string& purpose) {
  const int file = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) fail(ErrorKind::storage, "cannot write {}: {}", path_, std::strerror(errno));
  const int refusal = flock(file, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  // The last holder removes the file, so a lock on one that has lost its name is worth nothing.
  struct stat held {};
  struct stat named {};
  if (refusal == 0 && fstat(file, &held) == 0 && stat(path_.c_str(), &named) == 0 &&
      held.st_ino == named.st_ino) {
    file_ = file;
    std::fstream(path_) << purpose << ", process id " << getpid() << '\n';
    return true;
  }
  close(file);
  if (refusal != 0 && refusal != EWOULDBLOCK)
    fail(ErrorKind::storage, "cannot lock {}: {}", path_, std::strerror(refusal));
  return false;
}

void WriterLock::unlock() {
  if (file_ < 0) return;
  unlink(path_.c_str());
  close(std::exchange(file_, -1));
}

std::string WriterLock::holder() const {
  std::string line;
  std::getline(std::ifstream(path_), line);
  return line;
}

}  // namespace twistbook
