// Large blocks of bytes that can be made again, kept in files which processes share by mapping
// them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace twistbook {

/// Replaces the file whole, with a checksum of the bytes and of `name`, which says what they are.
void write_cache_file(const std::string& path, uint64_t name, std::span<const std::byte> bytes);

/// The same bytes, for as long as the pointer is held. Null if the file is missing, damaged, or has
/// another name's bytes.
std::shared_ptr<const std::byte> map_cache_file(const std::string& path, uint64_t name);

}  // namespace twistbook
