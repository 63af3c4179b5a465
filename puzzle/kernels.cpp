#include "puzzle/kernels.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <string_view>

#include "base/error.h"

namespace twistbook {
namespace {

Simd choose_simd() {
  const char* forced = std::getenv("TWISTBOOK_SIMD");
  const bool automatic = forced == nullptr || *forced == '\0';
  for (const Simd simd : kEverySimd) {
    if (automatic ? !cpu_supports(simd) : std::string_view(forced) != simd_name(simd)) continue;
    if (!cpu_supports(simd))
      reject("TWISTBOOK_SIMD asks for {}, which this CPU lacks", simd_name(simd));
    return simd;
  }
  reject("TWISTBOOK_SIMD is '{}': use scalar, avx2, avx512 or neon", forced);
}

}  // namespace

bool cpu_supports(Simd simd) {
#ifdef __x86_64__
  if (simd == Simd::avx2) return __builtin_cpu_supports("avx2");
  if (simd == Simd::avx512)
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi");
#elif defined(__aarch64__)
  if (simd == Simd::neon) return true;
#endif
  return simd == Simd::scalar;
}

const char* simd_name(Simd simd) {
  constexpr std::array kNames = {"scalar", "avx2", "avx512", "neon"};
  return kNames.at(static_cast<size_t>(simd));
}

Simd active_simd() {
  static const Simd simd = choose_simd();
  return simd;
}

Kernels kernels_for(Simd simd, size_t width) {
  if (width > kWidestInBytes) {
    // The join's lanes never see a map.
    const Kernels narrow = kernels_for(simd, kWidestInBytes);
    Kernels wide = wide_kernels(width);
    wide.hash_lanes = narrow.hash_lanes;
    wide.sift_lanes = narrow.sift_lanes;
    return wide;
  }
#ifdef __x86_64__
  if (simd == Simd::avx512) return avx512_kernels(width);
  if (simd == Simd::avx2) return avx2_kernels(width);
#elif defined(__aarch64__)
  if (simd == Simd::neon) return neon_kernels(width);
#endif
  return scalar_kernels(width);
}

const Kernels& active_kernels(size_t width) {
  static const auto by_power = [] {
    std::array<Kernels, 12> all{};
    for (size_t power = 6; power < all.size(); ++power)
      all[power] = kernels_for(active_simd(), size_t{1} << power);
    return all;
  }();
  return by_power[static_cast<size_t>(std::countr_zero(width))];
}

}  // namespace twistbook
