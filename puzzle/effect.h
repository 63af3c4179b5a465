// The value that everything else computes with: what a string does.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "base/hash.h"
#include "puzzle/kernels.h"

namespace twistbook {

constexpr size_t kMaxStickers = 256;

/// One byte for each sticker. Only the first `kernel_width(stickers)` bytes are read or written.
using StickerBytes = std::array<uint8_t, kMaxStickers>;

constexpr size_t kernel_width(size_t stickers) {
  if (stickers <= 64) return 64;
  return stickers <= 128 ? 128 : 256;
}

/// A permutation of labelled stickers in a fixed frame: the sticker at place i goes to place
/// `effect[i]`. Places between the last sticker and the kernel width stay fixed.
class Effect {
 public:
  /// The identity.
  explicit Effect(size_t stickers = 0) : size_(static_cast<uint16_t>(stickers)) {
    std::memcpy(to_.data(), kIdentity.data(), kMaxStickers);
  }

  size_t size() const { return size_; }
  size_t width() const { return kernel_width(size_); }
  uint8_t operator[](size_t place) const { return to_[place]; }
  void send(size_t from, size_t to) { to_[from] = static_cast<uint8_t>(to); }
  const uint8_t* data() const { return to_.data(); }
  uint8_t* data() { return to_.data(); }

  /// This effect first, `next` second.
  Effect then(const Effect& next) const {
    Effect result(size_);
    active_kernels(width()).gather(next.data(), data(), result.data());
    return result;
  }

  Effect inverse() const {
    Effect result(size_);
    for (size_t place = 0; place < size_; ++place) result.send(to_[place], place);
    return result;
  }

  bool is_identity() const { return std::memcmp(data(), kIdentity.data(), size_) == 0; }
  uint64_t hash(uint64_t seed = 0) const { return hash_bytes({data(), size_}, seed); }

  /// How many repetitions bring every sticker home.
  uint64_t order() const;

  bool operator==(const Effect& other) const {
    return std::memcmp(data(), other.data(), size_) == 0;
  }
  bool operator<(const Effect& other) const { return std::memcmp(data(), other.data(), size_) < 0; }

 private:
  static constexpr StickerBytes kIdentity = [] {
    StickerBytes bytes{};
    for (size_t place = 0; place < kMaxStickers; ++place)
      bytes[place] = static_cast<uint8_t>(place);
    return bytes;
  }();

  StickerBytes to_;
  uint16_t size_;
};

}  // namespace twistbook
