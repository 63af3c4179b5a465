// Numbers as bytes, and the seal that vouches for some bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/hash.h"

namespace twistbook {

/// Seven bits to a byte, lowest first.
inline void append_number(std::string& bytes, uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

/// Past the end, or a limit, it gives zeros and is no longer sound.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  uint64_t number(uint64_t most = INT64_MAX) {
    uint64_t value = 0;
    size_t size = read_at_once(value);
    for (size_t at = 0; size == 0 && at < bytes_.size() && 7 * at < 64; ++at) {
      const auto byte = static_cast<uint8_t>(bytes_[at]);
      value |= uint64_t{byte & 0x7fU} << (7 * at);
      if (byte < 0x80) size = at + 1;
    }
    bytes_.remove_prefix(size);
    if (size > 0 && value <= most) return value;
    is_sound_ = false;
    return 0;
  }

  size_t left() const { return bytes_.size(); }
  bool is_sound() const { return is_sound_; }

 private:
  /// A number of up to eight bytes, with no branch on its size, which no processor could foretell.
  /// Returns that size, or 0.
  size_t read_at_once(uint64_t& value) const {
    uint64_t word = 0;
    if (bytes_.size() < sizeof word) return 0;
    std::memcpy(&word, bytes_.data(), sizeof word);
    const uint64_t ends = ~word & 0x8080808080808080;
    if (ends == 0) return 0;
    word &= ends ^ (ends - 1);
    word = (word & 0x007f007f007f007f) | (word & 0x7f007f007f007f00) >> 1;
    word = (word & 0x00003fff00003fff) | (word & 0x3fff00003fff0000) >> 2;
    value = (word & 0x000000000fffffff) | (word & 0x0fffffff00000000) >> 4;
    return static_cast<size_t>(std::countr_zero(ends)) / 8 + 1;
  }

  std::string_view bytes_;
  bool is_sound_ = true;
};

constexpr size_t kSealBytes = 8;

/// Puts a checksum in front. It covers the puzzle's fingerprint too.
std::string sealed(std::string_view contents, Key puzzle);
/// Nothing if the seal is broken, or is another puzzle's.
std::optional<std::string_view> unsealed(std::string_view bytes, Key puzzle);

}  // namespace twistbook
