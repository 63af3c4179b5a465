// A folder of tables that can be made again, which keeps itself within bounds. Only files with the
// names that it gives are ever removed.
#pragma once

#include <cstdint>
#include <string>

namespace twistbook {

/// Room for three of the cube's tables of 2.4 GB. A table that nearly fills it, or is larger, is
/// kept with an eighth of this beside it.
constexpr uint64_t kMostCacheBytes = uint64_t{8} << 30;

std::string cache_path(const std::string& folder, uint64_t name);

/// Removes what killed runs left half written.
void sweep_cache(const std::string& folder);

/// Removes the tables that were used longest ago, until one of so many bytes fits within `most` and
/// the rule for disks. If it never would, this throws and they all stay.
void make_room_in_cache(const std::string& folder, uint64_t bytes, uint64_t most = kMostCacheBytes);

/// So that it is the last to be removed.
void mark_as_used(const std::string& path);

}  // namespace twistbook
