// The kernels' loops, written once over two types that each instruction set supplies:
//   Bytes<W>  a byte map in registers: load, store, gather, compare
//   Words     16-bit lanes in one register, and their arithmetic
// Those types live in unnamed namespaces, so no instance built for AVX can be linked into portable
// code. For the same reason nothing here calls the standard library.
#pragma once

#include "puzzle/kernels.h"

namespace twistbook::kernel_loops {

template <class Bytes>
void gather(const uint8_t* table, const uint8_t* index, uint8_t* out) {
  Bytes::gather(table, Bytes::load(index)).store(out);
}

template <class Bytes>
void replay(const uint8_t* maps, const uint8_t* moves, size_t count, uint8_t* effect) {
  Bytes state = Bytes::load(effect);
  for (size_t i = 0; i < count; ++i) state = Bytes::gather(maps + moves[i] * Bytes::kWidth, state);
  state.store(effect);
}

template <class Bytes>
Bytes image(const uint8_t* source, const uint8_t* map) {
  return Bytes::gather(map, Bytes::gather(source, Bytes::load(map + Bytes::kWidth)));
}

/// One entry of an image.
template <class Bytes>
size_t peek_at(const uint8_t* source, const uint8_t* map, size_t place) {
  constexpr size_t kWidth = Bytes::kWidth;
  return entry_of(map, kWidth, entry_of(source, kWidth, entry_of(map + kWidth, kWidth, place)));
}

template <class Bytes>
LeastTies least_image(const uint8_t* forward, const uint8_t* backward, ImageMaps maps,
                      uint8_t* out) {
  // Only the images with the least first byte are made. They are listed with no branch.
  // NOLINTBEGIN(modernize-avoid-c-arrays): see the top of this file
  uint8_t firsts[2][kMaxSymmetries];
  uint16_t chosen[2 * kMaxSymmetries];
  // NOLINTEND(modernize-avoid-c-arrays)
  const size_t sides = backward != nullptr ? 2 : 1;
  uint8_t least = 255;
  for (size_t side = 0; side < sides; ++side) {
    for (size_t k = 0; k < maps.count; ++k) {
      uint8_t first = 0;
      if constexpr (Bytes::kPeekFirst)
        first = static_cast<uint8_t>(
            peek_at<Bytes>(side == 0 ? forward : backward, maps.bytes + k * 2 * Bytes::kWidth, 0));
      firsts[side][k] = first;
      least = first < least ? first : least;
    }
  }
  size_t count = 0;
  for (size_t side = 0; side < sides; ++side) {
    for (size_t k = 0; k < maps.count; ++k) {
      chosen[count] = static_cast<uint16_t>(2 * k + side);
      count += size_t{firsts[side][k] == least};
    }
  }
  LeastTies ties{0, 0};
  for (size_t at = 0; at < count; ++at) {
    const bool is_forward = chosen[at] % 2 == 0;
    const Bytes candidate = image<Bytes>(is_forward ? forward : backward,
                                         maps.bytes + size_t{chosen[at]} / 2 * 2 * Bytes::kWidth);
    const int order = at == 0 ? -1 : Bytes::compare(candidate, Bytes::load(out));
    if (order > 0) continue;
    if (order < 0) {
      candidate.store(out);
      ties = {0, 0};
    }
    ++(is_forward ? ties.forward : ties.backward);
  }
  return ties;
}

template <class Bytes>
size_t matching_images(const uint8_t* source, const uint8_t* target, ImageMaps maps,
                       uint16_t* out) {
  const Bytes wanted = Bytes::load(target);
  size_t peek = 0;
  if constexpr (Bytes::kPeekFirst) {
    while (peek + 1 < Bytes::kWidth && target[peek] == 0) ++peek;
    if (Bytes::kWidth > kWidestInBytes) peek /= 2;
  }
  size_t found = 0;
  for (size_t k = 0; k < maps.count; ++k) {
    const uint8_t* map = maps.bytes + k * 2 * Bytes::kWidth;
    if constexpr (Bytes::kPeekFirst) {
      if (peek_at<Bytes>(source, map, peek) != entry_of(target, Bytes::kWidth, peek)) continue;
    }
    out[found] = static_cast<uint16_t>(k);
    found += Bytes::equal(image<Bytes>(source, map), wanted) ? 1 : 0;
  }
  return found;
}

/// Sums of three non-linear functions of the hash words: their order, and so the symmetry, drops
/// out.
template <class Words>
struct SymmetricSums {
  Words slice = Words::all(0);
  Words tag_high = Words::all(0);
  Words tag_low = Words::all(0);

  void add(Words word) {
    slice = slice + Words::folded_product(word, Words::all(0x9e37));
    tag_high = tag_high + Words::folded_product(word, Words::all(0xc2b3));
    tag_low = tag_low + Words::folded_product(word, Words::all(0x85eb));
  }
};

/// Hashes `Words::kCount` lanes of one stem, `Step` words at a time.
template <class Words, size_t Step>
[[gnu::always_inline]] inline void hash_register(const LaneJob& job, const uint32_t* rows,
                                                 size_t lane, LaneKeys& keys) {
  const Words above_ending = Words::all(static_cast<uint16_t>(~job.ending_mask));
  SymmetricSums<Words> sums;
  Words least = Words::all(0xffff);
  Words second = least;
  for (size_t word = 0; word < job.words; word += Step) {
    Words hashes[Step];  // NOLINT(modernize-avoid-c-arrays): see the top of this file
#pragma GCC unroll 8
    for (size_t i = 0; i < Step; ++i) hashes[i] = Words::all(0);
    for (size_t piece = 0; piece < job.pieces; ++piece) {
      const uint16_t* shares = job.table + (rows[piece] * job.words + word) * kLanes + lane;
#pragma GCC unroll 8
      for (size_t i = 0; i < Step; ++i) hashes[i] = hashes[i] ^ Words::load(shares + i * kLanes);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < Step; ++i) {
      sums.add(hashes[i]);
      if (word + i >= job.images) continue;
      const Words ranked =
          (hashes[i] & above_ending) ^ Words::load(job.endings + (word + i) * kLanes + lane);
      second = Words::min(second, Words::max(least, ranked));
      least = Words::min(least, ranked);
    }
  }
  const Words ending = (least & Words::all(job.ending_mask)) * Words::all(job.ending_place);
  const Words hash_bits =
      Words::all(static_cast<uint16_t>(-(job.ending_mask + 1) * job.ending_place));
  sums.slice.store(keys.slice + lane);
  sums.tag_high.store(keys.tag_high + lane);
  ((sums.tag_low & hash_bits) ^ ending).store(keys.tag_low + lane);
  const Words clamped = Words::min(Words::max(sums.slice, Words::all(job.lowest_slice)),
                                   Words::all(job.highest_slice));
  keys.wanted |= Words::equal_lanes(sums.slice, clamped) << lane;
  keys.tied |= Words::equal_lanes(least & above_ending, second & above_ending) << lane;
}

template <class Words, size_t Step>
void hash_stems(const LaneJob job, LaneKeys* out) {  // a copy, which the stores cannot alias
  for (size_t stem = 0; stem < job.stems; ++stem) {
    out[stem].wanted = 0;
    out[stem].tied = 0;
    for (size_t lane = 0; lane < kLanes; lane += Words::kCount) {
      hash_register<Words, Step>(job, job.rows + stem * job.pieces, lane, out[stem]);
    }
  }
}

template <class Words>
void hash_lanes(const LaneJob& job, LaneKeys* out) {
  if (job.words % 8 == 0) return hash_stems<Words, 8>(job, out);
  if (job.words % 4 == 0) return hash_stems<Words, 4>(job, out);
  if (job.words % 3 == 0) return hash_stems<Words, 3>(job, out);
  hash_stems<Words, 1>(job, out);
}

/// The compiler makes vectors of the first and last loops. The reads have one to themselves, so
/// short that dozens of misses are under way at once.
template <class Words>
void sift_lanes(const LaneFilter& given, LaneKeys* keys, size_t stems) {
  const LaneFilter filter = given;  // a copy, which the stores cannot alias
  // NOLINTBEGIN(modernize-avoid-c-arrays): see the top of this file
  alignas(64) uint32_t words[kStemsPerBatch * kLanes];
  alignas(64) uint32_t bits[kStemsPerBatch * kLanes];
  // NOLINTEND(modernize-avoid-c-arrays)
  for (size_t stem = 0; stem < stems; ++stem) {
    const LaneKeys& own = keys[stem];
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      const uint32_t tag = uint32_t{own.tag_high[lane]} << 16 | own.tag_low[lane];
      const uint32_t slice = (uint32_t{own.slice[lane]} >> filter.slice_shift) - filter.first_slice;
      words[stem * kLanes + lane] = filter.place_of(slice, tag) & (0 - (own.wanted >> lane & 1));
      bits[stem * kLanes + lane] = filter.bits_of(tag);
    }
  }
  for (size_t at = 0; at < stems * kLanes; ++at) __builtin_prefetch(filter.words + words[at]);
  for (size_t at = 0; at < stems * kLanes; ++at) words[at] = filter.words[words[at]];
  for (size_t stem = 0; stem < stems; ++stem) {
    uint32_t held = 0;
#pragma GCC unroll 1
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      const size_t at = stem * kLanes + lane;
      held |= uint32_t{(bits[at] & ~words[at]) == 0} << lane;
    }
    keys[stem].wanted &= held;
  }
}

template <class Bytes>
void sum_shares(const ShareJob& given, Codes* codes) {
  using Lanes [[gnu::vector_size(sizeof(Codes)), gnu::may_alias]] = uint32_t;
  const ShareJob job = given;  // a copy, which the stores cannot alias
  // Four states at a time share the work of the loop.
  constexpr size_t kTogether = 4;
  for (size_t first = 0; first < job.chosen_count; first += kTogether) {
    size_t states[kTogether];  // NOLINT(modernize-avoid-c-arrays): see the top of this file
    Lanes sums[kTogether];     // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 4
    for (size_t i = 0; i < kTogether; ++i) {
      states[i] = job.chosen[first + i < job.chosen_count ? first + i : first];
      sums[i] = Lanes{};
    }
    for (size_t number = 0; number < job.witness_count; ++number) {
      const Witness witness = job.witnesses[number];
      const auto* shares = reinterpret_cast<const Lanes*>(job.shares + witness.first_share);
      const uint8_t* places =
          job.states + witness.sticker * (Bytes::kWidth > kWidestInBytes ? 2 : 1);
#pragma GCC unroll 4
      for (size_t i = 0; i < kTogether; ++i)
        sums[i] += shares[entry_of(places + states[i] * Bytes::kWidth, Bytes::kWidth, 0)];
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < kTogether; ++i) reinterpret_cast<Lanes*>(codes)[states[i]] = sums[i];
  }
}

template <class Bytes, class Words>
constexpr Kernels kKernels = {gather<Bytes>,          replay<Bytes>,     least_image<Bytes>,
                              matching_images<Bytes>, hash_lanes<Words>, sift_lanes<Words>,
                              sum_shares<Bytes>};

template <template <size_t> class Bytes, class Words>
const Kernels& for_width(size_t width) {
  if (width == 64) return kKernels<Bytes<64>, Words>;
  if (width == 128) return kKernels<Bytes<128>, Words>;
  return kKernels<Bytes<256>, Words>;
}

}  // namespace twistbook::kernel_loops
