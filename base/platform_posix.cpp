#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"

namespace twistbook::platform {

namespace fs = std::filesystem;

void* remap_pages(void* pages, size_t old_bytes, size_t bytes) {
  if (pages != nullptr) munmap(pages, old_bytes);
  void* fresh = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return fresh != MAP_FAILED ? fresh : nullptr;
}

// POSIX has no way to ask for these, and no quotas beyond its resource limits.
void prefer_huge_pages(void* /*pages*/, size_t /*bytes*/) {}
void give_back_large_blocks_when_freed() {}
void give_back_freed_memory() {}
MemoryInUse memory_in_use() { return {}; }
std::optional<size_t> memory_quota(const fs::path& /*root*/) { return std::nullopt; }
std::optional<size_t> cpu_quota(const fs::path& /*root*/) { return std::nullopt; }

fs::path program_path(const fs::path& started_as) {
  if (started_as.has_parent_path()) return fs::canonical(started_as);
  const char* folders = std::getenv("PATH");
  for (const fs::path folder : split(folders != nullptr ? folders : "", ":")) {
    const fs::path path = folder / started_as;
    if (access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path)) return fs::canonical(path);
  }
  fail(ErrorKind::storage, "cannot find {} on the PATH: start it by its whole path",
       started_as.string());
}

}  // namespace twistbook::platform
