// A number for each sticker, laid out for the kernels.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "base/hash.h"
#include "puzzle/kernels.h"

namespace twistbook {

constexpr size_t kMaxStickers = 1024;

/// The bytes that the kernels read and write of a map of so many stickers.
constexpr size_t kernel_width(size_t stickers) {
  if (stickers <= 64) return 64;
  if (stickers <= 128) return 128;
  if (stickers <= kWidestInBytes) return kWidestInBytes;
  return stickers <= 512 ? 1024 : 2048;
}

/// Where each sticker goes, or its colour. A small puzzle's entries are bytes, held in place. A
/// large one's take two bytes, on the heap. Entries after the last sticker pad it to the width.
class StickerMap {
 public:
  /// All zeros.
  explicit StickerMap(size_t stickers = 0) : StickerMap(stickers, Unset{}) {
    std::memset(data(), 0, width());
  }
  /// For a kernel to fill.
  struct Unset {};
  StickerMap(size_t stickers, Unset) : size_(static_cast<uint16_t>(stickers)) {
    if (stickers > kWidestInBytes) [[unlikely]]
      allocate();
  }
  /// Each entry is its own number.
  static StickerMap counting(size_t stickers) {
    StickerMap map(stickers, Unset{});
    map.count_up();
    return map;
  }

  StickerMap(const StickerMap& other) : StickerMap(other.size_, Unset{}) { copy_entries(other); }
  StickerMap(StickerMap&& other) noexcept : wide_(std::move(other.wide_)), size_(other.size_) {
    if (!wide_) copy_narrow(other.narrow_);
  }
  StickerMap& operator=(const StickerMap& other) {
    if (this == &other) return *this;
    size_ = other.size_;
    if (wide_ || other.wide_) [[unlikely]]
      allocate();
    copy_entries(other);
    return *this;
  }
  StickerMap& operator=(StickerMap&& other) noexcept {
    if (this == &other) return *this;
    size_ = other.size_;
    wide_ = std::move(other.wide_);
    if (!wide_) copy_narrow(other.narrow_);
    return *this;
  }
  ~StickerMap() = default;

  size_t size() const { return size_; }
  size_t width() const { return kernel_width(size_); }
  /// The entries that the width has room for.
  size_t capacity() const { return wide_ ? width() / 2 : width(); }
  size_t operator[](size_t sticker) const { return wide_ ? (*wide_)[sticker] : narrow_[sticker]; }
  void set(size_t sticker, size_t entry) {
    if (wide_) {
      (*wide_)[sticker] = static_cast<uint16_t>(entry);
    } else {
      narrow_[sticker] = static_cast<uint8_t>(entry);
    }
  }
  /// Gives `use` a span of the stickers' entries, so that a hot loop asks their type only once.
  template <class Use>
  auto with_entries(Use use) const {
    return wide_ ? use(std::span<const uint16_t>(wide_->data(), size_))
                 : use(std::span(narrow_.data(), size_));
  }
  template <class Use>
  auto with_entries(Use use) {
    return wide_ ? use(std::span(wide_->data(), size_)) : use(std::span(narrow_.data(), size_));
  }
  std::vector<int> numbers() const {
    return with_entries(
        [](auto entries) { return std::vector<int>(entries.begin(), entries.end()); });
  }
  size_t largest() const {
    return with_entries([](auto entries) { return size_t{std::ranges::max(entries)}; });
  }
  void replace(size_t old_entry, size_t new_entry) {
    with_entries([=]<class Entry>(std::span<Entry> entries) {
      std::ranges::replace(entries, static_cast<Entry>(old_entry), static_cast<Entry>(new_entry));
    });
  }

  /// At each place, this map's entry for the place that `index` gives.
  StickerMap gathered(const StickerMap& index) const {
    StickerMap result(size_, Unset{});
    result.gather(*this, index);
    return result;
  }
  /// At each place that `places` gives, this map's entry.
  StickerMap scattered(const StickerMap& places) const {
    StickerMap result(size_);
    result.with_entries([&]<class Entry>(std::span<Entry> out) {
      const Entry* own = entries<Entry>();
      const Entry* to = places.entries<Entry>();
      for (size_t sticker = 0; sticker < out.size(); ++sticker) out[to[sticker]] = own[sticker];
    });
    return result;
  }

  const uint8_t* data() const {
    return wide_ ? reinterpret_cast<const uint8_t*>(wide_.get()) : narrow_.data();
  }
  uint8_t* data() { return wide_ ? reinterpret_cast<uint8_t*>(wide_.get()) : narrow_.data(); }
  /// Without the padding.
  std::span<const uint8_t> bytes() const { return {data(), size_t{size_} * (wide_ ? 2 : 1)}; }
  uint64_t hash(uint64_t seed = 0) const { return hash_bytes(bytes(), seed); }
  bool operator==(const StickerMap& other) const { return compare(other) == 0; }
  bool operator<(const StickerMap& other) const { return compare(other) < 0; }
  int compare(const StickerMap& other) const {
    return std::memcmp(data(), other.data(), bytes().size());
  }

 protected:
  using Narrow = std::array<uint8_t, kWidestInBytes>;
  using Wide = std::array<uint16_t, kMaxStickers>;

  template <class Entries>
  static constexpr Entries kCounting = [] {
    Entries entries{};
    for (size_t at = 0; at < entries.size(); ++at)
      entries[at] = static_cast<typename Entries::value_type>(at);
    return entries;
  }();

  void count_up() {
    if (wide_) {
      *wide_ = kCounting<Wide>;
    } else {
      copy_narrow(kCounting<Narrow>);
    }
  }
  bool counts_up() const {
    const void* counting = kCounting<Narrow>.data();
    if (wide_) counting = kCounting<Wide>.data();
    return std::memcmp(data(), counting, bytes().size()) == 0;
  }
  void gather(const StickerMap& table, const StickerMap& index) {
    active_kernels(width()).gather(table.data(), index.data(), data());
  }
  template <class Entry>
  const Entry* entries() const {
    return reinterpret_cast<const Entry*>(data());
  }

 private:
  /// Has room on the heap exactly if the size needs it.
  void allocate();
  /// Copies of a fixed size are a few instructions.
  void copy_narrow(const Narrow& from) {
    if (size_ <= 64) {
      std::memcpy(narrow_.data(), from.data(), 64);
    } else {
      std::memcpy(narrow_.data(), from.data(), kWidestInBytes);
    }
  }
  void copy_entries(const StickerMap& other) {
    if (wide_) {
      std::memcpy(data(), other.data(), width());
    } else {
      copy_narrow(other.narrow_);
    }
  }

  Narrow narrow_;
  std::unique_ptr<Wide> wide_;
  uint16_t size_;
};

/// Colours index a table as wide as the kernel, so a puzzle that fills it must leave one sticker at
/// 0. That loses nothing: with every other colour in use once, the last sticker has nowhere else to
/// be.
inline StickerMap within_width(StickerMap colours) {
  colours.replace(colours.capacity(), 0);
  return colours;
}

}  // namespace twistbook
