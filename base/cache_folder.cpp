#include "base/cache_folder.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

#include "base/disk.h"
#include "base/error.h"
#include "base/file_writing.h"
#include "base/text_file.h"
#include "base/units.h"

namespace twistbook {
namespace {

constexpr size_t kDigitsInTableName = 16;

/// The files that have a table's name, or with `drafts` a draft's.
std::vector<std::filesystem::path> cached_files(const std::string& folder, bool drafts) {
  std::vector<std::filesystem::path> files;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    const std::string name = entry.path().filename();
    if (name.find_first_not_of("0123456789abcdef") != kDigitsInTableName) continue;
    const std::string ending = name.substr(kDigitsInTableName);
    const bool is_draft =
        ending.starts_with(".table-") && ending.find_last_not_of("0123456789") == ending.find('-');
    if (drafts ? is_draft : ending == ".table") files.push_back(entry.path());
  }
  return files;
}

}  // namespace

std::string cache_path(const std::string& folder, uint64_t name) {
  return fmt::format("{}/{:0{}x}.table", folder, name, kDigitsInTableName);
}

void sweep_cache(const std::string& folder) {
  std::error_code not_ours;
  for (const std::filesystem::path& draft : cached_files(folder, true)) {
    if (is_abandoned_draft(draft)) std::filesystem::remove(draft, not_ours);
  }
}

void make_room_in_cache(const std::string& folder, uint64_t bytes, uint64_t most) {
  sweep_cache(folder);
  std::error_code gone;
  std::multimap<std::filesystem::file_time_type, std::filesystem::path> by_use;
  uint64_t held = 0;
  uint64_t largest = bytes;
  for (const std::filesystem::path& table : cached_files(folder, false)) {
    by_use.emplace(std::filesystem::last_write_time(table, gone), table);
    held += file_bytes(table);
    largest = std::max(largest, file_bytes(table));
  }
  // A table that took minutes to build must not make way for one that took a moment.
  const uint64_t allowed =
      std::min(std::max(most, largest + most / 8), disk_allowance(folder, held));
  if (bytes > allowed)
    fail(ErrorKind::storage, "it would leave too little free on the disk of {}, which has {}",
         folder, format_bytes(static_cast<double>(free_disk(folder))));
  for (const auto& [used, table] : by_use) {
    if (held + bytes <= allowed) break;
    held -= std::min(held, file_bytes(table));
    std::filesystem::remove(table, gone);
  }
}

void mark_as_used(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

}  // namespace twistbook
