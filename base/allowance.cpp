#include "base/allowance.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "base/parallel.h"
#include "base/text.h"

namespace twistbook {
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

size_t default_memory(const fs::path& root) {
  size_t limit =
      static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0)
    limit = std::min<size_t>(limit, space.rlim_cur);
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    for (const size_t bytes : limits_in(folder, {"memory.max", "memory.limit_in_bytes"}))
      limit = std::min(limit, bytes);
  }
  return limit / 2;
}

size_t default_threads(const fs::path& root) {
  size_t threads = worker_count();
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    const std::vector<size_t> quota_and_period =
        limits_in(folder, {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"});
    if (quota_and_period.size() == 2)
      threads = std::min(threads, (quota_and_period[0] - 1) / quota_and_period[1] + 1);
  }
  return threads;
}

}  // namespace twistbook
