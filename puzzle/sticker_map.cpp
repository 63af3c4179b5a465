#include "puzzle/sticker_map.h"

namespace twistbook {

void StickerMap::allocate() {
  if (size_ <= kWidestInBytes) {
    wide_.reset();
  } else if (!wide_) {
    wide_ = std::make_unique_for_overwrite<Wide>();
  }
}

}  // namespace twistbook
