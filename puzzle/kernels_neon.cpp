#include <arm_neon.h>

#include <array>
#include <bit>

#include "puzzle/kernel_loops.h"

namespace twistbook {
// The folder is compiled as one, with the scalar types of the same names.
namespace neon {
namespace {

template <size_t Width>
struct Bytes {
  static constexpr size_t kWidth = Width;
  static constexpr bool kPeekFirst = true;
  static constexpr size_t kParts = Width / 16;
  std::array<uint8x16_t, kParts> parts;

  static Bytes load(const uint8_t* from) {
    Bytes result;
    for (size_t i = 0; i < kParts; ++i) result.parts[i] = vld1q_u8(from + 16 * i);
    return result;
  }
  void store(uint8_t* to) const {
    for (size_t i = 0; i < kParts; ++i) vst1q_u8(to + 16 * i, parts[i]);
  }
  /// One look-up reads 64 bytes of the table, and leaves alone a lane whose index is beyond them.
  static Bytes gather(const uint8_t* table, const Bytes& index) {
    Bytes result;
    const uint8x16x4_t first = vld1q_u8_x4(table);
    for (size_t i = 0; i < kParts; ++i) result.parts[i] = vqtbl4q_u8(first, index.parts[i]);
    for (size_t start = 64; start < Width; start += 64) {
      const uint8x16x4_t later = vld1q_u8_x4(table + start);
      const uint8x16_t offset = vdupq_n_u8(static_cast<uint8_t>(start));
      for (size_t i = 0; i < kParts; ++i)
        result.parts[i] = vqtbx4q_u8(result.parts[i], later, vsubq_u8(index.parts[i], offset));
    }
    return result;
  }
  /// Four bits for each lane of a comparison, the first lane's lowest.
  static uint64_t nibbles(uint8x16_t lanes) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(lanes), 4)), 0);
  }
  static int compare(const Bytes& a, const Bytes& b) {
    for (size_t i = 0; i < kParts; ++i) {
      const uint64_t differ = ~nibbles(vceqq_u8(a.parts[i], b.parts[i]));
      if (differ == 0) continue;
      const uint64_t less = nibbles(vcltq_u8(a.parts[i], b.parts[i]));
      return std::countr_zero(less) == std::countr_zero(differ) ? -1 : 1;
    }
    return 0;
  }
  static bool equal(const Bytes& a, const Bytes& b) {
    uint8x16_t differ = vdupq_n_u8(0);
    for (size_t i = 0; i < kParts; ++i) differ = vorrq_u8(differ, veorq_u8(a.parts[i], b.parts[i]));
    return vmaxvq_u8(differ) == 0;
  }
};

struct Words {
  static constexpr size_t kCount = 8;
  uint16x8_t lanes;

  static Words all(uint16_t value) { return {vdupq_n_u16(value)}; }
  static Words load(const uint16_t* from) { return {vld1q_u16(from)}; }
  void store(uint16_t* to) const { vst1q_u16(to, lanes); }
  Words operator^(Words other) const { return {veorq_u16(lanes, other.lanes)}; }
  Words operator+(Words other) const { return {vaddq_u16(lanes, other.lanes)}; }
  static Words folded_product(Words a, Words b) {
    const uint16x8_t first =
        vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a.lanes), vget_low_u16(b.lanes)));
    const uint16x8_t last = vreinterpretq_u16_u32(vmull_high_u16(a.lanes, b.lanes));
    return {veorq_u16(vuzp1q_u16(first, last), vuzp2q_u16(first, last))};
  }
  static uint32_t equal_lanes(Words a, Words b) {
    constexpr std::array<uint16_t, kCount> kBits = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(vandq_u16(vceqq_u16(a.lanes, b.lanes), vld1q_u16(kBits.data())));
  }
  Words operator&(Words other) const { return {vandq_u16(lanes, other.lanes)}; }
  Words operator*(Words other) const { return {vmulq_u16(lanes, other.lanes)}; }
  static Words min(Words a, Words b) { return {vminq_u16(a.lanes, b.lanes)}; }
  static Words max(Words a, Words b) { return {vmaxq_u16(a.lanes, b.lanes)}; }
};

}  // namespace
}  // namespace neon

const Kernels& neon_kernels(size_t width) {
  return kernel_loops::for_width<neon::Bytes, neon::Words>(width);
}

}  // namespace twistbook
