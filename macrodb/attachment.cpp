#include "macrodb/attachment.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

namespace twistbook {
namespace {

/// 0 if there is no such file. A number is not used again while the file is open.
ino_t file_number(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

struct Attachments {
  std::mutex mutex;
  std::set<const Attachment*> all;
};

/// Never destroyed, since a library may be closed while the program ends.
Attachments& attachments() {
  static auto* const known = new Attachments;
  return *known;
}

}  // namespace

Attachment::Attachment(std::string path, std::function<bool()> let_go)
    : path_(std::move(path)),
      let_go_(std::move(let_go)),
      process_(getpid()),
      file_(file_number(path_)) {
  const std::lock_guard lock(attachments().mutex);
  attachments().all.insert(this);
}

Attachment::~Attachment() {
  const std::lock_guard lock(attachments().mutex);
  attachments().all.erase(this);
}

bool Attachment::is_inherited() const { return process_ != getpid(); }

bool Attachment::holds() const {
  if (is_inherited() || file_ != file_number(path_)) return false;
  const ino_t now = file_number(path_ + "-shm");
  ino_t known = 0;
  return log_index_.compare_exchange_strong(known, now) || known == now;
}

bool Attachment::clear_the_way(const std::string& path) {
  const std::lock_guard lock(attachments().mutex);
  std::erase_if(attachments().all,
                [](const Attachment* one) { return one->is_inherited() && one->let_go_(); });
  const ino_t file = file_number(path);
  return std::ranges::all_of(attachments().all, [&](const Attachment* one) {
    return one->path_ != path || one->file_ != file || one->holds();
  });
}

}  // namespace twistbook
