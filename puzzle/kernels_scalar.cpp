#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "puzzle/kernel_loops.h"

namespace twistbook {
namespace {

template <size_t Width>
struct Bytes {
  static constexpr size_t kWidth = Width;
  static constexpr bool kPeekFirst = true;
  using Entry = std::conditional_t<Width <= kWidestInBytes, uint8_t, uint16_t>;
  std::array<Entry, Width / sizeof(Entry)> entries;

  static Bytes load(const uint8_t* from) {
    Bytes result;
    std::memcpy(result.entries.data(), from, Width);
    return result;
  }
  void store(uint8_t* to) const { std::memcpy(to, entries.data(), Width); }
  static Bytes gather(const uint8_t* table, const Bytes& index) {
    Bytes result;
    for (size_t i = 0; i < result.entries.size(); ++i)
      std::memcpy(&result.entries[i], table + index.entries[i] * sizeof(Entry), sizeof(Entry));
    return result;
  }
  static int compare(const Bytes& a, const Bytes& b) {
    return std::memcmp(a.entries.data(), b.entries.data(), Width);
  }
  static bool equal(const Bytes& a, const Bytes& b) { return compare(a, b) == 0; }
};

struct Words {
  static constexpr size_t kCount = 8;
  std::array<uint16_t, kCount> lanes;

  template <class Lane>
  static Words each(Lane lane) {
    Words result;
    for (size_t i = 0; i < kCount; ++i) result.lanes[i] = static_cast<uint16_t>(lane(i));
    return result;
  }
  static Words all(uint16_t value) {
    return each([&](size_t) { return value; });
  }
  static Words load(const uint16_t* from) {
    return each([&](size_t i) { return from[i]; });
  }
  void store(uint16_t* to) const { std::memcpy(to, lanes.data(), sizeof lanes); }
  Words operator^(const Words& other) const {
    return each([&](size_t i) { return lanes[i] ^ other.lanes[i]; });
  }
  Words operator+(const Words& other) const {
    return each([&](size_t i) { return lanes[i] + other.lanes[i]; });
  }
  static Words folded_product(const Words& a, const Words& b) {
    return each([&](size_t i) {
      const uint32_t product = uint32_t{a.lanes[i]} * b.lanes[i];
      return product ^ (product >> 16);
    });
  }
  static uint32_t equal_lanes(const Words& a, const Words& b) {
    uint32_t mask = 0;
    for (size_t i = 0; i < kCount; ++i)
      mask |= static_cast<uint32_t>(a.lanes[i] == b.lanes[i]) << i;
    return mask;
  }
  Words operator&(const Words& other) const {
    return each([&](size_t i) { return lanes[i] & other.lanes[i]; });
  }
  Words operator*(const Words& other) const {
    return each([&](size_t i) { return uint32_t{lanes[i]} * other.lanes[i]; });
  }
  static Words min(const Words& a, const Words& b) {
    return each([&](size_t i) { return std::min(a.lanes[i], b.lanes[i]); });
  }
  static Words max(const Words& a, const Words& b) {
    return each([&](size_t i) { return std::max(a.lanes[i], b.lanes[i]); });
  }
};

}  // namespace

const Kernels& scalar_kernels(size_t width) { return kernel_loops::for_width<Bytes, Words>(width); }

const Kernels& wide_kernels(size_t width) {
  return width <= 1024 ? kernel_loops::kKernels<Bytes<1024>, Words>
                       : kernel_loops::kKernels<Bytes<2048>, Words>;
}

}  // namespace twistbook
