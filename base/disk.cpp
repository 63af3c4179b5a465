#include "base/disk.h"

#include <algorithm>

namespace twistbook {

uint64_t free_disk(const std::filesystem::path& place) {
  std::error_code unknown;
  std::filesystem::path nearest = std::filesystem::absolute(place, unknown);
  while (nearest.has_relative_path() && !std::filesystem::exists(nearest, unknown))
    nearest = nearest.parent_path();
  // A disk that will not say counts as vast, and its writes fail by themselves when it is full.
  return std::min<uint64_t>(std::filesystem::space(nearest, unknown).available, uint64_t{1} << 60);
}

uint64_t disk_allowance(const std::filesystem::path& place, uint64_t held, uint64_t alike) {
  return (free_disk(place) + held) / (1 + 2 * alike);
}

}  // namespace twistbook
