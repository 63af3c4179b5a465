#include "base/memory.h"

#include <sys/mman.h>

#include "base/error.h"
#include "base/platform.h"

namespace twistbook {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

}  // namespace

void HugeBuffer::resize(size_t bytes) {
  bytes = (bytes / kHugePage + 1) * kHugePage;
  if (bytes == size_) return;
  data_ = platform::remap_pages(data_, size_, bytes);
  size_ = data_ != nullptr ? bytes : 0;
  if (data_ == nullptr)
    fail(ErrorKind::storage, "cannot get {} MB of memory: give a smaller ‹memory›", bytes >> 20);
  platform::prefer_huge_pages(data_, size_);
}

void HugeBuffer::release() {
  if (data_ != nullptr) munmap(data_, size_);
  data_ = nullptr;
  size_ = 0;
}

}  // namespace twistbook
