// The SIMD routines, and the choice among them at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace twistbook {

enum class Simd { scalar, avx2, avx512, neon };
/// Of those that a CPU has, the first is the fastest.
inline constexpr std::array kEverySimd = {Simd::neon, Simd::avx512, Simd::avx2, Simd::scalar};

/// The widest map whose entries are bytes. A wider one's take two, low byte first.
constexpr size_t kWidestInBytes = 256;

// Always inlined, so that no copy built for AVX is linked into portable code.
[[gnu::always_inline]] inline size_t entry_of(const uint8_t* map, size_t width, size_t at) {
  return width <= kWidestInBytes ? map[at] : map[2 * at] | size_t{map[2 * at + 1]} << 8;
}

constexpr size_t kMaxSymmetries = 384;

/// Maps laid end to end as (outer, inner) pairs. Image k of x is outer_k[x[inner_k[i]]].
struct ImageMaps {
  const uint8_t* bytes;
  size_t count;
};

/// How many maps give the least image, from each of the two inputs.
struct LeastTies {
  unsigned forward;
  unsigned backward;
};

/// Strings hashed by one pass of `Kernels::hash_lanes`.
constexpr size_t kLanes = 32;

/// Hashes every stem followed by each of 32 suffixes: see docs/contributing/engine.md.
struct LaneJob {
  const uint16_t* table;  ///< [row][word][lane]: one piece's share of each hash word
  const uint16_t*
      endings;           ///< [image][lane]: the layer that the suffix's last move has in that image
  const uint32_t* rows;  ///< [stem][piece]: the row for where that stem leaves that piece
  size_t stems;
  size_t pieces;
  size_t words;
  size_t images;  ///< the first `images` words hash the symmetric images of one state
  uint16_t ending_mask;
  uint16_t ending_place;  ///< the power of two that lifts an ending to its place in `tag_low`
  uint16_t lowest_slice;
  uint16_t highest_slice;
};

/// One stem's 32 keys, each the same for all symmetric images of its string.
struct LaneKeys {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array's inline members would be built for AVX-512
  alignas(64) uint16_t slice[kLanes];
  uint16_t tag_high[kLanes];
  uint16_t
      tag_low[kLanes];  ///< hash bits, then the ending of the image that hashes least, then zeros
  // NOLINTEND(modernize-avoid-c-arrays)
  uint32_t wanted;  ///< lanes whose slice is in the job's range
  uint32_t tied;    ///< lanes where two images tie for least, as they do if the state is symmetric
};

/// The most stems that `Kernels::sift_lanes` takes at once.
constexpr size_t kStemsPerBatch = 16;

/// A Bloom filter of keys. Each slice has its own run of words, and a key sets three bits of one.
struct LaneFilter {
  uint32_t* words;
  uint32_t words_per_slice;
  uint32_t first_slice;
  uint32_t slice_shift;  ///< from a key's 16 bits of slice
  uint32_t tag_mask;     ///< over `tag_high` and `tag_low`

  // Always inlined, so that no copy built for AVX is linked into portable code.
  [[gnu::always_inline]] uint32_t place_of(uint32_t slice, uint32_t tag) const {
    return slice * words_per_slice +
           static_cast<uint32_t>(uint64_t{tag & tag_mask} * words_per_slice >> 32);
  }
  [[gnu::always_inline]] uint32_t bits_of(uint32_t tag) const {
    const uint32_t mixed = (tag & tag_mask) * 0x9e3779b1;
    return 1U << (mixed >> 27) | 1U << (mixed >> 22 & 31) | 1U << (mixed >> 17 & 31);
  }
};

/// Codes that `Kernels::sum_shares` gives for each state.
constexpr size_t kCodeLanes = 8;

struct alignas(32) Codes {
  uint32_t lanes[kCodeLanes];  // NOLINT(modernize-avoid-c-arrays): as in LaneKeys
};

/// A sticker, and where its shares are: that for place p is number `first_share + p`.
struct Witness {
  uint32_t sticker;
  uint32_t first_share;
};

/// A code is a sum over some stickers, of a share that depends on where each has gone.
struct ShareJob {
  const Codes* shares;
  const Witness* witnesses;
  size_t witness_count;
  const uint8_t* states;   ///< effects, a kernel's width apart
  const uint16_t* chosen;  ///< those of the states that are wanted
  size_t chosen_count;
};

/// The inner loops for one instruction set and one width of map, from `kernel_width`.
struct Kernels {
  /// out[i] = table[index[i]]
  void (*gather)(const uint8_t* table, const uint8_t* index, uint8_t* out);
  /// Composes maps[moves[0]], maps[moves[1]], ... onto `effect`.
  void (*replay)(const uint8_t* maps, const uint8_t* moves, size_t count, uint8_t* effect);
  /// The bytewise least image of `forward` and, unless it is null, of `backward`.
  LeastTies (*least_image)(const uint8_t* forward, const uint8_t* backward, ImageMaps maps,
                           uint8_t* out);
  /// Lists the maps that carry `source` to `target`, and returns how many there are.
  size_t (*matching_images)(const uint8_t* source, const uint8_t* target, ImageMaps maps,
                            uint16_t* out);
  void (*hash_lanes)(const LaneJob& job, LaneKeys* out);
  /// Leaves wanted only those lanes that the filter may hold.
  void (*sift_lanes)(const LaneFilter& filter, LaneKeys* keys, size_t stems);
  /// Fills the codes of the chosen states, at their own numbers.
  void (*sum_shares)(const ShareJob& job, Codes* codes);
};

bool cpu_supports(Simd simd);
const char* simd_name(Simd simd);

/// The best instruction set of this CPU, or the one that TWISTBOOK_SIMD forces.
Simd active_simd();

Kernels kernels_for(Simd simd, size_t width);
const Kernels& active_kernels(size_t width);

// One for each instruction set, each in a file built with its own compiler flags. Maps of two-byte
// entries have portable ones alone.
const Kernels& scalar_kernels(size_t width);
const Kernels& wide_kernels(size_t width);
const Kernels& avx2_kernels(size_t width);
const Kernels& avx512_kernels(size_t width);
const Kernels& neon_kernels(size_t width);

}  // namespace twistbook
