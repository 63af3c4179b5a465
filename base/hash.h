// Library files hold these hashes, so changing one needs a migration.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace twistbook {

static_assert(std::endian::native == std::endian::little,
              "stored hashes read bytes as little-endian words");

/// The SplitMix64 finaliser: a bijection in which every bit affects every other.
constexpr uint64_t mix(uint64_t value) {
  value += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

inline uint64_t hash_bytes(std::span<const uint8_t> bytes, uint64_t seed = 0) {
  uint64_t state = mix(seed ^ bytes.size());
  size_t at = 0;
  for (; at + 8 <= bytes.size(); at += 8) {
    uint64_t word = 0;
    std::memcpy(&word, &bytes[at], 8);
    state = mix(state ^ word);
  }
  uint64_t rest = 0;
  for (; at < bytes.size(); ++at) rest = (rest << 8) | bytes[at];
  return mix(state ^ rest);
}

inline uint64_t hash_text(std::string_view text, uint64_t seed = 0) {
  return hash_bytes({reinterpret_cast<const uint8_t*>(text.data()), text.size()}, seed);
}

/// A hash cut to 63 bits, so that it sorts the same way here and in SQL.
using Key = int64_t;
constexpr Key to_key(uint64_t hash) { return static_cast<Key>(hash >> 1); }
constexpr uint32_t top_bits(Key key) { return static_cast<uint32_t>(key >> 31); }

}  // namespace twistbook
