#pragma once

#include <cstddef>
#include <filesystem>

namespace twistbook {

/// Half of what the machine, this process's cgroups and its address-space limit allow.
/// `root` is where /proc and /sys are found.
size_t default_memory(const std::filesystem::path& root = "/");

/// Anonymous memory on huge pages where the system has them. Pages cost nothing until they are touched.
class HugeBuffer {
 public:
  HugeBuffer() = default;
  HugeBuffer(const HugeBuffer&) = delete;
  HugeBuffer& operator=(const HugeBuffer&) = delete;
  ~HugeBuffer() { release(); }

  /// Makes the buffer exactly this large, keeping the pages already touched, though not their contents.
  void resize(size_t bytes);
  void release();
  void* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  void* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace twistbook
