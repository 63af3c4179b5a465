#include "base/cache_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
// The shared library would add to the time that every run takes to start.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>
#include <vector>

#include "base/file_writing.h"
#include "base/parallel.h"
#include "base/platform.h"

namespace twistbook {
namespace {

/// In parts, so that all threads can take some.
uint64_t checksum_of(std::span<const std::byte> bytes, uint64_t name) {
  constexpr size_t kPart = size_t{16} << 20;
  std::vector<uint64_t> sums(bytes.size() / kPart + 1);
  for_each_in_parallel(sums.size(), [&](size_t part, size_t) {
    const std::span<const std::byte> rest = bytes.subspan(part * kPart);
    sums[part] = XXH3_64bits(rest.data(), std::min(kPart, rest.size()));
  });
  return XXH3_64bits_withSeed(sums.data(), sums.size() * sizeof(uint64_t), name);
}

}  // namespace

void write_cache_file(const std::string& path, uint64_t name, std::span<const std::byte> bytes) {
  const uint64_t checksum = checksum_of(bytes, name);
  replace_file(path, [&](std::ostream& out) {
    out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    out.write(reinterpret_cast<const char*>(&checksum), sizeof checksum);
  });
}

std::shared_ptr<const std::byte> map_cache_file(const std::string& path, uint64_t name) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return nullptr;
  struct stat status {};
  const size_t size = fstat(file, &status) == 0 ? static_cast<size_t>(status.st_size) : 0;
  uint64_t checksum = 0;
  void* start =
      size > sizeof checksum ? mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  if (start == MAP_FAILED) return nullptr;
  platform::prefer_huge_pages(start, size);
  const std::shared_ptr<const std::byte> block(
      static_cast<const std::byte*>(start),
      [start, size](const std::byte*) { munmap(start, size); });
  const std::span bytes(block.get(), size - sizeof checksum);
  std::memcpy(&checksum, bytes.data() + bytes.size(), sizeof checksum);
  return checksum == checksum_of(bytes, name) ? block : nullptr;
}

}  // namespace twistbook
