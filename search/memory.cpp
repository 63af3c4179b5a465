#include "search/memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "puzzle/error.h"

namespace twistbook {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

/// The tightest limit on a cgroup and those above it. A file that says "max" sets none.
size_t cgroup_limit(const std::filesystem::path& mount, std::filesystem::path group, const char* file) {
  size_t tightest = SIZE_MAX;
  for (;; group = group.parent_path()) {
    if (size_t limit = 0; std::ifstream(mount / group.relative_path() / file) >> limit) {
      tightest = std::min(tightest, limit);
    }
    if (group == group.parent_path()) return tightest;
  }
}

}  // namespace

size_t default_memory(const std::filesystem::path& root) {
  size_t limit = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0) limit = std::min<size_t>(limit, space.rlim_cur);
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      limit = std::min(limit, cgroup_limit(root / "sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      limit = std::min(limit, cgroup_limit(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return limit / 2;
}

void HugeBuffer::resize(size_t bytes) {
  bytes = (bytes / kHugePage + 1) * kHugePage;
  if (bytes == size_) return;
  void* moved = data_ != nullptr ? mremap(data_, size_, bytes, MREMAP_MAYMOVE)
                                 : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (moved == MAP_FAILED)
    fail(ErrorKind::storage, "cannot get {} MB of memory: give a smaller --memory", bytes >> 20);
  data_ = moved;
  size_ = bytes;
  madvise(data_, size_, MADV_HUGEPAGE);
}

void HugeBuffer::release() {
  if (data_ != nullptr) munmap(data_, size_);
  data_ = nullptr;
  size_ = 0;
}

}  // namespace twistbook
