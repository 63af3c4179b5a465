// Large buffers for searches.
#pragma once

#include <cstddef>

namespace twistbook {

/// Anonymous memory on huge pages where the system has them. Pages cost nothing until they are
/// touched.
class HugeBuffer {
 public:
  HugeBuffer() = default;
  HugeBuffer(const HugeBuffer&) = delete;
  HugeBuffer& operator=(const HugeBuffer&) = delete;
  ~HugeBuffer() { release(); }

  /// Makes the buffer exactly this large, keeping the pages already touched if the system can,
  /// though not their contents.
  void resize(size_t bytes);
  void release();
  void* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  void* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace twistbook
