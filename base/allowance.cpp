#include "base/allowance.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/platform.h"

namespace twistbook {

size_t default_memory(const std::filesystem::path& root) {
  size_t limit =
      static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0)
    limit = std::min<size_t>(limit, space.rlim_cur);
  return std::min(limit, platform::memory_quota(root).value_or(limit)) / 2;
}

size_t default_threads(const std::filesystem::path& root) {
  const size_t threads = worker_count();
  return std::min(threads, platform::cpu_quota(root).value_or(threads));
}

}  // namespace twistbook
