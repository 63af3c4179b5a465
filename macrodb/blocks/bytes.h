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
    for (size_t at = 0; at < bytes_.size() && 7 * at < 64; ++at) {
      const auto byte = static_cast<uint8_t>(bytes_[at]);
      value |= uint64_t{byte & 0x7fU} << (7 * at);
      if (byte >= 0x80) continue;
      bytes_.remove_prefix(at + 1);
      if (value <= most) return value;
      break;
    }
    is_sound_ = false;
    return 0;
  }

  size_t left() const { return bytes_.size(); }
  bool is_sound() const { return is_sound_; }

 private:
  std::string_view bytes_;
  bool is_sound_ = true;
};

constexpr size_t kSealBytes = 8;

/// Puts a checksum in front. It covers the puzzle's fingerprint too.
std::string sealed(std::string_view contents, Key puzzle);
/// Nothing if the seal is broken, or is another puzzle's.
std::optional<std::string_view> unsealed(std::string_view bytes, Key puzzle);

}  // namespace twistbook
