// What the system lets this process use. `root` is where /proc and /sys are found.
#pragma once

#include <cstddef>
#include <filesystem>

namespace twistbook {

/// Half of what the machine, this process's cgroups and its address-space limit allow.
size_t default_memory(const std::filesystem::path& root = "/");

/// One for each core that this process may run on, but no more than its cgroups' CPU quota, rounded
/// up.
size_t default_threads(const std::filesystem::path& root = "/");

}  // namespace twistbook
