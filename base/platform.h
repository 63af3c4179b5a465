// All that Linux does in a way of its own. platform_linux.cpp and platform_posix.cpp each define
// it, and a build takes one of them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace twistbook::platform {

/// Anonymous memory of a new size in place of `pages`, which may be null. What they held may be
/// lost. Null if there is no room, and they are then gone too.
void* remap_pages(void* pages, size_t old_bytes, size_t bytes);
void prefer_huge_pages(void* pages, size_t bytes);
/// So that a limit on memory holds. It changes the whole process, so only `main` calls it.
void give_back_large_blocks_when_freed();
/// Returns to the system what the allocator holds for later.
void give_back_freed_memory();

/// In bytes that are resident. They are 0 where the system does not tell.
struct MemoryInUse {
  size_t own = 0;
  size_t of_files = 0;
};
MemoryInUse memory_in_use();

// What a container or a scheduler allows this process. `root` is where the system's files are.
std::optional<size_t> memory_quota(const std::filesystem::path& root);
/// In cores, rounded up.
std::optional<size_t> cpu_quota(const std::filesystem::path& root);

/// The whole path of the running program, which was started by this name.
std::filesystem::path program_path(const std::filesystem::path& started_as);

}  // namespace twistbook::platform
