#include <immintrin.h>

#include "puzzle/kernel_loops.h"

namespace twistbook {
namespace {

__m256i load256(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
void store256(void* to, __m256i value) { _mm256_storeu_si256(static_cast<__m256i*>(to), value); }
uint32_t byte_mask(__m256i value) { return static_cast<uint32_t>(_mm256_movemask_epi8(value)); }

/// vpshufb reads 16 bytes, so a larger table is a tree of blends on the index's upper bits.
template <size_t Size>
[[gnu::always_inline]] inline __m256i look_up(const uint8_t* table, __m256i low_bits,
                                              __m256i index) {
  if constexpr (Size == 16) {
    const __m128i row = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(row), low_bits);
  } else {
    const __m256i upper = _mm256_slli_epi16(index, 8 - __builtin_ctz(Size));
    // Stickers keep to their orbits, so most vectors read only a part of a large table.
    if (Size > 64 && byte_mask(upper) == 0) return look_up<Size / 2>(table, low_bits, index);
    if (Size > 64 && byte_mask(upper) == ~0U)
      return look_up<Size / 2>(table + Size / 2, low_bits, index);
    return _mm256_blendv_epi8(look_up<Size / 2>(table, low_bits, index),
                              look_up<Size / 2>(table + Size / 2, low_bits, index), upper);
  }
}

template <size_t Width>
struct Bytes {
  static constexpr size_t kWidth = Width;
  static constexpr bool kPeekFirst = true;
  static constexpr size_t kParts = Width / 32;
  __m256i parts[kParts];  // NOLINT(modernize-avoid-c-arrays): see kernel_loops.h

  static Bytes load(const uint8_t* from) {
    Bytes result;
    for (size_t i = 0; i < kParts; ++i) result.parts[i] = load256(from + 32 * i);
    return result;
  }
  void store(uint8_t* to) const {
    for (size_t i = 0; i < kParts; ++i) store256(to + 32 * i, parts[i]);
  }
  static Bytes gather(const uint8_t* table, const Bytes& index) {
    Bytes result;
    for (size_t i = 0; i < kParts; ++i) {
      const __m256i low_bits = Width > 128 ? index.parts[i] & _mm256_set1_epi8(15) : index.parts[i];
      result.parts[i] = look_up<Width>(table, low_bits, index.parts[i]);
    }
    return result;
  }
  static int compare(const Bytes& a, const Bytes& b) {
    for (size_t i = 0; i < kParts; ++i) {
      const uint32_t differ = ~byte_mask(_mm256_cmpeq_epi8(a.parts[i], b.parts[i]));
      if (differ == 0) continue;
      const uint32_t at_most =
          byte_mask(_mm256_cmpeq_epi8(_mm256_min_epu8(a.parts[i], b.parts[i]), a.parts[i]));
      return (at_most & differ & -differ) != 0 ? -1 : 1;
    }
    return 0;
  }
  static bool equal(const Bytes& a, const Bytes& b) {
    __m256i differ = _mm256_setzero_si256();
    for (size_t i = 0; i < kParts; ++i) differ |= a.parts[i] ^ b.parts[i];
    return _mm256_testz_si256(differ, differ) != 0;
  }
};

struct Words {
  static constexpr size_t kCount = 16;
  __m256i lanes;

  static Words all(uint16_t value) { return {_mm256_set1_epi16(static_cast<int16_t>(value))}; }
  static Words load(const uint16_t* from) { return {load256(from)}; }
  void store(uint16_t* to) const { store256(to, lanes); }
  Words operator^(Words other) const { return {lanes ^ other.lanes}; }
  Words operator+(Words other) const { return {_mm256_add_epi16(lanes, other.lanes)}; }
  static Words folded_product(Words a, Words b) {
    return {_mm256_mullo_epi16(a.lanes, b.lanes) ^ _mm256_mulhi_epu16(a.lanes, b.lanes)};
  }
  static uint32_t equal_lanes(Words a, Words b) {
    const __m256i same = _mm256_cmpeq_epi16(a.lanes, b.lanes);
    const __m128i packed =
        _mm_packs_epi16(_mm256_castsi256_si128(same), _mm256_extracti128_si256(same, 1));
    return static_cast<uint32_t>(_mm_movemask_epi8(packed));
  }
  Words operator&(Words other) const { return {lanes & other.lanes}; }
  Words operator*(Words other) const { return {_mm256_mullo_epi16(lanes, other.lanes)}; }
  static Words min(Words a, Words b) { return {_mm256_min_epu16(a.lanes, b.lanes)}; }
  static Words max(Words a, Words b) { return {_mm256_max_epu16(a.lanes, b.lanes)}; }
};

}  // namespace

const Kernels& avx2_kernels(size_t width) { return kernel_loops::for_width<Bytes, Words>(width); }

}  // namespace twistbook
