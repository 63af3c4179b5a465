#include <immintrin.h>

#include "puzzle/kernel_loops.h"

namespace twistbook {
namespace {

template <size_t Size>
__m512i look_up(const uint8_t* table, __m512i index) {
  if constexpr (Size == 64) {
    // The masked form: GCC 12 warns, wrongly, of an uninitialised value inside the plain one.
    return _mm512_maskz_permutexvar_epi8(~__mmask64{0}, index, _mm512_loadu_si512(table));
  } else if constexpr (Size == 128) {
    return _mm512_permutex2var_epi8(_mm512_loadu_si512(table), index,
                                    _mm512_loadu_si512(table + 64));
  } else {
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(index), look_up<128>(table, index),
                                  look_up<128>(table + 128, index));
  }
}

template <size_t Width>
struct Bytes {
  static constexpr size_t kWidth = Width;
  static constexpr bool kPeekFirst = false;
  static constexpr size_t kParts = Width / 64;
  __m512i parts[kParts];  // NOLINT(modernize-avoid-c-arrays): see kernel_loops.h

  static Bytes load(const uint8_t* from) {
    Bytes result;
    for (size_t i = 0; i < kParts; ++i) result.parts[i] = _mm512_loadu_si512(from + 64 * i);
    return result;
  }
  void store(uint8_t* to) const {
    for (size_t i = 0; i < kParts; ++i) _mm512_storeu_si512(to + 64 * i, parts[i]);
  }
  static Bytes gather(const uint8_t* table, const Bytes& index) {
    Bytes result;
    for (size_t i = 0; i < kParts; ++i) result.parts[i] = look_up<Width>(table, index.parts[i]);
    return result;
  }
  static int compare(const Bytes& a, const Bytes& b) {
    for (size_t i = 0; i < kParts; ++i) {
      const uint64_t below = _mm512_cmplt_epu8_mask(a.parts[i], b.parts[i]);
      const uint64_t above = _mm512_cmpgt_epu8_mask(a.parts[i], b.parts[i]);
      if ((above & ~below & (below - 1)) != 0) return 1;
      if (below != 0) return -1;
    }
    return 0;
  }
  static bool equal(const Bytes& a, const Bytes& b) {
    uint64_t differ = 0;
    for (size_t i = 0; i < kParts; ++i) differ |= _mm512_cmpneq_epu8_mask(a.parts[i], b.parts[i]);
    return differ == 0;
  }
};

struct Words {
  static constexpr size_t kCount = 32;
  __m512i lanes;

  static Words all(uint16_t value) { return {_mm512_set1_epi16(static_cast<int16_t>(value))}; }
  static Words load(const uint16_t* from) { return {_mm512_loadu_si512(from)}; }
  void store(uint16_t* to) const { _mm512_storeu_si512(to, lanes); }
  Words operator^(Words other) const { return {lanes ^ other.lanes}; }
  Words operator+(Words other) const { return {_mm512_add_epi16(lanes, other.lanes)}; }
  static Words folded_product(Words a, Words b) {
    return {_mm512_mullo_epi16(a.lanes, b.lanes) ^ _mm512_mulhi_epu16(a.lanes, b.lanes)};
  }
  static uint32_t equal_lanes(Words a, Words b) {
    return _mm512_cmpeq_epu16_mask(a.lanes, b.lanes);
  }
  Words operator&(Words other) const { return {lanes & other.lanes}; }
  Words operator*(Words other) const { return {_mm512_mullo_epi16(lanes, other.lanes)}; }
  static Words min(Words a, Words b) { return {_mm512_min_epu16(a.lanes, b.lanes)}; }
  static Words max(Words a, Words b) { return {_mm512_max_epu16(a.lanes, b.lanes)}; }
};

}  // namespace

const Kernels& avx512_kernels(size_t width) { return kernel_loops::for_width<Bytes, Words>(width); }

}  // namespace twistbook
