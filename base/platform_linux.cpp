#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "base/platform.h"
#include "base/text.h"

// Null unless a sanitizer's runtime is linked.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] size_t __sanitizer_get_heap_size();

namespace twistbook::platform {
namespace {

namespace fs = std::filesystem;

/// The folders of this process's cgroup and of all those above it, in either version of the layout.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const size_t start = line.find(':') + 1;
    const size_t end = line.find(':', start);
    const std::string controllers = line.substr(start, end - start);
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), controller) == 0)
      continue;
    const fs::path mount = root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller);
    for (fs::path group = line.substr(end + 1);; group = group.parent_path()) {
      folders.push_back(mount / group.relative_path());
      if (group == group.parent_path()) break;
    }
  }
  return folders;
}

/// The numbers that these files start with. A file that says "max" or -1 sets no limit, and gives
/// none.
std::vector<size_t> limits_in(const fs::path& folder, std::initializer_list<const char*> names) {
  std::vector<size_t> numbers;
  for (const char* name : names) {
    std::ifstream file(folder / name);
    for (int64_t number = 0; file >> number && number > 0;)
      numbers.push_back(static_cast<size_t>(number));
  }
  return numbers;
}

}  // namespace

void* remap_pages(void* pages, size_t old_bytes, size_t bytes) {
  void* moved = pages != nullptr ? mremap(pages, old_bytes, bytes, MREMAP_MAYMOVE)
                                 : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (moved != MAP_FAILED) return moved;
  if (pages != nullptr) munmap(pages, old_bytes);
  return nullptr;
}

void prefer_huge_pages(void* pages, size_t bytes) { madvise(pages, bytes, MADV_HUGEPAGE); }

void give_back_large_blocks_when_freed() {
#ifdef M_MMAP_THRESHOLD
  // Unless it is fixed, glibc raises it with each large block that is freed.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

void give_back_freed_memory() {
#ifdef M_TRIM_THRESHOLD
  malloc_trim(0);
#endif
}

MemoryInUse memory_in_use() {
  // Most of it would be the sanitizer's.
  if (&__sanitizer_get_heap_size != nullptr) return {};
  std::ifstream pages("/proc/self/statm");
  size_t mapped = 0;
  size_t resident = 0;
  size_t of_files = 0;
  if (!(pages >> mapped >> resident >> of_files)) return {};
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  return {(resident - std::min(resident, of_files)) * page, of_files * page};
}

std::optional<size_t> memory_quota(const fs::path& root) {
  std::optional<size_t> least;
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    for (const size_t bytes : limits_in(folder, {"memory.max", "memory.limit_in_bytes"}))
      least = std::min(least.value_or(bytes), bytes);
  }
  return least;
}

std::optional<size_t> cpu_quota(const fs::path& root) {
  std::optional<size_t> least;
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    const std::vector<size_t> quota_and_period =
        limits_in(folder, {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"});
    if (quota_and_period.size() != 2) continue;
    const size_t cores = (quota_and_period[0] - 1) / quota_and_period[1] + 1;
    least = std::min(least.value_or(cores), cores);
  }
  return least;
}

fs::path program_path(const fs::path& /*started_as*/) { return fs::read_symlink("/proc/self/exe"); }

}  // namespace twistbook::platform
