#include "macrodb/blocks/bytes.h"

// The shared library would add to the time that every run takes to start.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace twistbook {
namespace {

std::string seal_for(std::string_view contents, Key puzzle) {
  const uint64_t seal =
      XXH3_64bits_withSeed(contents.data(), contents.size(), static_cast<uint64_t>(puzzle));
  return {reinterpret_cast<const char*>(&seal), kSealBytes};
}

}  // namespace

std::string sealed(std::string_view contents, Key puzzle) {
  return seal_for(contents, puzzle).append(contents);
}

std::optional<std::string_view> unsealed(std::string_view bytes, Key puzzle) {
  if (bytes.size() < kSealBytes || !bytes.starts_with(seal_for(bytes.substr(kSealBytes), puzzle)))
    return std::nullopt;
  return bytes.substr(kSealBytes);
}

}  // namespace twistbook
