// Gives each of a known set of codes a slot of its own, in two steps that can each be prefetched.
#pragma once

#include <cstdint>
#include <span>

namespace twistbook {

/// Codes fall into small buckets, and each bucket has a pilot that scatters its codes to free slots
/// (as in Pibiri and Trani's PTHash). It does not own its pilots, which are saved with a table.
class PerfectHash {
 public:
  static size_t pilots_for(size_t codes) { return codes / 4 + 1; }
  static size_t slots_for(size_t codes) { return codes + codes / 8 + 1; }
  /// The codes must differ. Fills `pilots_for` pilots, and returns whether each bucket found one.
  static bool choose_pilots(std::span<const uint32_t> codes, uint16_t* pilots);

  PerfectHash() = default;
  PerfectHash(size_t codes, const uint16_t* pilots)
      : pilots_(pilots), buckets_(pilots_for(codes)), slots_(slots_for(codes)) {}

  size_t bucket_of(uint32_t code) const { return (code * kSpread >> 32) * buckets_ >> 32; }
  size_t slot_by(uint32_t code, uint64_t pilot) const {
    return ((code ^ pilot * kSpread) * kScatter >> 32) * slots_ >> 32;
  }
  size_t slot_of(uint32_t code) const { return slot_by(code, pilots_[bucket_of(code)]); }

 private:
  // Odd numbers with well-mixed bits.
  static constexpr uint64_t kSpread = 0x9e3779b97f4a7c15;
  static constexpr uint64_t kScatter = 0xbf58476d1ce4e5b9;

  const uint16_t* pilots_ = nullptr;
  size_t buckets_ = 0;
  size_t slots_ = 0;
};

}  // namespace twistbook
