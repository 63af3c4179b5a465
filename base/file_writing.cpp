#include "base/file_writing.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "base/error.h"

namespace twistbook {
namespace {

[[noreturn]] void fail_to_write(const std::string& path) {
  fail(ErrorKind::storage, "cannot write {}: {}", path, std::strerror(errno));
}

/// A new file that is locked while this lives, and removed unless it has been renamed.
class Draft {
 public:
  Draft(const std::string& path, mode_t mode)
      : name_(fmt::format("{}-{}", path, std::random_device()())),
        file_(open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {
    if (file_ < 0) fail_to_write(path);
    flock(file_, LOCK_EX);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    unlink(name_.c_str());
    close(file_);
  }

  const std::string& name() const { return name_; }

  /// As far as the system lets this user give a file away.
  void take_after(const struct stat& old) const {
    const bool has_group = fchown(file_, old.st_uid, old.st_gid) == 0 ||
                           fchown(file_, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(file_, old.st_mode & (has_group ? 0777U : 0707U));
  }

 private:
  std::string name_;
  int file_;
};

}  // namespace

void require_replaceable(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) reject("{} is a folder: name a file in it", path);
  if ((status.st_mode & 0222U) == 0 || access(path.c_str(), W_OK) != 0)
    reject("{} is write-protected, so it is not replaced: name another file", path);
}

void replace_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  replace_file_by_name(path, [&](const std::string& name) {
    std::ofstream file(name, std::ios::binary);
    write(file);
    file.close();
    if (file.fail()) fail_to_write(path);
  });
}

void replace_file_by_name(const std::string& path,
                          const std::function<void(const std::string&)>& write) {
  require_replaceable(path);
  struct stat old {};
  const bool exists = lstat(path.c_str(), &old) == 0;
  // A device, a pipe or a link must be written through, not replaced.
  if (exists && !S_ISREG(old.st_mode)) return write(path);
  // The draft of a private file must be private too.
  const Draft draft(path, exists ? 0600 : 0666);
  write(draft.name());
  if (exists) draft.take_after(old);
  if (std::rename(draft.name().c_str(), path.c_str()) != 0) fail_to_write(path);
}

bool is_abandoned_draft(const std::filesystem::path& draft) {
  const int file = open(draft.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  const bool is_unlocked = flock(file, LOCK_SH | LOCK_NB) == 0;
  close(file);
  return is_unlocked;
}

}  // namespace twistbook
