#include "base/memory.h"

#include <sys/mman.h>

#include "base/error.h"

namespace twistbook {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

}  // namespace

void HugeBuffer::resize(size_t bytes) {
  bytes = (bytes / kHugePage + 1) * kHugePage;
  if (bytes == size_) return;
  void* moved = data_ != nullptr ? mremap(data_, size_, bytes, MREMAP_MAYMOVE)
                                 : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (moved == MAP_FAILED)
    fail(ErrorKind::storage, "cannot get {} MB of memory: give a smaller ‹memory›", bytes >> 20);
  data_ = moved;
  size_ = bytes;
  madvise(data_, size_, MADV_HUGEPAGE);
}

void HugeBuffer::release() {
  if (data_ != nullptr) munmap(data_, size_);
  data_ = nullptr;
  size_ = 0;
}

}  // namespace twistbook
