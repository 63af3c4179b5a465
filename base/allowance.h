// What the system lets this process use. `root` is where the system's files are found.
#pragma once

#include <cstddef>
#include <filesystem>

namespace twistbook {

/// Half of what the machine, this process's quota and its address-space limit allow.
size_t default_memory(const std::filesystem::path& root = "/");

/// One for each core that this process may run on, within its quota.
size_t default_threads(const std::filesystem::path& root = "/");

}  // namespace twistbook
